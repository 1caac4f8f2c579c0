/** Mouse, trackpad and fingers, read as drags and zooms. */

/** How far a press may wander and still be a click, in pixels. */
const SLACK = { mouse: 5, other: 10 };

/**
 * Watch for gestures that start on `content` or on the bare `container`; controls laid over them are left alone.
 * A press that stays still reaches its target as a click. One that moves never does, and while it lasts the
 * container has the class `dragging`.
 *
 * @param {HTMLElement} container
 * @param {HTMLElement} content
 * @param {object} respond
 * @param {(dx: number, dy: number) => void} respond.drag
 * @param {(factor: number, clientX: number, clientY: number, stepped: boolean) => void} respond.zoom `stepped` is
 *   true for a notch of a wheel, which needs smoothing
 */
export function watchGestures(container, content, { drag, zoom }) {
  /** @type {Map<number, {x: number, y: number}>} */
  const pressed = new Map();
  let dragged = false;

  /** @param {Event} event */
  const isOurs = ({ target }) => target === container || (target instanceof Node && content.contains(target));

  function grip() {
    const [first, second = first] = pressed.values();
    const spread = Math.hypot(first.x - second.x, first.y - second.y);
    return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, spread };
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const last = pressed.get(event.pointerId);
    if (!last) return;
    if (event.pointerType === "mouse" && !event.buttons) return release(event);
    const slack = event.pointerType === "mouse" ? SLACK.mouse : SLACK.other;
    if (!dragged && Math.hypot(event.clientX - last.x, event.clientY - last.y) < slack) return;
    dragged = true;
    container.classList.add("dragging");
    container.setPointerCapture(event.pointerId);
    const before = grip();
    pressed.set(event.pointerId, { x: event.clientX, y: event.clientY });
    const after = grip();
    drag(after.x - before.x, after.y - before.y);
    if (before.spread && after.spread) zoom(after.spread / before.spread, after.x, after.y, false);
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (!pressed.delete(event.pointerId) || pressed.size) return;
    container.classList.remove("dragging");
    // On the window, since what was pressed may have been drawn afresh by now.
    removeEventListener("pointermove", move);
    removeEventListener("pointerup", release);
    removeEventListener("pointercancel", release);
  }

  container.addEventListener("pointerdown", (event) => {
    if (!isOurs(event) || event.button > 1) return;
    if (event.button === 1) event.preventDefault();
    if (event.isPrimary) pressed.clear();
    dragged = pressed.size > 0;
    pressed.set(event.pointerId, { x: event.clientX, y: event.clientY });
    addEventListener("pointermove", move);
    addEventListener("pointerup", release);
    addEventListener("pointercancel", release);
  });

  container.addEventListener(
    "click",
    (event) => {
      const byPointer = event.detail > 0;
      if (dragged && byPointer && isOurs(event)) event.stopImmediatePropagation();
    },
    { capture: true },
  );

  container.addEventListener(
    "wheel",
    (event) => {
      if (!isOurs(event)) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
      const stepped = Math.abs(pixels) >= 50;
      const pinched = event.ctrlKey && !stepped; // how browsers report two fingers spreading on a trackpad
      const exponent = -Math.max(-200, Math.min(pixels, 200)) * (pinched ? 0.01 : 0.002);
      zoom(Math.exp(exponent), event.clientX, event.clientY, stepped);
    },
    { passive: false },
  );
}
