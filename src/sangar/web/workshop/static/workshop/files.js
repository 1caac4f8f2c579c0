/** The ways in and out: other drafts, files, the card and the game. */

import { offerSimulation } from "../balance/new-run.js";
import { fill, find, html } from "../sangar/dom.js";
import { post } from "../sangar/http.js";
import { showCard } from "./card.js";
import { button, remover } from "./controls.js";
import { blankDraft, discard, keep, keptDrafts, newDraft } from "./shelf.js";
import { sideName } from "./sides.js";
import { listed, Spot, word } from "./spots.js";

/** @typedef {import("./shelf.js").Draft} Draft */

/** @type {(draft: Draft) => string} */
const titleOf = ({ document, name }) =>
  String(
    new Spot(
      () => document,
      () => {},
    )
      .key("title")
      .get() ||
      name ||
      "Untitled",
  );

/**
 * @param {import("./workpiece.js").Workpiece} workpiece
 * @param {import("./types.js").Bench} bench
 * @param {(draft: Draft) => void} open
 */
export function connectFiles(workpiece, bench, open) {
  const { attempt, words } = bench;
  const dialog = find("#drafts", HTMLDialogElement);
  const picker = find("#pick-file", HTMLInputElement);
  /** @type {(id: string, work: () => unknown) => void} */
  const on = (id, work) => void (find(id, HTMLButtonElement).onclick = () => attempt(async () => work()));
  const take = (/** @type {Draft} */ draft) => (dialog.close(), open(draft));

  function listDrafts() {
    const rows = keptDrafts().map((draft) => {
      const remove = () => confirm(`Delete the draft of ${titleOf(draft)}? It cannot be brought back.`) && drop(draft);
      const when = html("span", { class: "hint" }, new Date(draft.changed).toLocaleString());
      return html(
        "li",
        { class: "line" },
        button(titleOf(draft), () => take(draft)),
        when,
        remover(titleOf(draft), remove),
      );
    });
    fill(find("#kept", HTMLElement), rows.length ? rows : html("li", { class: "hint" }, "None yet."));
  }

  /** @param {Draft} draft */
  function drop(draft) {
    discard(draft);
    if (draft.id === workpiece.draft.id) open(blankDraft());
    listDrafts();
  }

  async function soundText() {
    const { text, problems } = await workpiece.checked();
    if (!problems.length) return text;
    find("#problems button", HTMLButtonElement).click();
    throw new Error(`Put this right first: ${problems[0].message}`);
  }

  on("#open", () => (listDrafts(), dialog.showModal()));
  on("#close-drafts", () => dialog.close());
  on("#new", () => take(blankDraft()));
  on("#open-file", () => picker.click());
  picker.onchange = () => {
    const [upload, file] = [new FormData(), picker.files?.[0]];
    if (!file) return;
    upload.set("file", file);
    picker.value = "";
    dialog.close();
    attempt(async () => {
      const { text } = await post("/api/workshop/file", upload);
      open(newDraft({ source: text, name: file.name.replace(/\.\w+$/, "") }));
      keep(workpiece.draft);
    });
  };
  on("#save", async () => {
    const [{ text, problems }, { draft }] = [await workpiece.checked(), workpiece];
    if (text === undefined && draft.document) throw new Error(`It cannot be saved: ${problems[0].message}`);
    const name =
      draft.name ||
      titleOf(draft)
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]+/gu, "-")
        .replace(/^-|-$/g, "");
    const href = URL.createObjectURL(new Blob([text ?? draft.source], { type: "application/yaml" }));
    html("a", { href, download: `${name || "scenario"}.yaml` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  on("#print", async () => showCard(await post("/api/workshop/card", { text: await soundText() })));
  on("#test-balance", async () => {
    const [text, sides] = [await soundText(), workpiece.root.key("sides")];
    const seats = sides.keys().slice(0, workpiece.root.key("rules").key("solitaire").get() ? 1 : 2);
    const balances = sides.keys().some((id) => listed(sides.key(id).key("balance").get()).length);
    await offerSimulation(
      text ?? "",
      seats.map((id) => sideName(bench, id)),
      balances,
    );
  });
  on("#play", async () => {
    const [text, seat] = [await soundText(), find("#seat", HTMLSelectElement).value];
    const [sides, mission] = [workpiece.root.key("sides").keys(), workpiece.root.key("rules").key("solitaire").get()];
    const seats = sides.map((side, index) => [
      word(side),
      ["both", String(index)].includes(seat) ? "human" : words.opponent,
    ]);
    const players = mission ? {} : Object.fromEntries(seats);
    const balance = find("#balance", HTMLSelectElement).value;
    location.href = (await post("/api/games", { text, players, balance, free_los: seat !== "both" })).url;
  });
}
