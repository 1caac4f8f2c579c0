/** The briefing, the settings and the help. */

import { html } from "../sangar/dom.js";
import { button, dialog } from "../table/popups.js";
import { concedeButton, curtainChoice, exportLink, helpDialog, paceChoice } from "../table/shell.js";
import { goals } from "./panel.js";

/** @typedef {import("./types.js").Session} Session */
/** @typedef {import("./types.js").View} View */

const STANDING_ORDERS = [
  ["fire", "Always fire"],
  ["ask", "Ask me each time"],
  ["hold", "Hold fire"],
];
const KEYS = [
  ["Space", "End the order or the segment"],
  ["A", "Activate the formation in hand, without marching it"],
  ["F", "Confirm what the panel shows (Enter too)"],
  ["N", "Next stack that can act"],
  ["G Y", "Suggest a move, and take it"],
  ["R", "Leave the rest of this step to your staff"],
  ["S", "Skip the pauses until your next decision"],
  ["U", "Undo, as far back as the last roll"],
  ["Esc", "Let go"],
  ["C Y Z", "Command ranges, supply lines, enemy zones of control"],
  ["O W", "Overrides, and online the standing orders for defensive fire"],
  ["+ − Home", "Zoom in, out, and to the whole map; arrows pan"],
  ["Shift ← ↑ → ↓", "Point at a hex; Enter clicks it"],
];
const WORDS = [
  [
    "Counter",
    "The band names the formation. Below are the stack's strength and ×its number of units. A pennant is an HQ, and a star is Rommel or Ritchie.",
  ],
  ["?", "A stack that you have not seen today. A small one has no zone of control."],
  ["SP", "A strength point: 5 AFVs (armoured vehicles), 4 guns or 100 men. A hit takes one."],
  ["AT, DF, AF", "What each SP brings to anti-tank fire, to direct fire on men and guns, and to an assault."],
  ["CP, MP", "Command points buy orders. Movement points: 1 a hex in the open, less on tracks and roads."],
  ["ZOC", "The six hexes around a battalion. Entering one ends a move, and draws fire."],
  ["Red dots", "Mines, all the Empire's. Green marks a gap. A box is a hex ringed with them; its gate is drawn pale."],
  ["Hachures", "An escarpment, falling the way they point. Vehicles cross a high one only by track."],
  [
    "Supply",
    "Runs from a unit to its corps HQ, and on to its own edge. A unit long without it is isolated, and halved.",
  ],
  ["Dice", "Ten-sided. High is good for fire, and low for orders and morale."],
];

/**
 * @param {Session} session
 * @param {View} view
 */
export function showBriefing({ briefing }, view) {
  const army = (/** @type {import("./types.js").Side} */ { id, name, colour, orders, forces, command_points }) =>
    html(
      "section",
      { class: "army", style: `--side: ${colour}` },
      html("h3", {}, name, briefing.humans.length === 1 && id === view.side && " (you)"),
      html("p", {}, html("b", {}, orders)),
      forces.map(({ name, units }) => html("p", { class: "small" }, html("i", {}, `${name}: `), units)),
      html("p", { class: "small muted" }, `${command_points} command points a day`),
    );
  const absent = view.off_map.map(({ name, fate }) => `${name} (${fate})`).join(", ");
  return dialog("wide", (close) => [
    html("p", { class: "eyebrow" }, briefing.date),
    html("h2", {}, briefing.title),
    html("p", {}, briefing.briefing),
    html("div", { class: "armies" }, briefing.sides.map(army)),
    goals(briefing, view),
    html(
      "p",
      { class: "small" },
      "A day has a Morning, an Afternoon and a Night. In each, the sides bombard, take turns to give orders and move, assault, and fire.",
    ),
    absent && html("details", { class: "small" }, html("summary", {}, "Your units off the map"), absent),
    html("div", { class: "row end afloat" }, button("To the map", "", close, { class: "primary", autofocus: true })),
  ]);
}

/**
 * @param {Session} session
 * @param {View} view
 */
export function standingOrder(session, view) {
  const orders = STANDING_ORDERS.map(([value, label]) =>
    html("option", { value, selected: value === view.standing_order }, label),
  );
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    session.send([{ type: "stand", order: target.value }]);
  const disabled = session.working || Boolean(view.question || view.result);
  const select = html("select", { onchange, disabled }, orders);
  return html("label", { class: "field" }, "When the enemy comes next to my units", select);
}

/**
 * @param {Session} session
 * @param {View} view
 */
export function showSettings(session, view) {
  return dialog("", (close) =>
    html(
      "div",
      { class: "column" },
      html("h2", {}, "Settings"),
      paceChoice(),
      session.side && standingOrder(session, view),
      session.briefing.fog && curtainChoice(session),
      html(
        "div",
        { class: "row spread" },
        exportLink(session),
        concedeButton(session, close),
        button("Close", "", close, { class: "primary" }),
      ),
    ),
  );
}

export function showHelp() {
  const advice = [
    "Click a formation, in the list or on the map, and then any hex: it takes the order and every stack marches. ",
    "Or activate it, and move its stacks one by one. Click a badge to see an attack, and again to make it. ",
    "To choose who attacks, pick up a stack first; Shift-click adds another. ",
    "Click a line of the log to see where it happened and how it was worked out.",
  ];
  return helpDialog(advice, KEYS, WORDS);
}
