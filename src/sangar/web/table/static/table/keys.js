/** Keyboard shortcuts. Most press the button that shows that key. */

const PAN = 160;
const ARROWS = /** @type {Record<string, [number, number]>} */ ({
  ArrowLeft: [-PAN, 0],
  ArrowRight: [PAN, 0],
  ArrowUp: [0, -PAN],
  ArrowDown: [0, PAN],
});
const SYNONYMS = /** @type {Record<string, string>} */ ({ " ": "space", Enter: "f", "=": "+" });

/**
 * @param {import("../sangar/viewport.js").Viewport} viewport
 * @param {() => void} escape
 */
export function listenForKeys(viewport, escape) {
  // A button that was clicked must not keep the focus, or Space would press it again.
  document.addEventListener("click", ({ target, detail }) => {
    if (detail && target instanceof Element && !target.closest("dialog")) target.closest("button")?.blur();
  });
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (document.querySelector("dialog[open]")) return;
    if (key === "Escape") return escape();
    const control = target instanceof Element && target.closest("button, a, input, select, summary");
    if (control && (control.matches("select, [type=range]") || key === " " || key === "Enter")) return;
    const undo = key === "z" && (event.ctrlKey || event.metaKey);
    if (!undo && (event.ctrlKey || event.metaKey || event.altKey)) return;
    if (key in ARROWS) return viewport.panBy(...ARROWS[key]);
    const name = undo ? "u" : (SYNONYMS[key] ?? key.toLowerCase());
    const pressed = document.querySelector(`button[data-key="${CSS.escape(name)}"]`);
    if (!(pressed instanceof HTMLButtonElement)) return;
    event.preventDefault();
    // Held down, Space would run through phase after phase.
    if (!event.repeat || name !== "space") pressed.click();
  });
}
