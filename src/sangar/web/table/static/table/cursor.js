/** A pointer for the keyboard, which steps from hex to hex. */

import { fill, svg } from "../sangar/dom.js";

/** @typedef {import("./types.js").Hex} Hex */

export class Cursor {
  /** @type {Hex | null} */
  hex = null;

  /** @param {import("../sangar/hexmap.js").HexMap} map */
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
