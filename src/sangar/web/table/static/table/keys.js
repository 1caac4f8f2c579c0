/** Keyboard shortcuts. Most press the button that shows that key. */

import { ARROWS } from "../sangar/cursor.js";

const PAN = 160;
const SYNONYMS = /** @type {Record<string, string>} */ ({ " ": "space", Enter: "f", "=": "+" });

/**
 * @param {import("../sangar/viewport.js").Viewport} viewport
 * @param {object} hands
 * @param {() => void} hands.escape
 * @param {(direction: 1 | -1) => unknown} hands.rotate turns what is being faced, clockwise or not
 * @param {(across: number, down: number) => void} hands.point moves the keyboard's cursor
 * @param {() => boolean} hands.click clicks where that cursor is, if it is on the map
 */
export function listenForKeys(viewport, { escape, rotate, point, click }) {
  // A button that was clicked must not keep the focus, or Space would press it again.
  document.addEventListener("click", ({ target, detail }) => {
    if (detail && target instanceof Element && !target.closest("dialog")) target.closest("button")?.blur();
  });
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (document.querySelector("dialog[open]")) return;
    if (key === "Escape") return escape();
    const control = target instanceof Element && target.closest("button, a, input, select, summary");
    if (control && (control.matches("select, [type=range], [type=text]") || key === " " || key === "Enter")) return;
    const undo = key === "z" && (event.ctrlKey || event.metaKey);
    if (!undo && (event.ctrlKey || event.metaKey || event.altKey)) return;
    if (key in ARROWS) {
      const [across, down] = ARROWS[key];
      if (control && control.matches("[role=menuitem]")) return focusBeside(control, across + down);
      return event.shiftKey ? point(across, down) : viewport.panBy(across * PAN, down * PAN);
    }
    if (key === "Enter" && click()) return event.preventDefault();
    const name = undo ? "u" : (SYNONYMS[key] ?? key.toLowerCase());
    if (name === "q" || name === "e") return rotate(name === "e" ? 1 : -1);
    const pressed = document.querySelector(`button[data-key="${CSS.escape(name)}"]`);
    if (!(pressed instanceof HTMLButtonElement)) return;
    event.preventDefault();
    // Held down, Space would run through phase after phase.
    if (!event.repeat || name !== "space") pressed.click();
  });
}

/**
 * @param {Element} item
 * @param {number} direction
 */
function focusBeside(item, direction) {
  const beside = direction > 0 ? item.nextElementSibling : item.previousElementSibling;
  if (beside instanceof HTMLElement) beside.focus();
}
