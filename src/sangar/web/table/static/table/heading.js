/** Above the map: the turn and phase, the one-line prompt with its buttons, and the guide's lesson. */

import { fill, find, html } from "../sangar/dom.js";
import { button, complain } from "./popups.js";
import { reason } from "./rulings.js";

/** @typedef {import("./session.js").Session} Session */

export const STANDING_ORDERS = [
  ["ask", "Ask me"],
  ["good-odds", "Fire at good odds"],
  ["hold", "Hold fire"],
];

const dismissedLessons = new Set();

/**
 * @param {Session} session
 * @param {import("./types.js").Position} position
 */
export function showTurn(session, { turn, phase, attacker }) {
  const side = session.sideNamed(attacker);
  const turns = String(session.briefing.turns).replace(".5", "½");
  fill(
    find("#turn", HTMLElement),
    html("span", { class: "swatch", style: `background: ${side?.colour}` }),
    html("b", {}, `${side?.name} turn ${turn}`),
    html("span", { class: "muted" }, `of ${turns}`),
  );
  fill(
    find("#phases", HTMLElement),
    session.briefing.phases
      .filter(({ id }) => (id === "set-up") === (phase === "set-up"))
      .map(({ id, name }) => html("li", { "aria-current": id === phase ? "step" : null }, name)),
  );
}

/**
 * @param {Session} session
 * @param {import("./types.js").View} view
 */
export function showPrompt(session, view) {
  const decision = session.working ? null : view.decision;
  const mine = !session.working && view.deciding === view.side;
  const bar = find("#prompt-bar", HTMLElement);
  bar.classList.toggle("mine", mine);
  bar.dataset.step = decision?.step ?? "";
  bar.style.setProperty("--side", session.sideNamed(view.deciding)?.colour ?? "");
  const whose = session.briefing.humans.length > 1 && mine ? `${session.sideNamed(view.side)?.name}: ` : "";
  const dice = view.question?.dice ? "Roll: " : "";
  find("#prompt", HTMLElement).textContent =
    view.busy && view.deciding === view.side ? "…" : whose + dice + view.prompt;
  if (view.result) return;
  fill(
    find("#prompt-actions", HTMLElement),
    view.phase === "movement" && view.attacker !== view.side && standingOrder(session, view),
    button("Undo", "U", () => session.change("undo"), {
      class: "quiet",
      id: "undo",
      disabled: session.working || !view.can_undo,
    }),
    decision?.chore &&
      button(decision.chore, "R", () => session.change("chore"), {
        id: "chore",
        class: decision.done.ruling.legal ? "" : "primary",
      }),
    decision && doneButton(session, decision),
  );
  if (!session.working) showLesson(decision?.lesson ?? null);
}

/**
 * @param {Session} session
 * @param {import("./types.js").View} view
 */
export function standingOrder(session, view) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    session.prefer({ standing_order: target.value });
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
 * @param {import("./types.js").Decision} decision
 */
function doneButton(session, { done: { label, ruling }, step }) {
  const finish = () => {
    if (!ruling.legal) return complain(reason(ruling));
    if (!ruling.notes.length || confirm(`${ruling.notes.join("\n")}\n\n${label}?`)) session.send([{ type: "done" }]);
  };
  const prominent = ruling.legal && !["fire-window", "declarations", "rally"].includes(step);
  return button(label, "Space", finish, { id: "done", class: prominent ? "primary" : ruling.legal ? "" : "blocked" });
}

/** @param {import("./types.js").Decision["lesson"]} lesson */
function showLesson(lesson) {
  const card = find("#lesson", HTMLElement);
  card.hidden = !lesson;
  if (!lesson) return;
  const folded = dismissedLessons.has(lesson.title);
  const toggle = () => {
    if (!dismissedLessons.delete(lesson.title)) dismissedLessons.add(lesson.title);
    showLesson(lesson);
  };
  fill(
    card,
    html(
      "header",
      { class: "row spread" },
      html("h3", {}, lesson.title),
      button(folded ? "Guide" : "Got it", "", toggle, { class: "small quiet" }),
    ),
    !folded && html("p", {}, lesson.text),
  );
}
