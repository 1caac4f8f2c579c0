/** The dialog in which a force is picked from its army's counters. */

import { fill, find, html } from "../sangar/dom.js";
import { get } from "../sangar/http.js";
import { button, choice } from "./controls.js";
import { icon } from "./pictures.js";
import { Spot } from "./spots.js";

/** @typedef {{group: string, name: string, also?: string, detail: string, looks: import("./types.js").Looks}} Entry */
/** @typedef {{count: (name: string) => number, change: (name: string, by: number) => void}} Basket */

/** @type {(text: string) => string} */
const spelling = (text) => text.toLowerCase().replace(/[^a-z0-9+]/g, "");
/** Only these can be taken from another army. */
const HARDWARE = ["Support weapons", "Guns", "Vehicles"];

/**
 * @param {import("./types.js").Bench} bench
 * @param {Basket} basket
 * @param {string} [army] whose counters are shown
 */
export async function pickFromCatalog(bench, basket, army = bench.scope.army) {
  const dialog = find("#catalog", HTMLDialogElement);
  const foreign = army !== bench.scope.army;
  const prefix = !foreign ? "" : army === bench.scope.enemy ? "captured " : `${army} `;
  /** @type {Entry[]} */
  const all = await get(`/api/workshop/catalog/${encodeURIComponent(army)}`);
  const entries = all.filter(({ group, looks }) => !foreign || (HARDWARE.includes(group) && !looks?.unit));
  const tiles = entries.map((entry) => tile({ ...entry, name: prefix + entry.name }, basket));
  const groups = [...new Set(entries.map(({ group }) => group))].map((group) =>
    html(
      "section",
      {},
      html("h3", { class: "eyebrow" }, group),
      html(
        "div",
        { class: "tiles" },
        tiles.filter((_, index) => entries[index].group === group),
      ),
    ),
  );
  const search = html("input", { type: "search", placeholder: "Search", "aria-label": "Search the catalog" });
  search.oninput = () => {
    const words = search.value.split(/\s+/).map(spelling);
    entries.forEach(
      ({ name, also = "", group }, index) =>
        (tiles[index].hidden = !words.every((each) => spelling(name + also + group).includes(each))),
    );
  };
  const shown = new Spot(
    () => army,
    (other) => bench.attempt(() => pickFromCatalog(bench, basket, other)),
  );
  fill(
    dialog,
    html(
      "header",
      { class: "line" },
      choice(
        shown,
        "Counters of",
        bench.words.armies.map(({ id, name }) => [id, name]),
      ),
      search,
      button("Done", () => dialog.close(), { class: "primary" }),
    ),
    html("p", { class: "hint" }, "Click a counter once for each that the force has."),
    html("div", { class: "shelves" }, groups, html("p", { class: "none" }, "This army has no such counter.")),
  );
  if (!dialog.open) dialog.showModal();
  search.focus();
}

/** @type {(entry: Entry, basket: Basket) => HTMLElement} */
function tile({ name, detail, looks }, basket) {
  const fewer = button("", () => change(-1), { class: "taken", title: "One fewer" });
  const change = (/** @type {number} */ by) => {
    if (by) basket.change(name, by);
    fewer.hidden = !basket.count(name);
    fewer.textContent = `${basket.count(name)} ×`;
    fewer.ariaLabel = `${fewer.textContent} ${name}: one fewer`;
  };
  change(0);
  const more = { type: "button", class: "quiet", title: detail, onclick: () => change(1) };
  const picture = html("span", { "aria-hidden": true }, icon(looks, 52));
  const label = html("span", {}, html("span", { class: "visually-hidden" }, "Add "), name);
  return html("div", { class: "tile" }, html("button", more, picture, label), fewer);
}
