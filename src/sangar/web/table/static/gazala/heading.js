/** Above the map: the day, phase and segment, and the prompt with its buttons. */

import { fill, find, html } from "../sangar/dom.js";
import { button } from "../table/popups.js";
import { finishing, showPromptText, undoButton } from "../table/shell.js";

/** @typedef {import("./types.js").Session} Session */

/**
 * @param {Session} session
 * @param {import("./types.js").Position} position
 */
export function showDay(session, { date, day, days, phase, segment, conditions, account, weather }) {
  fill(
    find("#turn", HTMLElement),
    html("span", { class: "swatch", style: `background: ${session.sideNamed(session.side)?.colour}` }),
    html("b", {}, `${date}, ${phase}`),
    days > 1 && html("span", { class: "muted" }, `day ${day} of ${days}`),
  );
  fill(
    find("#phases", HTMLElement),
    session.briefing.segments.map((name) => html("li", { "aria-current": name === segment ? "step" : null }, name)),
  );
  const purse = account && [
    `Command points left today: ${account.command_points}`,
    ...(account.air ? [`Air points: ${account.air[0]} morning, ${account.air[1]} afternoon`] : []),
  ];
  fill(
    find("#conditions", HTMLElement),
    [...(purse ?? []), ...conditions].map((text) => html("li", {}, text)),
  );
  Object.assign(find("#map", HTMLElement).dataset, { phase, weather });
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
  if (view.result || (session.working && actions.querySelector("#hurry"))) return;
  const staff = decision?.step === "moving" ? "the rest of this order" : "the rest of this segment";
  fill(
    actions,
    session.working && button("Skip ahead", "S", hurry, { class: "quiet", id: "hurry" }),
    undoButton(session),
    decision && [
      view.advised &&
        button("Leave it to the staff", "R", () => session.change("chore"), {
          id: "chore",
          title: `The computer plays ${staff} for you`,
        }),
      button(decision.done.label, "Space", finishing(session, decision.done.label, decision.done.warning), {
        id: "done",
        title: decision.done.ruling.notes.join(" "),
      }),
    ],
  );
}
