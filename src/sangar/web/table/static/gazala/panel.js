/** Beside the map: the command being considered, the formations, the stack in hand, and how the battle stands. */

import { fill, find, html } from "../sangar/dom.js";
import { button } from "../table/popups.js";
import { questionForm } from "../table/question.js";
import { reason, workings } from "../table/rulings.js";
import { unitLine } from "./counters.js";
import { hexOf } from "./grid.js";
import { contents } from "./pieces.js";

/** @typedef {import("./hand.js").Hand} Hand */
/** @typedef {import("./types.js").Position} Position */
/** @typedef {import("./types.js").Proposal} Proposal */
/** @typedef {import("./types.js").Row} Row */

const panel = find("#panel", HTMLElement);

/**
 * @param {import("../sangar/hexmap.js").HexMap} map
 * @param {Hand} hand
 * @param {Position} position
 * @param {(hex: number) => void} reveal
 */
export function showPanel(map, hand, position, reveal) {
  const { session, decision } = hand;
  const question = !session.working && session.view?.question;
  // A question's form holds the dice typed so far, so it is drawn once.
  if (question && panel.querySelector("#question")) return;
  const { scrollTop } = panel;
  const considered = proposal(hand);
  fill(
    panel,
    question && questionForm(session, question),
    considered,
    decision?.step === "logistics" && !hand.units.length && logistics(hand, position),
    actions(hand),
    hand.hexes.map((hex) => stacks(map, hand, position, hex)),
    decision && decision.formations.length > 0 && formations(hand, decision.formations, reveal),
    standing(session.briefing, position),
  );
  panel.scrollTop = considered || hand.hexes.length ? 0 : scrollTop;
  if (!considered) panel.querySelector(".formation-detail")?.scrollIntoView({ block: "nearest" });
}

/** @param {Hand} hand */
function proposal(hand) {
  const { proposal: shown, pinned, pointed } = hand;
  if (!shown) return pointed?.refusal && html("p", { class: "small bad" }, reason(pointed.refusal));
  const { figures, odds, notes } = shown.ruling;
  const others = pinned && pinned.proposals.length > 1 ? pinned.proposals : [];
  return html(
    "section",
    { class: "proposal paper" },
    html(
      "header",
      {},
      html("h3", {}, shown.ruling.summary),
      pinned && button(shown.verb, "F", () => hand.commit(shown), { class: "primary", id: "confirm" }),
    ),
    html(
      "div",
      { class: "offers" },
      others.map((each) =>
        button(each.label, "", () => hand.pick(each), { class: "small", "aria-pressed": each === shown }),
      ),
    ),
    // The upshot comes first, and then how it was worked out.
    workings({ ...shown.ruling, figures: [], odds: [], notes }),
    workings({ ...shown.ruling, figures: [], odds: odds.slice(0, 1), notes: [] }),
    workings({ ...shown.ruling, figures, odds: odds.slice(1), notes: [] }),
  );
}

/** @param {Hand} hand */
function actions(hand) {
  const offered = hand.choices.actions.filter(({ command }) => command.type !== "order");
  /** @param {Proposal} each */
  const act = (each) => {
    const { figures, odds } = each.ruling;
    const plain = !figures.length && !odds.length && each.command.type !== "withdraw";
    const all = each.command.type === "fire-all";
    const attributes = { class: all ? "primary" : "small", title: each.ruling.notes.join(" ") };
    return button(
      each.ruling.summary,
      all && !hand.pinned ? "F" : "",
      () => (plain ? hand.commit(each) : hand.pick(each)),
      attributes,
    );
  };
  return offered.length > 0 && html("section", { class: "offers", id: "actions" }, offered.map(act));
}

/**
 * @param {import("../sangar/hexmap.js").HexMap} map
 * @param {Hand} hand
 * @param {Position} position
 * @param {number} hex
 */
function stacks(map, hand, position, hex) {
  const { briefing } = hand.session;
  const here = position.stacks.filter((stack) => stack.hex === hex);
  const able = hand.decision?.step === "orders" ? [] : (hand.decision?.actors ?? []);
  /** @param {import("./types.js").Stack} stack */
  const list = (stack) =>
    stack.units.some(({ id }) => able.includes(id))
      ? stack.units.map((unit) =>
          html(
            "button",
            {
              class: "unit-line",
              disabled: !able.includes(unit.id),
              "aria-pressed": hand.units.includes(unit.id),
              onclick: () => hand.toggle(unit.id),
            },
            unitLine(briefing, stack.side, unit),
          ),
        )
      : contents(briefing, stack);
  const hint = hand.units.length > 1 && able.length > 0 && html("span", {}, "Click a unit to leave it out");
  // While orders are given the formation matters, and the stack's card is on the map.
  if (!here.length || hand.formation) return null;
  return html(
    "section",
    { id: "stack" },
    html("p", { class: "eyebrow" }, map.entry(hexOf(hex))?.name, hint),
    here.map(list),
  );
}

/**
 * @param {Hand} hand
 * @param {Row[]} rows
 * @param {(hex: number) => void} reveal
 */
function formations(hand, rows, reveal) {
  const ordering = hand.decision?.step === "orders";
  const activate = hand.choices.actions.find(({ command }) => command.type === "order");
  /** @param {Row} row */
  const detail = ({ plan, refusal }) =>
    html(
      "div",
      { class: "formation-detail" },
      html(
        "p",
        { class: refusal ? "bad" : "" },
        refusal || `Click a hex to march on it.${plan ? ` The plan: ${plan.text}.` : ""}`,
      ),
      activate &&
        button("Activate", "A", () => hand.commit(activate), {
          class: "small primary",
          id: "activate",
          title: `${activate.ruling.summary}, and then move it part by part`,
        }),
    );
  /** @param {Row} row */
  const line = (row) => {
    const { name, band, lineage } = hand.session.briefing.formations[row.id];
    const held = hand.formation === row.id;
    const depth = lineage.slice(1).filter((above) => rows.some(({ id }) => id === above)).length;
    const take = () => (held ? hand.take() : (hand.take(row.id), reveal(row.hq)));
    return html(
      "li",
      { style: `--band: ${band}; --depth: ${depth}`, class: row.refusal ? "spent" : "" },
      html(
        "button",
        { class: "formation", "data-formation": row.id, "aria-pressed": held, onclick: take },
        html("span", {}, name),
        row.advised && html("span", { class: "tag accent", title: "Your staff's choice" }, "next"),
        html("span", { class: "muted cost" }, row.cost),
      ),
      held && detail(row),
    );
  };
  return html(
    "section",
    { id: "formations" },
    html(
      "p",
      { class: "eyebrow" },
      ordering ? "Formations" : "Under orders",
      ordering && html("span", {}, "cost, and chance of answering"),
    ),
    html("ul", {}, rows.map(line)),
  );
}

/**
 * @param {Hand} hand
 * @param {Position} position
 */
function logistics(hand, { account }) {
  const plots = hand.choices.air_plots;
  const [morning, afternoon] = account?.air ?? [0, 0];
  const plot = (/** @type {number} */ points) => plots.find(({ command }) => command.morning === points) ?? null;
  const slider = html("input", {
    type: "range",
    min: 0,
    max: morning + afternoon,
    value: afternoon,
    "aria-label": "Air points in the Afternoon",
    onchange: (event) => hand.commit(plot(morning + afternoon - event.target.valueAsNumber)),
  });
  return html(
    "section",
    { class: "small", id: "logistics" },
    plots.length > 0 && [
      html("p", { class: "eyebrow" }, "Air points"),
      html(
        "div",
        { class: "row spread" },
        html("b", {}, `Morning ${morning}`),
        slider,
        html("b", {}, `Afternoon ${afternoon}`),
      ),
      html("p", { class: "note" }, plots[0].ruling.notes),
    ],
    html(
      "p",
      { class: "note" },
      `In reserve: ${account?.reserve.join(", ") || "nothing"}. Click a stack to shift tanks between its units, or to move your commander to its HQ.`,
    ),
  );
}

/**
 * @param {import("./types.js").Briefing} briefing
 * @param {Position} position
 */
export function goals(briefing, position) {
  const word = (/** @type {boolean | null} */ met) => (met === null ? "unknown" : met ? "✓ yes" : "not yet");
  return [
    html("p", { class: "eyebrow" }, briefing.victory),
    ...position.goals.map(({ text, met }) =>
      html("p", { class: "condition" }, text, html("b", { class: met ? "good" : "muted" }, word(met))),
    ),
  ];
}

/**
 * @param {import("./types.js").Briefing} briefing
 * @param {Position} position
 */
function standing(briefing, position) {
  /** @type {(tag: "th" | "td", name: string, ...numbers: (string | number)[]) => HTMLElement} */
  const row = (tag, name, ...numbers) =>
    html(
      "tr",
      {},
      html(tag, {}, name),
      numbers.map((each) => html(tag, { class: "number" }, each)),
    );
  const lost = briefing.sides.map(({ id, name }) =>
    row("td", name, position.losses[id].afvs, position.losses[id].others),
  );
  const losses = html("table", { class: "losses" }, row("th", "SP lost", "AFVs", "Men, guns"), lost);
  return html("section", { id: "goals" }, goals(briefing, position), losses);
}
