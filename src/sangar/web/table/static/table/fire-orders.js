/** The tool that sets standing orders for defensive fire on the map: by hex, by unit and by odds. */

import { fill, find, html, svg } from "../sangar/dom.js";
import { button } from "./popups.js";

/** @typedef {import("./types.js").Hex} Hex */
/** @typedef {import("./types.js").FireOrder} FireOrder */
/** @typedef {{id: string, label: string, hex: Hex | undefined}} Soldier */

const KINDS = /** @type {[FireOrder["then"], string][]} */ ([
  ["fire", "Fire"],
  ["hold", "Hold fire"],
  ["ask", "Ask me"],
]);
const ODDS = [0, 10, 25, 40, 50, 60, 75];
const MOST_NAMED = 6;

/** @returns {FireOrder} */
const blank = () => ({ then: "fire", units: [], hexes: [], odds: 25 });

export class FireOrderTool {
  #draft = blank();
  /** @type {string[]} The units of the stacks that were clicked. */
  #offered = [];
  #section = find("#fire-orders", HTMLElement);

  /**
   * @param {import("../sangar/hexmap.js").HexMap} map
   * @param {import("./session.js").AnySession} session
   * @param {object} game
   * @param {() => Soldier[]} game.units the player's own
   * @param {() => import("../sangar/dom.js").Child} game.general the controls for when no order applies
   * @param {string} game.harm what the odds are of
   */
  constructor(map, session, game) {
    this.map = map;
    this.session = session;
    this.game = game;
  }

  open() {
    this.#section.hidden = false;
    this.show();
  }

  close() {
    this.#section.hidden = true;
    fill(this.map.layer("fire-orders"));
  }

  hover() {}

  /**
   * @param {Hex} hex
   * @param {MouseEvent} click
   */
  click(hex, click) {
    const draft = this.#draft;
    const here = this.game.units().flatMap((unit) => (String(unit.hex) === String(hex) ? [unit.id] : []));
    if (here.length && !click.shiftKey && draft.then !== "ask") {
      const taken = here.some((id) => this.#offered.includes(id));
      const toggled = (/** @type {string[]} */ ids) => [
        ...ids.filter((id) => !here.includes(id)),
        ...(taken ? [] : here),
      ];
      [this.#offered, draft.units] = [toggled(this.#offered), toggled(draft.units)];
    } else {
      const others = draft.hexes.filter((other) => String(other) !== String(hex));
      draft.hexes = others.length < draft.hexes.length ? others : [...others, hex];
    }
    this.show();
  }

  /** Call whenever the view has changed. */
  show() {
    if (this.#section.hidden) return;
    const orders = this.session.view?.fire_orders ?? [];
    const focused = this.#section.contains(document.activeElement) ? document.activeElement?.id : "";
    fill(
      this.#section,
      html("h3", {}, "When the enemy moves"),
      html(
        "p",
        { class: "small muted" },
        "A unit follows the first order that covers it. Your opponent sees none of them.",
      ),
      html(
        "ol",
        {},
        orders.map((order, index) => this.#item(orders, order, index)),
      ),
      this.#form(orders),
      html("p", { class: "eyebrow" }, "Where no order applies"),
      this.game.general(),
    );
    if (focused) document.getElementById(focused)?.focus();
    this.#mark(orders);
  }

  /**
   * @param {FireOrder[]} orders
   * @param {FireOrder} order
   * @param {number} index
   */
  #item(orders, order, index) {
    const others = orders.filter((other) => other !== order);
    const raised = [...others.slice(0, index - 1), order, ...others.slice(index - 1)];
    /** @type {(sign: string, label: string, then: FireOrder[]) => HTMLElement} */
    const control = (sign, label, then) =>
      button(sign, "", () => this.#give(then), { class: "small quiet icon", "aria-label": label, title: label });
    return html(
      "li",
      {},
      html("span", {}, `${index + 1}. ${this.#worded(order)}`),
      index > 0 && control("↑", `Put order ${index + 1} earlier`, raised),
      control("✕", `Cancel order ${index + 1}`, others),
    );
  }

  /** @param {FireOrder[]} orders */
  #form(orders) {
    const draft = this.#draft;
    /** @type {(changes: Partial<FireOrder>) => void} */
    const amend = (changes) => (Object.assign(draft, changes), this.show());
    const kinds = KINDS.map(([then, label]) =>
      button(label, "", () => amend({ then }), {
        class: "small",
        id: `order-${then}`,
        "aria-pressed": then === draft.then,
      }),
    );
    const odds = html(
      "select",
      { id: "order-odds", onchange: (event) => amend({ odds: Number(event.target.value) }) },
      ODDS.map((value) =>
        html("option", { value, selected: value === draft.odds }, value ? `${value}% or more` : "Any"),
      ),
    );
    const offered = draft.then === "ask" ? [] : this.game.units().filter(({ id }) => this.#offered.includes(id));
    const boxes = offered.map(({ id, label }) => {
      const checked = draft.units.includes(id);
      const onchange = () =>
        amend({ units: checked ? draft.units.filter((other) => other !== id) : [...draft.units, id] });
      return html("label", {}, html("input", { type: "checkbox", id: `order-unit-${id}`, checked, onchange }), label);
    });
    const order = {
      ...draft,
      units: draft.then === "ask" ? [] : draft.units,
      odds: draft.then === "fire" ? draft.odds : 0,
    };
    const give = async () => {
      if (!(await this.#give([...orders, order]))) return;
      [this.#draft, this.#offered] = [blank(), []];
      this.show();
    };
    return html(
      "div",
      { class: "paper draft" },
      html("div", { class: "segmented", role: "group", "aria-label": "A new order" }, kinds),
      html(
        "p",
        { class: "small muted" },
        "Click the hexes that he may enter",
        draft.then === "ask" ? "." : ", and your stacks that are meant. Shift-click marks a stack's own hex.",
      ),
      boxes.length > 0 && html("div", { class: "parts" }, boxes),
      draft.then === "fire" && html("label", { class: "row small" }, `Chance ${this.game.harm}`, odds),
      html("p", { id: "order-words" }, this.#worded(order)),
      button("Give this order", "", give, { class: "small primary", id: "give-order" }),
    );
  }

  /** @param {FireOrder[]} orders */
  #give(orders) {
    return this.session.tell("fire-orders", { orders });
  }

  /** @param {FireOrder} order */
  #worded({ then, units, hexes, odds }) {
    const entries = this.map.data.hexes;
    const places = hexes.map((hex) => entries.find((entry) => String(entry.hex) === String(hex))?.name ?? "?");
    const labels = this.game.units().flatMap(({ id, label }) => (units.includes(id) ? [label] : []));
    const where = places.length ? `in ${listed(places)}` : "anywhere";
    const who = units.length ? listed(labels) || "Units now lost" : "All units";
    if (then === "ask") return `Ask me when he moves ${where}.`;
    if (then === "hold") return `${who}: hold fire when he moves ${where}.`;
    return `${who}: fire when he moves ${where}, ${odds ? `at ${odds}% or more` : "at any odds"}.`;
  }

  /** @param {FireOrder[]} orders */
  #mark(orders) {
    const { map } = this;
    const standing = (/** @type {string[]} */ ids) =>
      this.game.units().flatMap(({ id, hex }) => (hex && ids.includes(id) ? [hex] : []));
    /** @type {Map<string, {hex: Hex, words: string[]}>} */
    const marked = new Map();
    for (const [index, { then, hexes, units }] of orders.entries()) {
      const note = (/** @type {Hex} */ hex, /** @type {string} */ word) => {
        const words = marked.get(String(hex))?.words ?? [];
        marked.set(String(hex), { hex, words: words.includes(word) ? words : [...words, word] });
      };
      for (const hex of hexes) note(hex, `${index + 1} ${then}`);
      for (const hex of standing(units)) note(hex, `order ${index + 1}`);
    }
    const draft = [...this.#draft.hexes, ...(this.#draft.then === "ask" ? [] : standing(this.#draft.units))];
    fill(
      map.layer("fire-orders"),
      [...marked.values()].map(({ hex, words }) => [
        svg("path", { class: "ordered", d: map.outline(hex, 3) }),
        svg("text", { x: map.centre(hex).x, y: map.centre(hex).y + 35 }, words.join(", ")),
      ]),
      draft.map((hex) => svg("path", { class: "drafted", d: map.outline(hex, 1) })),
    );
  }
}

/** @param {string[]} names */
function listed(names) {
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
