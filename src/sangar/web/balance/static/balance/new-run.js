/** The workshop's form for a simulation, with the runs that were made before. */

import { fill, find, html } from "../sangar/dom.js";
import { get, HttpError, post } from "../sangar/http.js";

const RUNS = "/api/balance/runs";

/** @param {import("./run.js").Standing} run */
function earlier({ url, title, players, state, played, size }) {
  const progress = state === "finished" ? `${size} games` : `${state}, at ${played} of ${size} games`;
  return html("li", {}, html("a", { href: url }, title), `: ${players}, ${progress}`);
}

/**
 * @param {string} text the scenario file
 * @param {string[]} sides the names of those that need a player
 * @param {boolean} balances whether any side has one
 */
export async function offerSimulation(text, sides, balances) {
  const dialog = find("#simulate", HTMLDialogElement);
  const form = find("form", HTMLFormElement, dialog);
  const problem = find("[role=alert]", HTMLElement, form);
  /** @type {{runs: import("./run.js").Standing[], players: string[], most_games: number}} */
  const { runs, players, most_games } = await get(RUNS);
  const options = () => players.map((name) => html("option", {}, name));
  fill(
    find("[data-field=players]", HTMLElement, form),
    sides.map((name) =>
      html("label", { class: "field" }, `${name} player`, html("select", { name: "player" }, options())),
    ),
  );
  find("[name=games]", HTMLInputElement, form).max = String(most_games);
  find("[name=balances]", HTMLElement, form).closest("label")?.toggleAttribute("hidden", !balances);
  find("[data-field=earlier]", HTMLElement, form).hidden = !runs.length;
  fill(find("ul", HTMLElement, form), runs.map(earlier));
  find("[data-close]", HTMLButtonElement, form).onclick = () => dialog.close();
  form.onsubmit = async (event) => {
    event.preventDefault();
    const asked = new FormData(form);
    const order = { games: Number(asked.get("games")), seed: asked.get("seed"), balances: asked.has("balances") };
    try {
      location.href = (await post(RUNS, { text, players: asked.getAll("player"), ...order })).url;
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      [problem.textContent, problem.hidden] = [error.message, false];
    }
  };
  problem.hidden = true;
  dialog.showModal();
}
