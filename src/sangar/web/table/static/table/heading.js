/** Above the map: the turn and phase, and the one-line prompt with its buttons. */

import { fill, find, html } from "../sangar/dom.js";
import { button, complain } from "./popups.js";
import { reason } from "./rulings.js";
import { finishing, showPromptText, undoButton } from "./shell.js";

/** @typedef {import("./session.js").Session} Session */

export const STANDING_ORDERS = [
  ["ask", "Ask me"],
  ["ask-good-odds", "Ask at good odds"],
  ["good-odds", "Fire at good odds"],
  ["hold", "Hold fire"],
];

/**
 * @param {Session} session
 * @param {import("./types.js").Position} position
 */
export function showTurn(session, { turn, phase, attacker, conditions }) {
  const side = session.sideNamed(attacker);
  const turns = String(session.briefing.turns).replace(".5", "½");
  const { mission } = session.briefing;
  const end = mission && (turn < mission.ends_from ? `of ${mission.ends_from} or more` : "(may be the last)");
  fill(
    find("#turn", HTMLElement),
    html("span", { class: "swatch", style: `background: ${side?.colour}` }),
    html("b", {}, `${side?.name} turn ${turn}`),
    html("span", { class: "muted" }, turn >= session.briefing.turns ? "(the last)" : (end ?? `of ${turns}`)),
  );
  fill(
    find("#conditions", HTMLElement),
    conditions.map((text) => html("li", {}, text)),
  );
  fill(
    find("#phases", HTMLElement),
    session.briefing.phases
      .filter(({ id }) => id !== "set-up" || phase === "set-up")
      .map((each) => html("li", { "aria-current": each.id === phase ? "step" : null }, phaseName(session, each))),
  );
}

/**
 * @param {Session} session
 * @param {import("./types.js").Briefing["phases"][number]} phase
 */
function phaseName(session, { id, name, stop }) {
  if (!stop || session.view?.result || !session.side) return name;
  const asked = session.view?.stops.includes(id) ?? false;
  return button(name, "", () => session.stopIn(id, !asked), {
    "aria-pressed": asked,
    title: `Stop in your next ${name} Phase, to ${stop}`,
  });
}

/** @param {string} heading a phase's line in the log */
export function showPhase(heading) {
  for (const item of find("#phases", HTMLElement).children) {
    item.ariaCurrent = heading === `${item.textContent} Phase` ? "step" : null;
  }
}

/**
 * @param {Session} session
 * @param {import("./types.js").View} view
 * @param {() => void} hurry skips the pauses until it is the player's turn
 */
export function showPrompt(session, view, hurry) {
  const decision = session.working ? null : view.decision;
  showPromptText(session, view, decision?.step ?? "");
  const actions = find("#prompt-actions", HTMLElement);
  const defending = view.phase === "movement" && view.attacker !== view.side && view.side !== "";
  const watching =
    session.working &&
    session.briefing.humans.length < 2 &&
    (view.deciding !== view.side || view.attacker !== view.side || view.delegated);
  // While play goes on by itself the controls stay as they are, or an open list would be snatched away.
  const shape = session.working ? String([defending, watching]) : "";
  if (view.result || (shape && shape === actions.dataset.shape)) return;
  actions.dataset.shape = shape;
  fill(
    actions,
    defending && standingOrder(session, view),
    watching && button("Skip ahead", "S", hurry, { class: "quiet", id: "hurry" }),
    ...(decision?.grave ?? []).map((proposal) => graveButton(session, proposal)),
    undoButton(session),
    decision?.chore &&
      button(decision.chore, "R", () => session.change("chore"), {
        id: "chore",
        class: decision.done.ruling.legal ? "" : "primary",
      }),
    decision?.step === "fire-window" &&
      button("Let him pass", "H", () => session.change("let-pass"), {
        id: "let-pass",
        title: "Hold fire for the rest of this stack's move",
      }),
    decision && doneButton(session, decision),
  );
}

/**
 * @param {Session} session
 * @param {import("./types.js").View} view
 */
export function standingOrder(session, view) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    session.prefer(() => ({ standing_order: target.value }));
  return html(
    "label",
    { class: "row small standing-order" },
    html("span", { class: "muted" }, "When he moves"),
    html(
      "select",
      { onchange },
      STANDING_ORDERS.map(([value, label]) =>
        html("option", { value, selected: value === view.standing_order }, label),
      ),
    ),
  );
}

/**
 * @param {Session} session
 * @param {import("./types.js").Proposal} proposal
 */
function graveButton(session, { command, ruling: { summary, notes } }) {
  const ask = () => confirm(`${summary}? ${notes.join(" ")}`) && session.send([command]);
  return button(`${summary}…`, "", ask, { class: "quiet", id: command.type, title: notes.join(" ") });
}

/**
 * @param {Session} session
 * @param {import("./types.js").Decision} decision
 */
function doneButton(session, { done: { label, ruling }, step, advice }) {
  const finish = ruling.legal ? finishing(session, label, ruling.notes.join(" ")) : () => complain(reason(ruling));
  const prominent =
    ruling.legal && !advice && !["fire-window", "reaction", "declarations", "exchange", "rally"].includes(step);
  return button(label, "Space", finish, { id: "done", class: prominent ? "primary" : ruling.legal ? "" : "blocked" });
}
