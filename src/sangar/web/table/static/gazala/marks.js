/** What is drawn over the map: its works and goals, the layers that can be turned on, and what the hand can do. */

import { fill, svg } from "../sangar/dom.js";
import { tag } from "./counters.js";
import { border, centre, cover, numberOf, placed, trail } from "./grid.js";

/** @typedef {import("../sangar/hexmap.js").HexMap} HexMap */
/** @typedef {import("./types.js").Position} Position */
/** @typedef {import("./types.js").Layers} Layers */
/** @typedef {import("./types.js").Briefing} Briefing */

/** @type {(kind: string, d: string, more?: import("../sangar/dom.js").Attributes) => SVGElement} */
const path = (kind, d, more = {}) => svg("path", { class: kind, d, ...more });

/** @type {(map: HexMap, hex: number, down: number, ...children: import("../sangar/dom.js").Child[]) => SVGElement} */
const at = (map, hex, down, ...children) => svg("g", { transform: placed(map, hex, down) }, ...children);

/** Below this scale the names of places are written larger. */
const FAR = 0.55;
/** Below this one a counter cannot be read, and a token stands for it. */
const REMOTE = 0.45;
const FEW_RANGES = 4;

/**
 * @param {HexMap} map
 * @param {Briefing["places"]} places
 */
export function markNames(map, places) {
  const layer = map.layer("names");
  fill(
    layer,
    places.map(([hex, name]) => svg("text", { transform: placed(map, hex, 31), dy: "0.85em" }, name)),
  );
  map.viewport.onChange(({ scale }) => {
    layer.parentElement?.classList.toggle("far", scale < FAR);
    layer.parentElement?.classList.toggle("remote", scale < REMOTE);
  });
}

/**
 * @param {HexMap} map
 * @param {Position} position
 */
export function markGround(map, { works, fallen, barred, wrecks, goals, strikes, stacks }) {
  const held = goals.filter(({ hex }) => hex);
  fill(
    map.layer("works"),
    path("barred", cover(map, barred)),
    path("box", cover(map, works.boxes)),
    path("box-fallen", cover(map, fallen, 3)),
    path("mine-belt", works.mines),
    path("mines", works.mines),
    path("mines gate", works.gates),
    path("gap", works.gaps),
    wrecks.map(([hex, count]) =>
      at(
        map,
        hex,
        0,
        path("wreck", "M-13 8H13L10 13H-10ZM-7 7L-5 2L4 3L5 7ZM-2 1Q-8-6-1-9Q-3-15 5-16Q1-10 4-7Q6-2 1 1Z"),
        svg("text", { class: "wrecks", x: 15, y: 2 }, count),
      ),
    ),
    held.map(({ hex }) => path("goal", cover(map, [hex], -2))),
  );
  fill(
    map.layer("flags"),
    held.map(({ hex, met }) =>
      at(
        map,
        hex,
        0,
        path(met ? "flag axis" : "flag", "M-31 6V-38H-12L-17-31L-12-24H-31"),
        svg("title", {}, "An objective"),
      ),
    ),
    stacks.filter(({ attacking }) => attacking).map(({ hex }) => at(map, hex, 0, tag("contested", 35, "trouble"))),
    strikes.map(([hex, kind]) =>
      at(
        map,
        hex,
        0,
        path("sights", "M-20 0a20 20 0 1 0 0-.1ZM-30 0H-10M10 0H30M0-30V-10M0 10V30"),
        tag(kind, kind === "Barrage" ? 30 : 43, "trouble"),
      ),
    ),
  );
}

/**
 * @param {HexMap} map
 * @param {Briefing} briefing
 * @param {Layers["ranges"]} ranges each is drawn as lines from the HQ to its stacks
 * @param {string} outlined the formation whose whole range is drawn, for all at once would be a tangle
 * @param {Position} position
 */
export function markRanges(map, briefing, ranges, outlined, { stacks }) {
  const holding = (/** @type {string[]} */ ids) =>
    stacks.filter(({ units }) => units.some(({ id }) => ids.includes(id))).map(({ hex }) => hex);
  fill(
    map.layer("ranges"),
    ranges.map(({ formation, hexes, hq, range, inside, outside }) => {
      const { band, short } = briefing.formations[formation];
      const spokes = (/** @type {string[]} */ ids) =>
        holding(ids)
          .map((hex) => trail(map, [hq, hex]))
          .join("");
      const top = hexes.find((hex) => Math.floor(hex / 100) === Math.floor(hq / 100)) ?? hq;
      return svg(
        "g",
        { style: `--band: ${band}`, "data-formation": formation },
        path("spoke", spokes(inside)),
        path("spoke stray", spokes(outside)),
        path("range-hq", cover(map, [hq], -1)),
        (formation === outlined || ranges.length <= FEW_RANGES) && [
          path("range", border(map, hexes)),
          svg("text", { class: "range-name", transform: placed(map, top, -12) }, `${short}: command range ${range}`),
        ],
      );
    }),
  );
  const strays = holding(ranges.filter(({ formation }) => formation === outlined).flatMap(({ outside }) => outside));
  fill(
    map.layer("strays"),
    strays.map((hex) => at(map, hex, 0, tag("out of range", -31, "trouble"))),
  );
}

/**
 * @param {HexMap} map
 * @param {Briefing} briefing
 * @param {Layers["supply"]} corps
 */
export function markSupply(map, briefing, corps) {
  /** @type {(line: import("./types.js").Line, kind: string) => SVGElement | false} */
  const line = ({ path: hexes, mp }, kind) => mp !== null && hexes.length > 1 && path(kind, trail(map, hexes));
  const mains = corps.flatMap(({ corps, to_edge }) =>
    to_edge ? [{ ...to_edge, name: briefing.formations[corps].short }] : [],
  );
  const cut = corps.flatMap(({ to_hq }) => to_hq).filter(({ mp, limit }) => mp === null || mp > limit);
  fill(
    map.layer("supply"),
    path("supplied", cover(map, [...new Set(corps.flatMap(({ hexes }) => hexes))])),
    corps.flatMap(({ to_hq }) =>
      to_hq.map((each) => line(each, cut.includes(each) ? "supply-line long" : "supply-line")),
    ),
    mains.map((each) => line(each, (each.mp ?? 0) > each.limit ? "supply-line main long" : "supply-line main")),
  );
  fill(
    map.layer("supply-tags"),
    cut.map(({ path: [hex] }) => at(map, hex, 0, tag("cut off", 29, "trouble"))),
    mains.map(({ path: [hex], mp, limit, name }) => {
      const text = mp === null ? `${name}: no line` : `${name}: ${Math.round(mp * 10) / 10} of ${limit} MP`;
      return at(map, hex, 0, tag(text, -33, mp === null || mp > limit ? "trouble" : "supply"));
    }),
  );
}

/**
 * @param {HexMap} map
 * @param {number[]} hexes
 */
export function markZones(map, hexes) {
  fill(
    map.layer("zones"),
    hexes.length > 0 && [path("zone", cover(map, hexes)), path("zone-edge", border(map, hexes))],
  );
}

/**
 * @param {HexMap} map
 * @param {import("./types.js").Choices} choices
 * @param {number} suggested where the staff would send what is in hand, or 0
 */
export function markChoices(map, { destinations, targets }, suggested) {
  const hexes = destinations.map(([hex]) => hex);
  fill(
    map.layer("choices"),
    path("reach", cover(map, hexes)),
    path("reach-edge", border(map, hexes)),
    destinations.map(([hex, cost]) => cost && svg("text", { class: "mp", transform: placed(map, hex, 22) }, cost)),
    targets.map(({ hex }) => path("target", cover(map, [hex]), { "data-hex": hex })),
  );
  fill(
    map.layer("badges"),
    suggested > 0 && at(map, suggested, 0, svg("circle", { class: "beacon", r: 46 })),
    targets.map(({ hex, label, detail, grade }) => {
      if (!label) return null;
      const width = Math.max(16 + 8 * label.length, detail ? 58 : 0);
      const sign = { good: "▲", poor: "▼" }[grade] ?? "";
      return svg(
        "g",
        { class: `odds-badge ${grade}`, "data-hex": hex, transform: placed(map, hex, detail ? -36 : -30) },
        svg("rect", { x: -width / 2, y: -14, width, height: detail ? 30 : 19, rx: 5 }),
        svg("text", { class: "odds-label", y: 0.5 }, sign + label),
        svg("text", { class: "odds-detail", y: 12 }, detail),
      );
    }),
  );
}

/**
 * @param {HexMap} map
 * @param {import("./types.js").Ruling["areas"]} areas of the command that is being considered
 */
export function markProposal(map, areas = []) {
  const of = (/** @type {string} */ wanted) =>
    areas.filter(({ kind }) => kind === wanted).map(({ hexes }) => hexes.map(numberOf));
  const [target] = of("target").flat();
  /** @type {(hexes: number[], kind: string) => SVGElement} */
  const arrow = (hexes, kind) => {
    const [from, to] = hexes.slice(-2).map((hex) => centre(map, hex));
    const turn = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const head = { transform: `translate(${to.x} ${to.y}) rotate(${turn})` };
    const d = trail(map, hexes);
    return svg(
      "g",
      { class: `arrow ${kind}` },
      path("arrow-rim", d),
      path("arrow-head", "M10 0L-12-11L-8 0L-12 11Z", head),
      path("arrow-shaft", d),
    );
  };
  fill(
    map.layer("arrows"),
    path("summoned", cover(map, of("activated").flat())),
    of("path").map((hexes) => hexes.length > 1 && arrow(hexes, "march")),
  );
  fill(
    map.layer("thrusts"),
    of("firers")
      .flat()
      .map((hex) => target && hex !== target && arrow([hex, target], "attack")),
  );
}
