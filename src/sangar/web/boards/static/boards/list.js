/** The list of boards, kept up to date as they are added. */

import { fill, find, html } from "../sangar/dom.js";
import { get } from "../sangar/http.js";

/** @typedef {{name: string, title: string, builtin: boolean, described?: boolean, thumbnail: string}} Board */

const list = find("#boards", HTMLElement);

/** @type {Map<string, HTMLElement>} Kept, so that adding one board does not fetch every picture again. */
const cards = new Map();
let refreshed = refresh();

document.addEventListener("boardadded", (event) => {
  /** @type {Board} */
  const board = /** @type {CustomEvent} */ (event).detail;
  refreshed = refreshed.then(() => {
    // It may replace a board of the same name, whose picture the page remembers by its address.
    if (cards.has(board.name)) cards.set(board.name, card({ ...board, thumbnail: `${board.thumbnail}?${Date.now()}` }));
    return refresh();
  });
});

async function refresh() {
  try {
    /** @type {{boards: Board[]}} */
    const { boards } = await get(list.dataset.list ?? "");
    for (const board of boards) if (!cards.has(board.name)) cards.set(board.name, card(board));
    fill(list, ...boards.map(({ name }) => cards.get(name)));
  } catch (error) {
    fill(list, html("li", { class: "notice bad" }, error instanceof Error && error.message));
  }
}

/** @param {Board} board */
function card({ name, title, builtin, described, thumbnail }) {
  const unreadable = html("p", { class: "notice bad", hidden: true }, "This board could not be drawn. Add it again.");
  return html(
    "li",
    { class: "card", "data-board": name },
    html("img", {
      class: "card-picture",
      loading: "lazy",
      alt: "",
      src: thumbnail,
      onerror: () => (unreadable.hidden = false),
    }),
    unreadable,
    html(
      "div",
      { class: "row spread" },
      html("h3", {}, title),
      html("span", { class: builtin ? "tag accent" : "tag" }, builtin ? "Built in" : described ? "Your own" : "VASL"),
    ),
    html("p", { class: "hint" }, "Its name in a scenario: ", html("code", {}, name)),
  );
}
