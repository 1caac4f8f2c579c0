/** The night: the dark, the pools of light, and what the selection sees. */

import { fill, svg } from "../sangar/dom.js";
import { shadeAllBut } from "./marks.js";
import { same } from "./places.js";

/** @typedef {import("../sangar/hexmap.js").HexMap} HexMap */
/** @typedef {import("./types.js").Hex} Hex */
/** @typedef {import("./types.js").Darkness} Darkness */

/** The radius of the glare round each kind of token, in map pixels. */
const GLARES = /** @type {Record<string, number>} */ ({ starshell: 150, ir: 260 });
const FLASH_GLARE = 52;

/** @param {Hex[]} hexes */
function among(hexes) {
  const keys = new Set(hexes.map(String));
  return (/** @type {Hex} */ hex) => keys.has(String(hex));
}

/**
 * Clockwise from the top. Odd columns lie half a hex lower.
 *
 * @param {Hex} hex
 * @returns {Hex[]}
 */
function neighbours([column, row]) {
  const low = row + (column & 1);
  return [
    [column, row - 1],
    [column + 1, low - 1],
    [column + 1, low],
    [column, row + 1],
    [column - 1, low],
    [column - 1, low - 1],
  ];
}

/**
 * @param {HexMap} map
 * @param {Hex[]} hexes
 * @param {string} kind
 */
function border(map, hexes, kind) {
  const inside = among(hexes);
  const sides = hexes.flatMap((hex) =>
    neighbours(hex).map((next, side) => {
      const [from, to] = [map.corner(hex, side), map.corner(hex, side + 1)];
      return inside(next) || !map.entry(next) ? "" : `M${from.x} ${from.y}L${to.x} ${to.y}`;
    }),
  );
  return svg("path", { class: kind, d: sides.join("") });
}

/** @param {string} id */
function gradient(id) {
  const stops = [0, 0.3, 1].map((offset) => svg("stop", { offset }));
  return svg("radialGradient", { id }, stops);
}

/**
 * @param {HexMap} map
 * @param {import("./types.js").Position} position
 */
export function showDarkness(map, { darkness, tokens }) {
  map.layer("dark").classList.toggle("night", darkness !== null);
  map
    .layer("dark")
    .closest(".hexmap")
    ?.classList.toggle("after-dark", darkness !== null);
  if (!darkness) return fill(map.layer("dark"));
  const [lit, seen] = [among(darkness.lit), among(darkness.seen)];
  /** @type {(hex: Hex, r: number, id: string) => SVGElement} */
  const glare = (hex, r, id) => svg("circle", { cx: map.centre(hex).x, cy: map.centre(hex).y, r, fill: `url(#${id})` });
  fill(
    map.layer("dark"),
    gradient("flare-glare"),
    gradient("flash-glare"),
    shadeAllBut(map, lit, "moonlight"),
    shadeAllBut(map, (hex) => lit(hex) || seen(hex), "pitch-dark"),
    svg("path", { class: "lit", d: darkness.lit.map((hex) => map.outline(hex)).join("") }),
    border(map, darkness.lit, "edge-of-light"),
    tokens.map(({ kind, at }) => kind in GLARES && lit(at[0]) && glare(at[0], GLARES[kind], "flare-glare")),
    darkness.flashes.map((hex) => glare(hex, FLASH_GLARE, "flash-glare")),
  );
}

/**
 * @param {HexMap} map
 * @param {import("./types.js").Gaze | null} gaze
 */
export function markGaze(map, gaze) {
  fill(
    map.layer("gaze"),
    gaze && [
      shadeAllBut(map, among(gaze.seen), "unwatched"),
      border(map, gaze.seen, "edge-of-sight-rim"),
      border(map, gaze.seen, "edge-of-sight"),
    ],
  );
}

/**
 * For the readout of a hex that is pointed at.
 *
 * @param {Hex} hex
 * @param {Darkness | null} darkness
 * @param {import("./orders.js").Orders} orders
 */
export function lightIn(hex, darkness, { choices: { gaze }, proposal }) {
  if (!darkness) return [];
  /** @type {(kind: string, words: string) => string} */
  const chanceOf = (kind, words) => {
    const area = proposal?.ruling.areas?.find((each) => each.kind === kind);
    const chance = area?.chances[area.hexes.findIndex((each) => same(each, hex))];
    return chance ? `${Math.round(100 * chance)}% ${words}` : "";
  };
  const sight = gaze ? (among(gaze.seen)(hex) ? ", in the selection's sight" : ", out of the selection's sight") : "";
  const light = among(darkness.lit)(hex) ? "lit" : "dark";
  return [light + sight, chanceOf("light", "to be lit"), chanceOf("landing", "to land here")].filter(Boolean);
}
