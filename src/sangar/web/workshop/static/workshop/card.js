/** The scenario card, for paper. */

import { fill, find, html, svg } from "../sangar/dom.js";
import { HexMap } from "../sangar/hexmap.js";
import { button, spoken } from "./controls.js";
import { icon, OBJECTIVE, shadings, stacks } from "./pictures.js";

/** @typedef {import("../sangar/dom.js").Child} Child */
/** @typedef {{count: number, text: string, looks: import("./types.js").Looks, at: number[][]}} Line */
/** @typedef {{name: string, where: string, turn: number | null, hexes: number[][], lines: Line[]}} Force */
/**
 * @typedef {object} Side
 * @property {string} id
 * @property {string} name
 * @property {string} colour
 * @property {string} orders
 * @property {string} balance
 * @property {number} elr
 * @property {number} san
 * @property {Force[]} forces
 */
/**
 * @typedef {Record<"title" | "date" | "briefing" | "victory" | "layout" | "sets_up_first" | "moves_first", string> &
 *   Record<"changes" | "special_rules" | "text_rules", string[]> & {turns: number, sides: Side[],
 *   conditions: {text: string, depth: number}[], objectives: number[][], map: import("../sangar/hexmap.js").MapData}} Card
 */

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
const section = (title, ...children) => html("section", {}, html("h2", { class: "eyebrow" }, title), ...children);
/** @type {(side: Side, index: number) => string} */
const forceName = (side, index) => side.forces[index].name || `${side.name} ${index + 1}`;

/** @param {Card} card */
export function showCard(card) {
  const dialog = find("#card", HTMLDialogElement);
  const rules = [
    ...card.changes.map(spoken),
    ...card.special_rules,
    ...card.text_rules.map((rule) => `${rule} (Applied by the players.)`),
  ];
  const balance = card.sides.filter((side) => side.balance);
  const conditions = card.conditions.map(({ text, depth }) => html("li", { style: `margin-left: ${depth}em` }, text));
  fill(
    dialog,
    html(
      "div",
      { class: "row end screen-only" },
      button("Close", () => dialog.close(), { class: "" }),
      button("Print", () => print(), { class: "primary" }),
    ),
    html("header", {}, html("h1", {}, card.title), html("p", { class: "eyebrow" }, card.date)),
    html("p", { class: "story" }, card.briefing),
    html(
      "figure",
      {},
      sketch(card),
      html("figcaption", { class: "small" }, `Boards: ${card.layout}. North is at the top.`),
    ),
    html(
      "div",
      { class: "halves" },
      section("Victory conditions", html("p", {}, card.victory), html("ul", {}, conditions)),
      balance.length > 0 &&
        section(
          "Balance",
          balance.map((side) => html("p", {}, html("strong", {}, side.name), `: ${side.balance}`)),
        ),
    ),
    turnRecord(card),
    card.sides.map(orderOfBattle),
    rules.length > 0 &&
      section(
        "Special rules",
        html(
          "ol",
          {},
          rules.map((rule) => html("li", {}, rule)),
        ),
      ),
  );
  dialog.showModal();
}

/** @param {Card} card */
function sketch({ map: data, sides, objectives }) {
  const map = new HexMap(html("div"), data); // for its geometry alone: paper needs a picture that is laid out with the text
  const areas = sides.flatMap((side) =>
    side.forces.map(({ hexes }, index) => ({ hexes, colour: side.colour, label: forceName(side, index) })),
  );
  return svg(
    "svg",
    {
      viewBox: `0 0 ${data.width} ${data.height}`,
      style: `max-width: ${(20 * data.width) / data.height}rem`,
      role: "img",
      "aria-label": "The map, with each force's area",
    },
    svg("image", { href: data.picture, width: data.width, height: data.height }),
    svg("path", {
      class: "hexmap-sides",
      fill: "none",
      d: data.hexes.map(({ hex, printed }) => (printed ? "" : map.outline(hex))).join(""),
    }),
    shadings(map, [...areas, { hexes: objectives, colour: OBJECTIVE, label: "" }]),
    stacks(
      map,
      sides.flatMap(({ forces }) => forces.flatMap(({ lines }) => lines)),
    ),
  );
}

/** @param {Card} card */
function turnRecord({ turns, sides, sets_up_first, moves_first }) {
  const nameOf = (/** @type {string} */ id) => sides.find((side) => side.id === id)?.name;
  const boxes = Array.from({ length: Math.ceil(turns) }, (_, index) => {
    const arriving = sides.filter(({ forces }) => forces.some(({ turn }) => turn === index + 1));
    const marks = arriving.map(({ name, colour }) => html("small", { style: `--side: ${colour}` }, name));
    return html("li", { class: index + 1 > turns ? "half" : "" }, index + 1, marks);
  });
  const order = `${nameOf(sets_up_first)} sets up first. ${nameOf(moves_first)} moves first.`;
  return section("Turn record", html("p", {}, order), html("ol", { class: "turns" }, boxes));
}

/** @param {Side} side */
function orderOfBattle(side) {
  const line = (/** @type {Line} */ { count, text, looks }) =>
    html("li", {}, icon(looks, 46), html("span", {}, count > 1 && html("strong", {}, `${count} × `), text));
  return html(
    "section",
    { class: "order-of-battle", style: `--side: ${side.colour}` },
    html("h2", {}, side.name, html("small", {}, `ELR ${side.elr} · SAN ${side.san}`)),
    side.orders && html("p", { class: "story" }, side.orders),
    side.forces.map(({ where, lines }, index) =>
      html(
        "div",
        {},
        html("p", {}, html("strong", {}, forceName(side, index)), where && `. ${where}.`),
        html("ul", {}, lines.map(line)),
      ),
    ),
  );
}
