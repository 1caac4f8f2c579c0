/** Dialogs and controls that every game's table has: the prompt, the curtain, the result, settings and zoom. */

import { find, html } from "../sangar/dom.js";
import { button, complain, dialog } from "./popups.js";
import { preferences, remember } from "./preferences.js";

/** @typedef {import("./session.js").AnySession} Session */

const ZOOM_STEP = 1.35;
const PACES = /** @type {[number, string][]} */ ([
  [1.8, "Slow"],
  [1, "Normal"],
  [0.4, "Fast"],
  [0, "No pauses"],
]);

/**
 * @param {Session} session
 * @param {string} side
 */
export function showCurtain(session, side) {
  const name = session.sideNamed(side)?.name;
  return dialog("curtain", (close) => [
    html("h2", {}, `Over to the ${name} player`),
    html("p", {}, "The table is hidden until the screen has changed hands."),
    button(`Show the ${name} view`, "", close, { class: "primary", autofocus: true }),
  ]);
}

/**
 * @param {Session} session
 * @param {{winner: string, reason: string}} result
 */
export function showResult(session, { winner, reason }) {
  const { humans } = session.briefing;
  return dialog("", (close) => [
    html(
      "p",
      { class: "eyebrow" },
      humans.length !== 1 ? "The game is over" : humans.includes(winner) ? "You have won" : "You have lost",
    ),
    html("h2", {}, `${session.sideNamed(winner)?.name} victory`),
    html("p", {}, reason),
    html(
      "div",
      { class: "row end" },
      button("Look at the map", "", close),
      html("a", { class: "button primary", href: `/games/${session.id}/result`, autofocus: true }, "See the result"),
    ),
  ]);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 */
export function tick(label, checked, change) {
  const box = html("input", { type: "checkbox", checked, onchange: (event) => change(event.target.checked) });
  return html("label", { class: "check" }, box, label);
}

export function paceChoice() {
  const paces = PACES.map(([value, label]) => html("option", { value, selected: value === preferences.pace }, label));
  const select = html("select", { onchange: (event) => remember({ pace: Number(event.target.value) }) }, paces);
  return html("label", { class: "field" }, "Pace of moves and dice", select);
}

/** @param {Session} session */
export function curtainChoice(session) {
  const label = "Hide the table while the screen changes hands";
  return session.briefing.humans.length > 1 && tick(label, preferences.curtain, (curtain) => remember({ curtain }));
}

/** @param {Session} session */
export function exportLink(session) {
  if (session.briefing.online && !(session.side && session.view?.result)) return null;
  return html("a", { class: "button", href: `/api/games/${session.id}/export`, download: "" }, "Export this game");
}

/**
 * @param {Session} session
 * @param {() => void} close the dialog that it is in
 */
export function concedeButton(session, close) {
  const concede = () => confirm("Concede the game?") && (close(), session.tell("concede"));
  const disabled = Boolean(session.view?.result) || (session.working && !session.briefing.online);
  return session.side && button("Concede", "", concede, { class: "danger", disabled });
}

/**
 * @param {string[]} advice the sentences of one paragraph
 * @param {string[][]} keys
 * @param {string[][]} words
 */
export function helpDialog(advice, keys, words) {
  return dialog("wide", (close) => [
    html("h2", {}, "At the table"),
    html("p", {}, advice),
    glossary(keys, words),
    html("div", { class: "row end" }, button("Close", "", close, { class: "primary" })),
  ]);
}

/**
 * @param {string[][]} keys each with what it does
 * @param {string[][]} words each with what it means
 */
function glossary(keys, words) {
  /** @type {(rows: string[][], term: (text: string) => import("../sangar/dom.js").Child) => HTMLElement} */
  const list = (rows, term) =>
    html(
      "table",
      { class: "small" },
      rows.map(([name, text]) => html("tr", {}, html("td", {}, term(name)), html("td", {}, text))),
    );
  return html(
    "div",
    { class: "armies" },
    list(keys, (names) => names.split(" ").flatMap((key) => [html("kbd", {}, key), " "])),
    list(words, (word) => html("b", {}, word)),
  );
}

/**
 * @param {import("../sangar/viewport.js").Viewport} viewport
 * @param {string} fitKey
 */
export function zoomButtons(viewport, fitKey) {
  /** @type {(sign: string, label: string, key: string, factor: number) => HTMLElement} */
  const icon = (sign, label, key, factor) =>
    button(sign, "", () => viewport.zoomBy(factor), { class: "small icon", "aria-label": label, "data-key": key });
  return [
    icon("−", "Zoom out", "-", 1 / ZOOM_STEP),
    icon("+", "Zoom in", "+", ZOOM_STEP),
    button("Fit", "", () => viewport.fit(), { class: "small", "data-key": fitKey }),
  ];
}

/** @param {Session} session */
export function undoButton(session) {
  const disabled = session.working || !session.view?.can_undo;
  const title = session.briefing.online && "What your opponent has seen is taken back only if he agrees";
  if (!session.side) return null;
  return button("Undo", "U", () => session.change("undo"), { class: "quiet", id: "undo", disabled, title });
}

/**
 * What the button that ends a step does. If there is a warning, it must be pressed twice.
 *
 * @param {Session} session
 * @param {string} label
 * @param {string} warning
 */
export function finishing(session, label, warning) {
  let warned = !warning;
  return () => {
    if (warned) return session.send([{ type: "done" }]);
    warned = true;
    return complain(`${warning} Press “${label}” again to go on.`);
  };
}

/**
 * The prompt, and whose it is.
 *
 * @param {Session} session
 * @param {import("./types.js").Progress} view
 * @param {string} step
 */
export function showPromptText(session, view, step) {
  const mine = !session.working && view.deciding === view.side;
  const bar = find("#prompt-bar", HTMLElement);
  bar.classList.toggle("mine", mine);
  bar.dataset.step = step;
  bar.style.setProperty("--side", session.sideNamed(view.deciding)?.colour ?? "");
  const whose = session.briefing.humans.length > 1 && mine ? `${session.sideNamed(view.side)?.name}: ` : "";
  const dice = view.question?.dice ? "Roll: " : "";
  const awaited = view.deciding && view.deciding !== view.side && session.briefing.online?.players[view.deciding];
  const prompt = awaited ? `Waiting for ${awaited} (${session.sideNamed(view.deciding)?.name}).` : view.prompt;
  find("#prompt", HTMLElement).textContent = view.busy && view.deciding === view.side ? "…" : whose + dice + prompt;
}
