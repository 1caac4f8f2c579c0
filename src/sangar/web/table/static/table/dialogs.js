/** The briefing, the settings and the help. */

import { counterIcon, gunCounter, vehicleCounter } from "../sangar/counters.js";
import { html } from "../sangar/dom.js";
import { concedeButton, curtainChoice, exportLink, helpDialog, paceChoice, tick } from "./shell.js";
import { standingOrder } from "./heading.js";
import { conditions } from "./panel.js";
import { button, dialog } from "./popups.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./types.js").View} View */

const KEYS = [
  ["Space", "End the phase or the move, or hold fire"],
  ["H", "Hold fire for the rest of this enemy stack's move"],
  ["S", "Skip the pauses until your next decision"],
  ["F", "Fire, or confirm what the panel shows (Enter too)"],
  ["N", "Next stack that can act"],
  ["Esc", "Let go of the selection or the tool"],
  ["U", "Undo (Ctrl+Z too)"],
  ["R", "Set up, rally or rout for me"],
  ["G Y P", "Suggest a move, take it, or play this phase for me"],
  ["M A D C B", "Move, Assault Move, Double Time, cover or Low Crawl, Bypass"],
  ["M K A C B X", "A vehicle: Drive, Keep moving, Face the enemy, Into cover, Reverse, Overrun"],
  ["V T", "Turn the hull or Gun, or the turret"],
  ["Q E", "The next facing to the left or right"],
  ["1 … 9", "One of the ways of firing at a target"],
  ["L O W", "Line of sight, overrides, and online the standing orders for defensive fire"],
  ["+ − 0", "Zoom in, out, and to the whole map; arrows pan"],
  ["Shift ← ↑ → ↓", "Point at a hex; Enter clicks it"],
];
const WORDS = [
  ["6-6-7", "A squad: firepower, normal range, morale. A leader such as 8-1 has morale and a modifier."],
  ["FP, DRM", "Firepower picks the column of the fire table, and the DRM is added to two dice. Low rolls hurt."],
  ["MC, PTC", "A morale check or a pin check: roll above morale, and the unit is broken, or pinned. 2MC adds 2."],
  ["TEM", "What terrain adds to that roll."],
  ["MF", "Movement factors: 4 for a squad, 6 with a leader."],
  ["Pinned", "Cannot move, and fires at half strength, for the rest of this turn."],
  ["Broken, DM", "Cannot fight until it rallies. Under DM it may rout, and rallies at +4."],
  ["CX", "Tired from running: +1 to its own fire."],
  ["Vehicles", "Top right: movement points (MP). Below: the gun, and the hull's front/side armor, or ★ for none."],
  ["VCA, TCA", "The arcs that the hull and the turret face. Turning to fire makes a shot harder."],
  ["CE, BU", "Crew exposed, which shoots better, or Buttoned Up, which is safe from bullets."],
  ["AP, HE", "A gun rolls To Hit. Then AP rolls To Kill against armor, and HE attacks men on the fire table."],
  ["P7@1", "Hex P7, one floor up."],
  ["?", "Concealed. Fire on it is halved, and it may be a dummy."],
];

/**
 * @param {Session} session
 * @param {View} view
 */
export function showBriefing(session, view) {
  const { title, date, briefing, turns, sides, special_rules, implied_rules, warnings, mission } = session.briefing;
  const army = (/** @type {import("./types.js").Side} */ { id, name, colour, orders, forces, equipment, balance }) =>
    html(
      "section",
      { class: "army", style: `--side: ${colour}` },
      html("h3", {}, name, session.briefing.humans.length === 1 && id === view.side && " (you)"),
      orders && html("p", {}, html("b", {}, orders)),
      id === sides[1].id && mission?.enemy.map((line) => html("p", { class: "small" }, line)),
      forces.map(({ name, units, arrives }) =>
        html("p", { class: "small" }, name && html("i", {}, `${name}: `), units, arrives && ` (${arrives})`),
      ),
      id === session.briefing.balance && html("p", { class: "small" }, html("b", {}, "Balance in play. "), balance),
      equipment.map(({ name, values, note, vehicle, gun }) =>
        html(
          "div",
          { class: "equipment small" },
          counterIcon(vehicle ? vehicleCounter(vehicle, colour) : gunCounter(gun ?? { name }, colour), 36),
          html("span", {}, html("b", {}, name), values, note && html("i", { class: "muted" }, note)),
        ),
      ),
      html(
        "p",
        { class: "small muted" },
        `ELR ${view.sides[id].elr} · ${view.sides[id].san > 1 ? `SAN ${view.sides[id].san}` : "no sniper"}`,
      ),
    );
  return dialog("wide", (close) => [
    html(
      "p",
      { class: "eyebrow" },
      `${date} · ${mission ? `${mission.ends_from} to ` : ""}${String(turns).replace(".5", "½")} turns`,
    ),
    html("h2", {}, title),
    html("p", {}, briefing),
    html("div", { class: "armies" }, sides.map(army)),
    ...conditions(session, view),
    ...(mission?.rules ?? []).map(([topic, rule]) => html("p", { class: "small" }, html("b", {}, `${topic}: `), rule)),
    ...special_rules.map((rule) => html("p", { class: "small" }, html("b", {}, "Special rule: "), rule)),
    ...implied_rules.map((rule) => html("p", { class: "small" }, html("b", {}, "In play: "), rule)),
    !session.briefing.pupil &&
      session.side &&
      !view.result &&
      html(
        "details",
        { class: "small" },
        html("summary", {}, "Stop in a quiet phase, to Deploy or dig"),
        stops(session, view),
      ),
    ...warnings.map((warning) => html("p", { class: "notice" }, warning)),
    html("div", { class: "row end afloat" }, button("To the map", "", close, { class: "primary", autofocus: true })),
  ]);
}

/**
 * @param {Session} session
 * @param {View} view
 */
export function showSettings(session, view) {
  return dialog("", (close) => {
    return html(
      "div",
      { class: "column" },
      html("h2", {}, "Settings"),
      paceChoice(),
      session.side && standingOrder(session, view),
      session.side && html("div", {}, awayChoice(session, view), stops(session, view), curtainChoice(session)),
      html(
        "div",
        { class: "row spread" },
        exportLink(session),
        concedeButton(session, close),
        button("Close", "", close, { class: "primary" }),
      ),
    );
  });
}

/**
 * @param {Session} session
 * @param {View} view
 */
export function awayChoice(session, view) {
  const label = "Do not hold up his turn for small questions, such as my sniper's target or an overrun";
  return session.briefing.online && tick(label, view.away ?? false, (away) => session.prefer(() => ({ away })));
}

/**
 * @param {Session} session
 * @param {View} view
 */
function stops(session, view) {
  return html(
    "div",
    {},
    html("p", { class: "small muted" }, "A phase with no shot, move or rally to make passes by itself. Stop in:"),
    session.briefing.phases.map(
      ({ id, name, stop }) =>
        stop &&
        tick(`My next ${name} Phase, to ${stop}`, view.stops.includes(id), (wanted) => session.stopIn(id, wanted)),
    ),
    tick("Every phase", view.every_phase, (every_phase) => session.prefer(() => ({ every_phase }))),
  );
}

export function showHelp() {
  const advice = [
    "Click a stack to select it, and again to go through its units. Then click where it should go, or whom it should shoot. ",
    "Click counters in the panel to split a stack, or to send a leader along with a rout. ",
    "Shift-click adds a neighbour to a fire group. Click a line of the log to see where it happened and how it was worked out. ",
    "To Deploy, dig or the like in a phase that would pass by itself, click its name at the top beforehand, or tick it in Settings.",
  ];
  return helpDialog(advice, KEYS, WORDS);
}
