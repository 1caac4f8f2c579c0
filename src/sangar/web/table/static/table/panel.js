/** The panel beside the map: the question or command in hand, the selection, or else the score. */

import { counterIcon, drawCounter, isLarge } from "../sangar/counters.js";
import { fill, find, html } from "../sangar/dom.js";
import { cardsOf, drawCard } from "./cards.js";
import { offers, otherFireButtons } from "./offers.js";
import { aimPoints, grouped, hexFacts, isShot, placeName, same } from "./places.js";
import { button } from "./popups.js";
import { questionForm } from "./question.js";
import { reason, workings } from "./rulings.js";
import { guidance, perilOf } from "./support.js";
import { waysOfFiring } from "./ways.js";

/** @typedef {import("./orders.js").Orders} Orders */
/** @typedef {import("./types.js").Unit} Unit */
/** @typedef {import("../sangar/hexmap.js").HexMap} HexMap */

const CONFIRMATIONS = /** @type {Record<string, string>} */ ({
  rally: "Roll",
  repair: "Roll",
  recover: "Roll",
  exit: "Exit",
  drive: "Go",
  impulse: "Go",
  "vehicle-overrun": "Go",
  "last-shot": "Fire",
  canister: "Fire",
  bombard: "Fire",
  "heavy-aa": "Fire",
  "engage-aircraft": "Attack",
  starshell: "Fire",
  "illuminating-round": "Fire",
  "reaction-fire": "Attack",
  "attack-vehicle": "Attack",
  "vehicle-attack": "Attack",
  "call-battery": "Call",
  "close-attack": "Declare",
});

/** Tokens that a player should know about before he orders the units that cover them. */
const WARNINGS = ["mines", "hand-to-hand"];

/**
 * @param {HexMap} map
 * @param {Orders} orders
 * @param {import("./types.js").Position} position
 */
export function showPanel(map, orders, position) {
  const { session, inspected, selection, route, proposal } = orders;
  const question = session.working ? null : session.view?.question;
  const waiting = orders.units.filter(
    (unit) => !unit.location && (orders.able(unit) || (unit.party && orders.step === "set-up")),
  );
  const turnable =
    orders.step === "set-up" && !orders.dial && orders.units.find(({ id }) => id === orders.shownDial?.unit);
  const sections = [
    question && questionForm(session, question),
    turnable &&
      html(
        "p",
        { class: "note", id: "turnable" },
        `Click an arrow, or press Q or E, to turn ${turnable.vehicle ? "" : "the Gun of "}${turnable.label}.`,
      ),
    proposal && proposed(orders, proposal),
    waiting.length > 0 && !selection[0]?.location && offMap(orders, waiting),
    selection.length > 0 && orders.decision && selected(map, orders),
    !selection.length &&
      orders.choices.actions.length > 0 &&
      (guidance(orders) ?? html("section", {}, offers(orders, true))),
    selection.length > 0 &&
      orders.decision?.general &&
      html(
        "section",
        {},
        button(orders.decision.general.label, "", () => orders.select([]), { class: "small", id: "general" }),
      ),
    route?.wakes?.length &&
      html("section", { id: "wakes" }, html("h3", {}, `Going there makes ${route.wakes.length} S? check`)),
    route?.ruling && html("section", {}, html("h3", {}, route.ruling.summary), workings(route.ruling)),
    route?.note &&
      !route.ruling &&
      !route.course &&
      html("section", {}, html("h3", {}, `${placeName(map, route.to)}: ${route.note}`)),
    inspected &&
      inspection(
        map,
        position.units.filter((unit) => same(unit.location?.[0], inspected)),
      ),
  ].filter(Boolean);
  const panel = find("#panel", HTMLElement);
  const hint = !proposal && orders.decision?.hint && html("p", { class: "note", id: "hint" }, orders.decision.hint);
  fill(panel, sections.length ? sections.flat() : score(session, position), hint);
  // A button far down the panel puts its command at the top.
  const topic = `${proposal?.command.type} ${aimPoints(proposal)}`;
  if (proposal && topic !== panel.dataset.topic) panel.scrollTop = 0;
  panel.dataset.topic = topic;
}

/**
 * @param {Orders} orders
 * @param {import("./types.js").Proposal} proposal
 */
function proposed(orders, { command, ruling }) {
  const peril = perilOf(ruling);
  const confirm = button(
    CONFIRMATIONS[command.type] ?? (command.firers || isShot(orders.proposal) ? "Fire" : "Do it"),
    "F",
    () => orders.confirm(),
    {
      class: "primary",
      id: "confirm",
      disabled: !ruling.legal || orders.loading,
    },
  );
  return html(
    "section",
    { class: "proposal paper" },
    html("header", {}, html("h3", { class: ruling.legal ? "" : "bad" }, reason(ruling)), confirm),
    peril && html("p", { class: "peril" }, peril),
    waysOfFiring(orders),
    orders.dial?.part === "arrival" && html("p", { class: "note steer" }, arrivalHint(orders.dial)),
    otherFireButtons(orders),
    command.firers && parts(orders, command, "firers", orders.selection.flatMap(firingParts)),
    command.type === "close-attack" && parts(orders, command, "defenders", opponents(orders)),
    workings(peril ? { ...ruling, notes: ruling.notes.slice(1) } : ruling),
  );
}

/** @param {import("./types.js").Dial} dial */
function arrivalHint({ options }) {
  const others = "To end facing another way, click one of its arrows, or press Q or E.";
  return `Click the hex again to go. ${options.length > 1 ? others : ""}`;
}

/**
 * @param {Unit} unit
 * @returns {[string, string][]}
 */
function firingParts({ id, label, letter, weapons, vehicle }) {
  /** @type {[string, string][]} */
  const arms = weapons.filter((each) => each.small_arm).map((weapon) => [weapon.id, `${weapon.name} ${letter}`]);
  return vehicle ? arms : [[id, label], ...arms];
}

/**
 * @param {Orders} orders
 * @returns {[string, string][]}
 */
function opponents({ units, selection: [first] }) {
  return units
    .filter((unit) => unit.side !== first.side && same(unit.location, first.location))
    .map(({ id, label }) => [id, label]);
}

/**
 * Tick boxes that put each part into a list of the command's, or take it out.
 *
 * @param {Orders} orders
 * @param {import("./types.js").Command} command
 * @param {string} list
 * @param {[string, string][]} all
 */
function parts(orders, command, list, all) {
  /** @type {string[]} */
  const chosen = command[list];
  const boxes = all.map(([id, label]) => {
    const changed = chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id];
    const onchange = () => orders.amend({ ...command, [list]: changed });
    return html("label", {}, html("input", { type: "checkbox", checked: chosen.includes(id), onchange }), label);
  });
  return all.length > 1 && html("div", { class: "parts" }, boxes);
}

/**
 * @param {HexMap} map
 * @param {Orders} orders
 */
function selected(map, orders) {
  const { selection, choices, proposal, modes } = orders;
  const shown = orders.units.filter((unit) =>
    selection.some(({ location }) => same(location?.[0], unit.location?.[0])),
  );
  const { pupil, view } = orders.session;
  const underfoot = (view?.tokens ?? []).filter(
    ({ kind, at }) => WARNINGS.includes(kind) && selection.some(({ location }) => same(location, at)),
  );
  const offered = [...choices.shots, ...choices.actions];
  const idle = !orders.loading && !proposal && !choices.routes.length && offered.every(({ minor }) => minor);
  return html(
    "section",
    {},
    modes.length > 0 &&
      html(
        "div",
        { class: "modes", role: "group", "aria-label": "Manner of moving" },
        modes.map(([mode, label, key, title]) =>
          button(label, key, () => orders.setMode(mode), {
            class: "small",
            "aria-pressed": mode === orders.mode,
            title,
          }),
        ),
      ),
    stack(map, shown, orders),
    choices.gaze && html("p", { class: "note", id: "gaze" }, choices.gaze.note),
    underfoot.map(({ title }) => html("p", { class: "note" }, title)),
    idle &&
      (!offered.length || (pupil && orders.step !== "starshells")) &&
      html(
        "p",
        { class: "note" },
        `${offered.length ? "No move or shot" : "Nothing"} is open to this selection now. Click a hex to see why.`,
      ),
    offers(orders, idle && !pupil),
    choices.notes.map((note) => html("p", { class: "note" }, reason(note))),
    cardsOf(selection).map(drawCard),
  );
}

/**
 * @param {Orders} orders
 * @param {Unit[]} waiting
 */
function offMap(orders, waiting) {
  const sorted = [...waiting].sort((a, b) => (a.party ?? "").localeCompare(b.party ?? "", "en", { numeric: true }));
  return html(
    "section",
    { id: "off-map" },
    orders.step === "movement" &&
      html("p", { class: "cue" }, "These have yet to enter. Pick those that go together, and then a hex."),
    grouped(sorted, (unit) => [unit.force, unit.party]).map((force) => [
      html("p", { class: "eyebrow" }, `${force[0].force || "Units"}: ${force[0].party || "off the map"}`),
      html(
        "div",
        { class: "chips" },
        force.map((unit) => chip(unit, orders.able(unit) ? orders : null)),
      ),
    ]),
  );
}

/**
 * @param {HexMap} map
 * @param {Unit[]} units
 * @param {Orders | null} orders through which they can be selected
 */
function stack(map, units, orders) {
  return grouped(units, (unit) => unit.location).map((together) => {
    const place = together[0].location;
    return html(
      "div",
      { class: "stack" },
      place &&
        html("p", { class: "eyebrow" }, placeName(map, place), html("span", {}, hexFacts(map, place[0]).terrain)),
      html(
        "div",
        { class: "chips" },
        together.map((unit) => chip(unit, unit.side === orders?.session.side ? orders : null)),
      ),
    );
  });
}

/**
 * @param {HexMap} map
 * @param {Unit[]} units
 */
function inspection(map, units) {
  const notes = units.map((unit) => !unit.vehicle && html("p", { class: "note" }, particulars(unit)));
  const cards = cardsOf(units).map(drawCard);
  return units.length > 0 && html("section", { id: "inspection" }, stack(map, units, null), notes, cards);
}

/** @param {Unit} unit */
function particulars({ label, statuses, weapons, prisoners = [] }) {
  const guns = weapons.map(({ name, card, built_in, firepower, range, rate_of_fire, portage }) =>
    card || built_in ? name : `${name} ${firepower}-${range}, ROF ${rate_of_fire}, ${portage} PP`,
  );
  return [label, ...statuses, ...guns, ...prisoners.map((each) => `guards a ${each}`)].join("; ");
}

/**
 * @param {Unit} unit
 * @param {Orders | null} orders
 */
function chip(unit, orders) {
  const title = particulars(unit);
  const icon = counterIcon(drawCounter(unit), 48);
  const style = isLarge(unit) ? "chip large" : "chip";
  if (!orders) return html("span", { class: style, title }, icon);
  const pressed = orders.selected.includes(unit.id);
  return html(
    "button",
    { class: style, title, "aria-pressed": pressed, "data-unit": unit.id, onclick: () => orders.toggle(unit) },
    icon,
  );
}

/**
 * @param {import("./session.js").Session} session
 * @param {import("./types.js").Position} position
 */
function score(session, position) {
  const orders = session.sideNamed(session.side)?.orders;
  return html(
    "section",
    { class: "score" },
    orders && [html("p", { class: "eyebrow" }, "Your orders"), html("p", { class: "standing-orders" }, orders)],
    conditions(session, position),
  );
}

/**
 * @param {import("./session.js").Session} session
 * @param {import("./types.js").Position} position
 */
export function conditions(session, position) {
  return [
    html("p", { class: "eyebrow" }, session.briefing.victory),
    ...position.score.map(({ text, progress, met, depth }, index, lines) =>
      html(
        "p",
        { class: "condition", style: `--depth: ${depth ?? 0}` },
        html(!depth && lines[index + 1]?.depth ? "strong" : "span", {}, text),
        html("b", { class: met ? "good" : "" }, met && "✓ ", progress),
      ),
    ),
    ...session.briefing.text_rules.map((rule) =>
      html("p", { class: "small text-rule" }, html("b", {}, "Apply by override: "), rule),
    ),
  ];
}
