/** A question that a command is waiting on: the player's own dice, or a short choice. */

import { counterIcon } from "../sangar/counters.js";
import { drawDie } from "../sangar/dice.js";
import { fill, html } from "../sangar/dom.js";
import { button } from "./popups.js";

/**
 * @param {import("./session.js").AnySession} session
 * @param {import("./types.js").Question} question
 */
export function questionForm(session, { dice, sides = 6, options }) {
  const choose = (/** @type {string} */ label, /** @type {number} */ option) =>
    button(label, option < 9 ? String(option + 1) : "", () => session.send([{ type: "choose", option }]));
  return html(
    "section",
    { class: "proposal paper", id: "question" },
    html("h3", {}, session.view?.prompt),
    dice ? diceForm(session, dice, sides) : html("div", { class: "offers" }, options.map(choose)),
  );
}

/**
 * @param {import("./session.js").AnySession} session
 * @param {number} count
 * @param {number} sides of each die. The key for a ten is 0.
 */
function diceForm(session, count, sides) {
  /** @type {number[]} */
  const faces = [];
  const form = html("div", { class: "column" });
  const pair = count === 2 && sides === 6;
  const coloured = () => pair && faces.length === 0;
  /** @param {number} face */
  const enter = (face) => {
    if (faces.push(face) === count) session.send([{ type: "roll-dice", faces }]);
    else draw();
  };
  const draw = () => {
    const which =
      count === 1
        ? "your die"
        : pair
          ? `the ${coloured() ? "coloured" : "white"} die`
          : `die ${faces.length + 1} of ${count}`;
    const dice = Array.from({ length: sides }, (_, index) => index + 1).map((face) =>
      html(
        "button",
        { class: "quiet icon", "aria-label": `Die shows ${face}`, "data-key": face % 10, onclick: () => enter(face) },
        counterIcon(drawDie(face, coloured(), sides), 44),
      ),
    );
    fill(
      form,
      html(
        "p",
        {},
        faces.length > 0 && html("b", {}, `${faces.join(", ")}, then… `),
        `Click or type what ${which} shows.`,
      ),
      html("div", { class: "die-faces" }, dice),
      html(
        "div",
        { class: "row" },
        button("Roll for me", "F", () => session.send([{ type: "roll-dice" }]), { class: "small" }),
        faces.length > 0 && button("Start again", "", () => ((faces.length = 0), draw()), { class: "small quiet" }),
      ),
    );
  };
  draw();
  return form;
}
