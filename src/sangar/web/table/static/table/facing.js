/** Facing on the map: covered arcs, the arrows by which one is chosen, and a vehicle's ghost where it would end. */

import { fill, svg } from "../sangar/dom.js";
import { degrees, drawVehicle } from "../sangar/machines.js";
import { badge } from "./marks.js";
import { same, spot } from "./places.js";

/** @typedef {import("../sangar/hexmap.js").HexMap} HexMap */
/** @typedef {import("../sangar/viewport.js").Point} Point */
/** @typedef {import("./orders.js").Orders} Orders */
/** @typedef {import("./types.js").Dial} Dial */
/** @typedef {import("./types.js").Unit} Unit */
/** @typedef {{at: Point, hull: number | null, weapon: number | null, names: string[], enemy?: boolean}} Arcs */

const ARC_REACH = 460;
const ARROW_REACH = 50;
const ARROW_PIXELS = 15;

/** @type {(from: Point, turn: number, reach: number) => Point} */
function toward({ x, y }, turn, reach) {
  return { x: x + reach * Math.cos((turn * Math.PI) / 180), y: y + reach * Math.sin((turn * Math.PI) / 180) };
}

/**
 * The option whose arrow is at a point. If `anywhere`, that whose arc holds the point.
 *
 * @param {HexMap} map
 * @param {Dial} dial
 * @param {Point} point
 * @param {boolean} anywhere
 */
export function optionAt(map, { at, options }, point, anywhere) {
  const centre = map.centre(at[0]);
  const turn = (Math.atan2(point.y - centre.y, point.x - centre.x) * 180) / Math.PI;
  const facing = (Math.round(turn / 60) + 8) % 6;
  const arrow = toward(centre, degrees(facing), ARROW_REACH);
  const near = Math.hypot(arrow.x - point.x, arrow.y - point.y) < ARROW_PIXELS;
  const outside = Math.hypot(centre.x - point.x, centre.y - point.y) > ARROW_REACH / 2;
  return ((near || (anywhere && outside)) && options.find((option) => option.facing === facing)) || null;
}

/**
 * @param {HexMap} map
 * @param {Orders} orders
 * @param {import("./types.js").Hex | null} hovered
 */
export function markFacing(map, orders, hovered) {
  const { shownDial: dial, route, proposal, units, session } = orders;
  const option = orders.pointed ?? dial?.options.find((each) => each === proposal);
  const lead = dial ? units.find(({ id }) => id === dial.unit) : orders.selection.find((unit) => arcsOf(map, unit));
  const [course, to] = dial?.part === "arrival" ? [option?.course, dial.at] : [route?.course, route?.to];
  const ghost = lead?.vehicle && course && to && { at: spot(map, to[0], course.corner), facing: course.facing };
  const bare = dial && { at: map.centre(dial.at[0]), hull: null, weapon: null, names: ["", ""] };
  let mine = (lead && arcsOf(map, lead)) || bare;
  const present = dial?.part === "hull" ? mine?.hull : mine?.weapon;
  if (mine && option && dial) mine = turned(mine, dial.part, option.facing);
  if (mine && ghost && dial) mine.at = apex(map, dial.at[0], course.corner);
  const other = units.find((unit) => unit !== lead && same(unit.location?.[0], hovered) && arcsOf(map, unit));
  const theirs = other && !dial && !proposal && (!other.vehicle || other.vehicle.gun) && arcsOf(map, other);
  fill(
    map.layer("arcs"),
    svg("defs", {}, ["hull", "weapon", "enemy"].map(fading)),
    mine && (orders.decision || dial) && drawArcs(mine),
    theirs && other && drawArcs({ ...theirs, enemy: other.side !== session.side }),
  );
  const contested = units.some(({ side, location }) => side !== session.side && same(location, to));
  // Most show their front, and a word on each would hide the counters.
  const telling = (/** @type {import("./types.js").Choices["aspects"][number]} */ { at, text }) =>
    text !== "front" || same(at[0], hovered) || same(at, proposal?.command.target);
  fill(
    map.layer("dial"),
    ghost && lead.vehicle && !contested && drawGhost(lead.vehicle, ghost.at, ghost.facing),
    dial &&
      (dial.part !== "arrival" || dial.options.length > 1) &&
      dial.options.map((each) =>
        arrow(map.centre(dial.at[0]), each, option ? each === option : each.facing === present),
      ),
    !dial &&
      orders.choices.aspects.filter(telling).map(({ at, text }) => {
        const { x, y } = map.centre(at[0]);
        return badge({ x, y: y + 33 }, text, "aspect");
      }),
  );
}

/**
 * @param {HexMap} map
 * @param {Unit} unit
 * @returns {Arcs | null}
 */
function arcsOf(map, { location, vehicle, weapons }) {
  if (!location) return null;
  const at = apex(map, location[0], vehicle?.corner);
  if (vehicle) return { at, hull: vehicle.facing, weapon: vehicle.turret, names: ["VCA", "TCA"] };
  const facing = weapons.find((each) => each.facing !== null)?.facing ?? null;
  return facing === null ? null : { at, hull: null, weapon: facing, names: ["", "CA"] };
}

/**
 * D2.32: in bypass, arcs spread from the vehicle's front corner.
 *
 * @param {HexMap} map
 * @param {import("./types.js").Hex} hex
 * @param {number | null} corner
 */
function apex(map, hex, corner = null) {
  return corner === null ? map.centre(hex) : map.corner(hex, corner);
}

/**
 * The turret is drawn going round with the hull.
 *
 * @param {Arcs} arcs
 * @param {string} part
 * @param {number} facing
 * @returns {Arcs}
 */
function turned(arcs, part, facing) {
  const { hull, weapon } = arcs;
  if (hull === null || part === "turret") return { ...arcs, weapon: facing };
  return { ...arcs, hull: facing, weapon: weapon === null ? null : (weapon + facing - hull + 6) % 6 };
}

/** @param {string} name */
function fading(name) {
  return svg(
    "radialGradient",
    { id: `arc-${name}`, gradientUnits: "userSpaceOnUse", cx: 0, cy: 0, r: ARC_REACH },
    svg("stop", { offset: 0.35, class: `arc-${name}` }),
    svg("stop", { offset: 1, class: `arc-${name}`, "stop-opacity": 0 }),
  );
}

/** @param {Arcs} arcs */
function drawArcs({ at, hull, weapon, names, enemy }) {
  const [x, y] = [ARC_REACH * Math.cos(Math.PI / 6), ARC_REACH / 2];
  /** @type {(facing: number, kind: string, name: string) => SVGElement} */
  const wedge = (facing, kind, name) => {
    const [paint, label] = [
      `url(#arc-${enemy ? "enemy" : kind})`,
      toward({ x: 0, y: 0 }, degrees(facing), kind === "hull" ? 112 : 170),
    ];
    return svg(
      "g",
      { class: `arc ${kind}`, transform: `translate(${at.x} ${at.y})`, "data-arc": name, "data-facing": facing },
      svg("path", {
        d: `M0 0L${x} ${-y}A${ARC_REACH} ${ARC_REACH} 0 0 1 ${x} ${y}Z`,
        transform: `rotate(${degrees(facing)})`,
        fill: paint,
        stroke: paint,
      }),
      svg("text", { x: label.x, y: label.y + 3 }, name),
    );
  };
  if (hull !== null && hull === weapon) return [wedge(hull, "weapon", names.join(" + "))];
  return [hull !== null && wedge(hull, "hull", names[0]), weapon !== null && wedge(weapon, "weapon", names[1])];
}

/**
 * @param {import("../sangar/machines.js").Vehicle} vehicle
 * @param {Point} at
 * @param {number} facing
 */
function drawGhost(vehicle, { x, y }, facing) {
  const turret = vehicle.turret === null ? null : (vehicle.turret + facing - vehicle.facing + 6) % 6;
  return svg(
    "g",
    { class: "ghost", transform: `translate(${x} ${y}) scale(1.3)` },
    svg("path", {
      class: "ghost-ground",
      d: "M0-18 12-14 25 0 12 14 0 18A18 18 0 0 1 0-18Z",
      transform: `rotate(${degrees(facing)})`,
    }),
    drawVehicle({ ...vehicle, facing, turret }),
  );
}

/**
 * @param {Point} centre
 * @param {import("./types.js").Facing} option
 * @param {boolean} taken
 */
function arrow(centre, { facing, cost, course }, taken) {
  const { x, y } = toward(centre, degrees(facing), ARROW_REACH);
  return svg(
    "g",
    { class: `arrow${taken ? " taken" : ""}`, transform: `translate(${x} ${y})`, "data-facing": facing },
    svg("path", { d: "M19 0 5 9.8A11 11 0 1 1 5-9.8Z", transform: `rotate(${degrees(facing)})` }),
    svg("text", { y: 3.8 }, cost, course && (course.risks.length ? "!" : !course.stops && "›")),
  );
}
