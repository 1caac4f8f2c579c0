/** The stacks on the map. Only those that have changed are drawn again. */

import { fill, find, html, svg } from "../sangar/dom.js";
import { stackCounter, stackToken, unitLine } from "./counters.js";
import { centre, numberOf } from "./grid.js";

/** @typedef {import("./types.js").Stack} Stack */

export class Pieces {
  /** @type {Map<string, {stack: Stack, looks: string, element: SVGGElement}>} by side and hex */
  #shown = new Map();
  /** @type {SVGGElement[]} */
  #travellers = [];
  #card = find("#card", HTMLElement);

  /**
   * @param {import("../sangar/hexmap.js").HexMap} map
   * @param {import("./types.js").Briefing} briefing
   */
  constructor(map, briefing) {
    this.map = map;
    this.briefing = briefing;
  }

  /** @param {Stack[]} stacks */
  show(stacks) {
    for (const element of this.#travellers.splice(0)) element.remove();
    const before = this.#shown;
    this.#shown = new Map();
    const contested = new Set(stacks.filter(({ attacking }) => attacking).map(({ hex }) => hex));
    for (const stack of stacks) {
      const key = `${stack.side} ${stack.hex}`;
      const looks = JSON.stringify([stack, contested.has(stack.hex)]);
      const old = before.get(key);
      if (old?.looks === looks) before.delete(key);
      this.#shown.set(
        key,
        old?.looks === looks ? old : { stack, looks, element: this.#lay(stack, contested.has(stack.hex)) },
      );
    }
    for (const { element } of before.values()) element.remove();
  }

  /**
   * Slide a stack along a move that the log tells of, or a copy of it if part of the stack stays.
   *
   * @param {import("../table/types.js").LogLine} line
   * @param {Stack[]} after
   */
  slide({ side, origins, place }, after) {
    const from = origins.length ? numberOf(origins[0][0]) : 0;
    const piece = this.#shown.get(`${side} ${from}`);
    if (!piece || !place) return;
    const traveller = this.#lay(piece.stack, false);
    this.#travellers.push(traveller);
    if (!after.some((stack) => stack.side === side && stack.hex === from)) {
      piece.element.remove();
      piece.looks = "";
    }
    traveller.getBoundingClientRect(); // so that the slide starts from where it stands
    this.#put(traveller, numberOf(place[0]));
  }

  /**
   * @param {string[]} able the units that can act
   * @param {(unit: import("./types.js").Unit) => boolean} held
   */
  highlight(able, held) {
    for (const { stack, element } of this.#shown.values()) {
      element.classList.toggle(
        "able",
        stack.units.some(({ id }) => able.includes(id)),
      );
      element.classList.toggle("held", stack.units.some(held));
    }
  }

  /**
   * List what is in a hex, on the side of the map that the hex is not on.
   *
   * @param {number} hex 0 for none
   */
  describe(hex) {
    const stacks = [...this.#shown.values()].map(({ stack }) => stack).filter((stack) => stack.hex === hex);
    this.#card.hidden = !stacks.length;
    if (!stacks.length) return;
    const frame = find("#map", HTMLElement).getBoundingClientRect();
    const { x, y } = centre(this.map, hex);
    this.#card.classList.toggle("across", this.map.viewport.toClient(x, y).x < frame.left + frame.width / 2);
    fill(
      this.#card,
      stacks.map((stack) => contents(this.briefing, stack)),
    );
  }

  /**
   * @param {Stack} stack
   * @param {boolean} contested
   */
  #lay(stack, contested) {
    const corner = stack.attacking ? "translate(-13 -11)" : "translate(13 10)";
    const counter = svg(
      "g",
      { transform: contested ? `${corner} scale(0.72)` : null },
      svg("rect", { class: "halo", x: -28, y: -28, width: 58, height: 58, rx: 8 }),
      stackCounter(this.briefing, stack),
      stackToken(stack),
    );
    const element = svg("g", { class: "stack", "data-hex": stack.hex, "data-side": stack.side }, counter);
    this.#put(element, stack.hex);
    return this.map.layer("units").appendChild(element);
  }

  /**
   * @param {SVGGElement} element
   * @param {number} hex
   */
  #put(element, hex) {
    const { x, y } = centre(this.map, hex);
    element.style.transform = `translate(${x}px, ${y}px)`;
  }
}

/**
 * @param {import("./types.js").Briefing} briefing
 * @param {Stack} stack
 */
export function contents(briefing, { side, units, unknown, zoc }) {
  const size = zoc ? "at least a battalion, with a zone of control" : "too small for a zone of control";
  const mystery = units.length
    ? "And others, not yet seen."
    : `Not yet seen: ${size}. Move next to it, or reconnoitre.`;
  return [
    ...units.map((unit) => html("div", { class: "unit-line" }, unitLine(briefing, side, unit))),
    unknown && html("p", { class: "note" }, mystery),
  ];
}
