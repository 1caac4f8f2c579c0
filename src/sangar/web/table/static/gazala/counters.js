/** Counters. The Axis's are square and bear a cross, and the Empire's are rounded and bear a roundel. */

import { html, svg } from "../sangar/dom.js";

/** @typedef {import("./types.js").Briefing} Briefing */
/** @typedef {import("./types.js").Unit} Unit */

const FRAME = "M-13-7.5H13V7.5H-13Z";
const TRACKS = "M-16 1H15Q18 1 16.5 4L14 7.5H-13L-17 3.5Z";
/** Each is a part to fill, and a part to stroke. Vehicles are seen from the side, and the rest are map symbols. */
const SYMBOLS = /** @type {Record<string, [string, string]>} */ ({
  tank: [`${TRACKS}M-14 0V-2.5H11L15 0ZM-8-3.2L-6.5-8H-5V-9.3H-1V-8H3L5.5-3.2Z`, "M4-5.6H18"],
  "sp-gun": [`${TRACKS}M-14 0V-8H-3L3 0Z`, "M-2-4.6H19"],
  "armoured-car": [
    "M-15 2V-2L-11-3.5H6L15-0.5V2ZM-7-4L-5.5-8.5H1L3-4ZM-12.6 4.6a3.6 3.6 0 1 0 0-.1ZM5 4.6a3.6 3.6 0 1 0 0-.1Z",
    "M2-6.4H10",
  ],
  infantry: ["", `${FRAME}M-13-7.5L13 7.5M13-7.5L-13 7.5`],
  engineers: ["", `${FRAME}M-7 3.5V-3H7V3.5M0-3V3.5`],
  artillery: ["M-3.6 0a3.6 3.6 0 1 0 0-.1Z", FRAME],
  "anti-tank": ["", `${FRAME}M-13 7.5L0-7.5L13 7.5`],
  "anti-aircraft": ["", `${FRAME}M-13 7.5Q0-11 13 7.5`],
  hq: ["M-9-8H12L7-3L12 2H-9Z", "M-9-8V9"],
});
const TROUBLES = ["isolated", "out of supply", "shaken", "lifting mines"];
const TAGS = /** @type {Record<string, string>} */ ({ "out of supply": "no supply", "lifting mines": "on mines" });
const STAR = "M0-7L2-2.3L7-2.2L3.1 1.1L4.3 6L0 3.3L-4.3 6L-3.1 1.1L-7-2.2L-2-2.3Z";
/** Its arms flare, or it would read as a plus sign before the strength. */
const CROSS = "M-2.8-4.8H2.8L1-1L4.8-2.8V2.8L1 1L2.8 4.8H-2.8L-1 1L-4.8 2.8V-2.8L-1-1Z";
const MOST_EDGES = 3;

/**
 * @param {string} side
 * @param {string} colour
 * @param {number} [offset]
 */
function card(side, colour, offset = 0) {
  const at = offset - 24;
  return svg("rect", { class: "card-edge", x: at, y: at, width: 48, height: 48, rx: rounding(side), fill: colour });
}

const rounding = (/** @type {string} */ side) => (side === "axis" ? 1.5 : 9);

/** @param {string} side */
function emblem(side) {
  const parts =
    side === "axis"
      ? svg("path", { class: "cross", d: CROSS })
      : [svg("circle", { class: "roundel-rim", r: 3.7 }), svg("circle", { class: "roundel", r: 1.5 })];
  return svg("g", { transform: "translate(-16.5 16.5)" }, parts);
}

/**
 * @param {Briefing} briefing
 * @param {string} side
 * @param {Unit} unit
 * @param {string} strength
 */
function face(briefing, side, unit, strength) {
  const { symbol, colour } = briefing.types[unit.type];
  const { short, band } = briefing.formations[unit.formation];
  const [solid, lines] = SYMBOLS[symbol];
  const r = rounding(side);
  const squeezed = short.length > 7 ? { textLength: 42, lengthAdjust: "spacingAndGlyphs" } : {};
  return [
    card(side, colour),
    svg("path", { fill: band, d: `M-24-11.5V${r - 24}q0-${r} ${r}-${r}H${24 - r}q${r} 0 ${r} ${r}V-11.5Z` }),
    svg("text", { class: "band", y: -14, ...squeezed }, short),
    svg(
      "g",
      { transform: "translate(0 -0.5)" },
      svg("path", { class: lines.startsWith(FRAME) ? "symbol framed" : "symbol", d: lines }),
      svg("path", { class: "solid", d: solid }),
    ),
    emblem(side),
    svg("text", { class: "strength", y: 21.5 }, strength),
  ];
}

/**
 * A stack shows its leading unit, the strength of all that is known of it, and how many units that is.
 *
 * @param {Briefing} briefing
 * @param {import("./types.js").Stack} stack
 */
export function stackCounter(briefing, { side, units, strength, unknown, zoc }) {
  const { colour = "", name } = briefing.sides.find(({ id }) => id === side) ?? {};
  if (!units.length) {
    const mark = svg("text", { class: zoc ? "unknown" : "unknown slight", y: zoc ? 11 : 7 }, "?");
    const label = `An unknown ${name} force`;
    return svg("g", { class: "unit", role: "img", "aria-label": label }, card(side, colour), emblem(side), mark);
  }
  const beneath = units
    .slice(1, MOST_EDGES)
    .map((unit, index) => card(side, briefing.types[unit.type].colour, 2.6 * (index + 1)));
  const trouble = TROUBLES.find((state) => units.some(({ states }) => states.includes(state)));
  const hq = units.slice(1).some(({ type }) => briefing.types[type].symbol === "hq");
  return svg(
    "g",
    { class: "unit", role: "img", "aria-label": units.map((unit) => unit.name).join(", ") },
    beneath.reverse(),
    face(briefing, side, units[0], `${strength || "HQ"}${unknown ? "?" : ""}`),
    units.length > 1 && svg("text", { class: "count", x: 22, y: 20.5 }, `×${units.length}`),
    hq && svg("path", { class: "pennant", d: "M24.5-8V-31H37L33-26.5L37-22H24.5" }),
    units.some(({ leader }) => leader) &&
      svg("path", { class: "leader", d: STAR, transform: "translate(-25 -9) scale(1.2)" }),
    trouble && tag(TAGS[trouble] ?? trouble, 29, "trouble"),
  );
}

/**
 * What stands for a stack when the map is too small for a counter to be read: a dark square for the Axis and a pale
 * disc for the Empire, so that the sides differ in shape and in tone.
 *
 * @param {import("./types.js").Stack} stack
 */
export function stackToken({ side, units, strength, zoc }) {
  const figure = units.length ? String(strength || "HQ") : "?";
  return svg(
    "g",
    { class: `remote-token ${side}`, "aria-hidden": true },
    side === "axis" ? svg("rect", { x: -25, y: -25, width: 50, height: 50 }) : svg("circle", { r: 27 }),
    svg(
      "text",
      { class: figure.length > 2 || figure === "HQ" || !(units.length || zoc) ? "slight" : "", dy: "0.36em" },
      figure,
    ),
    units.some(({ states }) => states.some((state) => TROUBLES.includes(state))) &&
      svg("path", { class: "trouble", d: "M22-36L36-12H8Z" }),
  );
}

/**
 * @param {string} text
 * @param {number} y
 * @param {string} kind
 */
export function tag(text, y, kind) {
  const width = 8 + 5.6 * text.length;
  return svg(
    "g",
    { class: `pill ${kind}`, style: `translate: 0 ${y}px` },
    svg("rect", { x: -width / 2, y: -6.5, width, height: 13, rx: 6.5 }),
    svg("text", { y: 3.6 }, text),
  );
}

/**
 * A unit's counter and what is printed on it, for a list.
 *
 * @param {Briefing} briefing
 * @param {string} side
 * @param {Unit} unit
 */
export function unitLine(briefing, side, unit) {
  const { title, values, traits, size } = briefing.types[unit.type];
  const counter = svg("g", { class: "unit" }, face(briefing, side, unit, String(unit.sp)));
  const facts = [...values.map(([name, value]) => `${name} ${value}`), `${unit.mp} MP`];
  return [
    svg("svg", { viewBox: "-25 -25 50 50", width: 38, height: 38, "aria-hidden": true }, counter),
    html(
      "span",
      { title: traits.join(", ") },
      html("b", {}, unit.name, unit.leader && ` ★ ${unit.leader}`),
      ` ${title}${size === "company" ? " company" : ""}, ${unit.sp}/${unit.full} SP`,
      html("small", {}, facts.join(" · ")),
      unit.states.length > 0 && html("small", { class: "states" }, unit.states.join(" · ")),
    ),
  ];
}
