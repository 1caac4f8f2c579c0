/** The home page: start, import and delete games. */

import { fill, find, html } from "../sangar/dom.js";
import { get, post } from "../sangar/http.js";
import { levelOptions } from "./levels.js";

/** @typedef {import("./types.js").Card & {game?: "gazala", opponents: string[]}} Card */

const problem = find("#problem", HTMLElement);
const dialog = find("#start", HTMLDialogElement);
const form = find("form", HTMLFormElement, dialog);
const tick = (/** @type {string} */ name) => find(`[name=${name}]`, HTMLInputElement, form);

/** @param {() => Promise<unknown>} work */
async function attempt(work) {
  problem.hidden = true;
  document.body.classList.add("waiting");
  try {
    await work();
  } catch (error) {
    dialog.close();
    problem.textContent = error instanceof Error ? error.message : String(error);
    problem.hidden = false;
    problem.scrollIntoView({ block: "center" });
  } finally {
    document.body.classList.remove("waiting");
  }
}

/**
 * @param {Card} card
 * @param {{scenario?: string, text?: string}} source
 * @param {string} mine
 * @param {FormData} settings
 */
async function start(card, source, mine, settings) {
  const players = Object.fromEntries(
    (card.mission ? [] : card.sides).map(({ id }) => [
      id,
      id === mine ? "human" : (settings.get("opponent") ?? card.opponents[0]),
    ]),
  );
  const options = {
    free_los: settings.has("free_los"),
    fog: settings.has("fog"),
    typed_dice: settings.has("typed_dice"),
    balance: settings.get("balance") ?? "",
  };
  const online = !card.mission && settings.get("opponent") === "online";
  const terms = {
    side: mine,
    typed_dice: false,
    pace: settings.get("pace"),
    spectators: settings.has("spectators"),
    advice: settings.has("advice"),
    rated: settings.has("rated"),
  };
  const order = { ...source, ...options, ...(online ? terms : { players }) };
  location.href = (await post(online ? "/api/invitations" : "/api/games", order)).url;
}

/**
 * @param {Card} card
 * @param {{scenario?: string, text?: string}} source
 */
function offer(card, source) {
  find("[data-field=title]", HTMLElement).textContent = card.title;
  find("[data-field=date]", HTMLElement).textContent = card.date;
  find("[data-field=briefing]", HTMLElement).textContent = card.briefing;
  const usual = card.pupil ?? card.sides[0].id;
  fill(
    find("[data-field=sides]", HTMLElement),
    card.sides
      .slice(0, card.mission ? 1 : 2)
      .map(({ id, name, colour, orders }) =>
        html(
          "label",
          { class: "check side-choice", style: `--side: ${colour}` },
          html("input", { type: "radio", name: "side", value: id, checked: id === usual }),
          html("span", {}, html("strong", {}, name), " ", html("span", { class: "muted small" }, orders)),
        ),
      ),
    html(
      "label",
      { class: "check", "data-field": "either" },
      html("input", { type: "radio", name: "side", value: "" }),
      "Whichever side my opponent leaves me",
    ),
  );
  offerBalance(card);
  const opponent = find("[name=opponent]", HTMLSelectElement);
  fill(
    opponent,
    levelOptions(card.opponents),
    html("option", { value: "human" }, "A friend at this screen (hot-seat)"),
    html("option", { value: "online" }, "A friend online (invite by link)"),
  );
  suitOpponent();
  tick("free_los")
    .closest("label")
    ?.toggleAttribute("hidden", card.game === "gazala");
  tick("fog")
    .closest("label")
    ?.toggleAttribute("hidden", card.game !== "gazala");
  opponent.closest("label")?.toggleAttribute("hidden", Boolean(card.mission));
  form.onsubmit = (event) => {
    event.preventDefault();
    const settings = new FormData(form);
    attempt(() => start(card, source, String(settings.get("side")), settings));
  };
  dialog.showModal();
}

/**
 * A lesson starts with its pupil's balance, if it has one.
 * @param {Card} card
 */
function offerBalance(card) {
  const sides = card.sides.filter(({ balance }) => balance);
  const usual = card.balance || (sides.find(({ id }) => id === card.pupil)?.id ?? "");
  const even = { id: "", name: "None", balance: "" };
  const list = find("[data-field=balance]", HTMLElement);
  list.closest("fieldset")?.toggleAttribute("hidden", !sides.length);
  fill(
    list,
    (card.balance ? sides : [even, ...sides]).map(({ id, name, balance }) =>
      html(
        "label",
        { class: "check" },
        html("input", { type: "radio", name: "balance", value: id, checked: id === usual }),
        html("span", {}, html("strong", {}, name), " ", html("span", { class: "muted small" }, balance)),
      ),
    ),
  );
}

/**
 * @param {string} kind
 * @param {(upload: FormData) => Promise<unknown>} use
 */
function picker(kind, use) {
  const input = find(`#pick-${kind}`, HTMLInputElement);
  find(`[data-pick=${kind}]`, HTMLButtonElement).onclick = () => input.click();
  input.onchange = () => {
    const upload = new FormData();
    for (const file of input.files ?? []) upload.set("file", file);
    input.value = "";
    if (upload.has("file")) attempt(() => use(upload));
  };
}

picker("scenario", async (upload) => {
  const card = await post("/api/scenarios/read", upload);
  offer(card, { text: card.text });
});
picker("save", async (upload) => (location.href = (await post("/api/games/import", upload)).url));

/** Between friends, fire is declared before the line is traced, and Gazala's quick turns need no curtain. */
function suitOpponent() {
  const chosen = new FormData(form);
  const online = chosen.get("opponent") === "online";
  tick("fog").checked = chosen.get("opponent") !== "human";
  tick("free_los").checked = tick("fog").checked && !online;
  tick("typed_dice").closest("label")?.toggleAttribute("hidden", online);
  for (const name of ["online", "either"]) find(`[data-field=${name}]`, HTMLElement).hidden = !online;
  if (!online && !chosen.get("side")) tick("side").checked = true;
  const go = find("[data-field=go]", HTMLButtonElement);
  go.textContent = online ? "Make the invitation" : "Start the game";
  go.disabled = online && form.querySelector("[data-unhosted]") !== null;
}

find("[name=opponent]", HTMLSelectElement).onchange = suitOpponent;
find("[data-close]", HTMLButtonElement).onclick = () => dialog.close();

for (const button of document.querySelectorAll("button")) {
  const { scenario, learn, delete: doomed, title } = button.dataset;
  if (scenario) {
    button.onclick = () => attempt(async () => offer(await get(`/api/scenarios/${scenario}`), { scenario }));
  } else if (learn) {
    button.onclick = () =>
      attempt(async () => {
        /** @type {Card} */
        const card = await get(`/api/scenarios/${learn}`);
        offerBalance(card);
        form.reset();
        await start(card, { scenario: learn }, card.pupil ?? card.sides[0].id, new FormData(form));
      });
  } else if (doomed) {
    button.onclick = () =>
      confirm(`Delete this game of ${title}? It cannot be brought back.`) &&
      attempt(() => post(`/api/games/${doomed}/delete`).then(() => location.reload()));
  }
}

// A result page's "Play it again" comes here.
const again = new URLSearchParams(location.search).get("play");
if (again) {
  history.replaceState(null, "", location.pathname);
  [...document.querySelectorAll("button")].find(({ dataset }) => dataset.scenario === again)?.click();
}
