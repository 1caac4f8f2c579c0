/** What the selection can do, drawn on the map: destinations, targets, and the path or shot in hand. */

import { isLarge } from "../sangar/counters.js";
import { fill, svg } from "../sangar/dom.js";
import { degrees } from "../sangar/machines.js";
import { aimPoints, grouped, same, spot } from "./places.js";

/** @typedef {import("../sangar/hexmap.js").HexMap} HexMap */
/** @typedef {import("../sangar/viewport.js").Point} Point */
/** @typedef {import("./types.js").Route} Route */

const BADGE_MARGIN = 11;

/**
 * @param {Point} at
 * @param {string} text
 * @param {string} kind
 */
export function badge({ x, y }, text, kind) {
  const width = Math.max(17, text.length * 6.4 + 8);
  return svg(
    "g",
    { class: `badge ${kind}`, transform: `translate(${x} ${y})` },
    svg("rect", { x: -width / 2, y: -8.5, width, height: 17, rx: 8.5 }),
    svg("text", { y: 4 }, text),
  );
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {string} kind
 */
export function thread(from, to, kind) {
  return svg("line", { class: kind, x1: from.x, y1: from.y, x2: to.x, y2: to.y, pathLength: 1 });
}

/**
 * @param {HexMap} map
 * @param {(hex: import("./types.js").Hex) => boolean} lit
 * @param {string} kind
 */
export function shadeAllBut(map, lit, kind) {
  const holes = map.data.hexes.filter(({ hex }) => lit(hex)).map(({ hex }) => map.outline(hex));
  const d = `M0 0H${map.data.width}V${map.data.height}H0Z${holes.join("")}`;
  return svg("path", { class: kind, d, "fill-rule": "evenodd" });
}

/**
 * @param {HexMap} map
 * @param {import("./orders.js").Orders} orders
 * @param {import("./types.js").Location[]} places those of a question's options
 */
export function markChoices(map, { choices, aiming, aims, units, selection, decision, turning, dial }, places) {
  const { routes, shots } = aiming || turning ? { routes: [], shots: [] } : dial ? { ...choices, shots: [] } : choices;
  const aimed = grouped(aims.flatMap(aimPoints), ([hex]) => hex).map(([[hex]]) => hex);
  const laying = aimed.length > 0 && decision?.step === "set-up";
  const origins = selection.flatMap(({ location }) => (location ? [location] : []));
  const ends = grouped(routes, (route) => [route.to[0], route.corner]).map(([nearest]) => nearest);
  const targets = grouped(shots, (shot) => shot.command.target[0]).map(([first]) => first);
  /** @type {(hex: import("./types.js").Hex, kind: string) => SVGElement} */
  const outline = (hex, kind) =>
    svg("path", { class: kind, d: map.outline(hex, 2.5), "data-hex": map.entry(hex)?.name });
  /** @type {(hex: import("./types.js").Hex, across: number, down: number) => Point} */
  const beside = (hex, across, down) => ({ x: map.centre(hex).x + across, y: map.centre(hex).y + down });
  const reachable = new Set([...ends.map(({ to }) => String(to[0])), ...origins.map(([hex]) => String(hex))]);
  fill(
    map.layer("choices"),
    ends.length > 0 && shadeAllBut(map, (hex) => reachable.has(String(hex)), "out-of-reach"),
    ends.map(({ to, corner }) => corner === null && outline(to[0], "destination")),
    targets.map(({ command }) => outline(command.target[0], "target")),
    laying && shadeAllBut(map, (hex) => aimed.some((each) => same(each, hex)), "out-of-reach"),
    aimed.map((hex) => outline(hex, laying ? "destination" : "target")),
    places.map(([hex]) => outline(hex, "target")),
  );
  fill(
    map.layer("badges"),
    ends.map(({ to, corner, cost, note, watched, course }) => {
      if (dial) return null; // its arrows have the costs
      const warning = course ? course.risks.length > 0 : note && corner === null && !note.endsWith("CX");
      const text = note === "CX" || !cost ? note : `${cost}${warning ? " !" : ""}`;
      const there = units.filter(({ location }) => same(location?.[0], to[0]));
      const [across, down] = there.some(isLarge) ? [32, 14] : there.length ? [-28, 0] : [0, 17];
      const at = corner === null ? onBoard(map, beside(to[0], across, down)) : spot(map, to[0], corner);
      return (
        text &&
        badge(
          at,
          course && !course.stops ? `${text} ›` : text,
          `${watched ? "watched" : ""}${course ? " driving" : ""}`,
        )
      );
    }),
    targets.map(({ command: { target }, strength }) => {
      const large = units.some((unit) => same(unit.location, target) && isLarge(unit));
      return strength && badge(beside(target[0], 0, large ? -42 : -33), strength, large ? "shot high" : "shot");
    }),
  );
}

/**
 * A badge in a half hex moves in from the edge.
 *
 * @param {HexMap} map
 * @param {Point} at
 */
function onBoard({ data: { width, height } }, { x, y }) {
  return { x: Math.min(Math.max(x, BADGE_MARGIN), width - BADGE_MARGIN), y: Math.min(y, height - BADGE_MARGIN) };
}

/**
 * @param {HexMap} map
 * @param {Point | null} start
 * @param {Pick<Route, "to" | "corner" | "commands" | "course" | "wakes"> | null} route
 */
export function markPath(map, start, route) {
  if (!route) return fill(map.layer("path"));
  const points = route.commands.flatMap(({ to, at, bypass }) => {
    const [hex] = to ?? at ?? [];
    if (!hex) return [];
    if (!bypass) return [map.centre(hex)];
    return bypass.map((/** @type {number} */ side) => {
      const [a, b] = [spot(map, hex, side), spot(map, hex, side + 1)];
      return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
    });
  });
  const end = spot(map, route.to[0], route.course?.corner ?? route.corner);
  const all = [...(start ? [start] : []), ...points, end].map(({ x, y }) => `${x},${y}`).join(" ");
  fill(
    map.layer("path"),
    svg("polyline", { class: "path-edge", points: all }),
    svg("polyline", { class: "path", points: all }),
    svg("circle", { class: "path-end", cx: end.x, cy: end.y, r: 6.5 }),
    grouped(route.course?.turns ?? [], ([at]) => at).map((turns) => {
      const [[hex], facing] = turns[turns.length - 1];
      const transform = `translate(${map.centre(hex).x} ${map.centre(hex).y}) rotate(${degrees(facing)})`;
      return svg("path", { class: "path-turn", d: "M11 0-7-8-3 0-7 8Z", transform });
    }),
    (route.course?.risks ?? []).map(([hex]) =>
      badge({ ...map.centre(hex), y: map.centre(hex).y - 22 }, "risk", "risk"),
    ),
    grouped(route.wakes ?? [], ([hex]) => hex).map(([[hex]]) => svg("path", { class: "woken", d: map.outline(hex) })),
  );
}

/**
 * @param {HexMap} map
 * @param {import("./types.js").Location[]} origins
 * @param {import("./types.js").Location[]} targets
 */
export function markAim(map, origins, targets) {
  fill(
    map.layer("aim"),
    targets.map(([target]) => [
      ...origins.map(([hex]) => thread(map.centre(hex), map.centre(target), "aim")),
      svg("path", { class: "aimed", d: map.outline(target, 1) }),
    ]),
  );
}

/**
 * @param {HexMap} map
 * @param {import("./types.js").Decision["planned"]} steps
 */
export function markPlanned(map, steps) {
  const arrows = steps.map(({ from, to }) => {
    const [a, b] = [map.centre((from ?? to)[0]), map.centre(to[0])];
    const turn = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
    const transform = `translate(${b.x} ${b.y}) rotate(${turn})`;
    return svg("path", {
      class: "planned",
      d: "M-38-4H-20V-10L-5 0-20 10V4H-38Z",
      transform,
      "data-hex": map.entry(to[0])?.name,
    });
  });
  fill(map.layer("planned"), arrows);
}
