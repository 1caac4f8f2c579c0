/** A pointer for the keyboard, which steps from hex to hex. */

import { fill, html, svg } from "./dom.js";

/** @typedef {[number, number]} Hex */
/** @typedef {import("./hexmap.js").MapHex} MapHex */

export const ARROWS = /** @type {Record<string, [number, number]>} */ ({
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
});

export class Cursor {
  /** @type {Hex | null} */
  hex = null;

  /** @param {import("./hexmap.js").HexMap} map */
  constructor(map) {
    this.map = map;
  }

  /**
   * @param {number} across
   * @param {number} down
   * @param {Hex} start where it begins, if it is not on the map
   */
  step(across, down, start) {
    const [column, row] = this.hex ?? start;
    // Every other column is a hex shorter.
    const there = this.map.entry([column + across, row + down]) ?? this.map.entry([column + across, row + down - 1]);
    this.hex = there?.hex ?? [column, row];
    fill(this.map.layer("cursor"), svg("path", { class: "cursor", d: this.map.outline(this.hex, 1) }));
    const { x, y } = this.map.centre(this.hex);
    this.map.viewport.reveal(x, y);
    return this.hex;
  }

  hide() {
    this.hex = null;
    fill(this.map.layer("cursor"));
  }

  /** @param {Hex} hex */
  clickOn(hex) {
    const { x, y } = this.map.viewport.toClient(this.map.centre(hex).x, this.map.centre(hex).y);
    return new MouseEvent("click", { clientX: x, clientY: y });
  }
}

/**
 * For a map on a page of forms. It takes the focus in its turn; then the arrows move a cursor, and Enter picks its hex.
 *
 * @param {import("./hexmap.js").HexMap} map
 * @param {HTMLElement} container
 * @param {(entry: MapHex, before: MapHex | null) => unknown} pick with the hex from which the cursor came
 */
export function pickByKeys(map, container, pick) {
  const cursor = new Cursor(map);
  const readout = container.appendChild(html("p", { class: "cursor-readout", "aria-live": "polite" }));
  /** @type {MapHex | null} */
  let before = null;
  /** @type {(across: number, down: number) => void} */
  const step = (across, down) => {
    const { x, y, width, height } = container.getBoundingClientRect();
    const middle = map.hexAt(x + width / 2, y + height / 2) ?? map.data.hexes[0];
    const from = cursor.hex && map.entry(cursor.hex);
    if (!from) cursor.hide(); // the map may have been changed under it
    const to = map.entry(cursor.step(across, down, middle.hex));
    if (to !== from) before = from;
    fill(readout, html("b", {}, to?.name), " Arrows move, Enter picks");
  };
  Object.assign(container, { tabIndex: 0, role: "application", ariaLabel: "Map" });
  container.classList.add("keyed");
  container.addEventListener("focus", () => container.matches(":focus-visible") && step(0, 0));
  container.addEventListener("keydown", (event) => {
    if (event.target !== container || event.altKey || event.ctrlKey || event.metaKey) return;
    const entry = cursor.hex && map.entry(cursor.hex);
    if (event.key in ARROWS) step(...ARROWS[event.key]);
    else if (entry && (event.key === "Enter" || event.key === " ")) pick(entry, before);
    else return;
    event.preventDefault();
  });
}
