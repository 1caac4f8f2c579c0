/** The card of a vehicle, Gun or other ordnance: its values in words. */

import { fill, find, html } from "../sangar/dom.js";
import { same } from "./places.js";

/** @typedef {import("./types.js").Datasheet} Datasheet */
/** @typedef {import("./types.js").Unit} Unit */

const MOST_FLOATING = 2;
const floating = find("#card", HTMLElement);

/**
 * @param {Unit[]} units
 * @returns {Datasheet[]}
 */
export function cardsOf(units) {
  const all = units.flatMap(({ vehicle, weapons }) => [vehicle?.card, ...(weapons ?? []).map(({ card }) => card)]);
  return all.flatMap((card) => (card ? [card] : []));
}

/** @param {Datasheet} card */
export function drawCard({ title, kind, states, rows, note }) {
  return html(
    "article",
    { class: "datasheet" },
    html("h3", {}, title, html("span", {}, kind)),
    states.map((state) => html("p", { class: "state" }, state)),
    html(
      "dl",
      {},
      rows.flatMap(([name, text]) => [html("dt", {}, name), html("dd", {}, text)]),
    ),
    note && html("p", { class: "note" }, note),
  );
}

/**
 * Over the map, on the side away from the hex that is pointed at.
 *
 * @param {import("../sangar/hexmap.js").HexMap} map
 * @param {import("./types.js").Position | null} position
 * @param {import("./types.js").Hex | null} hex
 * @param {string[]} selected whose cards are in the panel already
 */
export function floatCards(map, position, hex, selected) {
  const units = position?.units.filter(({ id, location }) => same(location?.[0], hex) && !selected.includes(id)) ?? [];
  const lying = position?.dropped.filter(({ location }) => same(location[0], hex)) ?? [];
  const cards = [...cardsOf(units), ...lying.flatMap(({ weapon }) => (weapon.card ? [weapon.card] : []))];
  fill(floating, cards.slice(0, MOST_FLOATING).map(drawCard));
  floating.hidden = !cards.length;
  if (!hex || !cards.length) return;
  const frame = find("#map", HTMLElement).getBoundingClientRect();
  const { x } = map.viewport.toClient(map.centre(hex).x, map.centre(hex).y);
  floating.classList.toggle("across", x < frame.left + frame.width / 2);
}
