/** The counters on the map. Each keeps its element from one position to the next, so that it slides. */

import { berth, drawControl, drawCounter, drawResidual, drawWeapon, isLarge } from "../sangar/counters.js";
import { fill, svg } from "../sangar/dom.js";
import { grouped, same, spot } from "./places.js";

/** @typedef {import("./types.js").Position} Position */
/** @typedef {import("./types.js").Unit} Unit */
/** @typedef {import("./types.js").Hex} Hex */

const PILE_STEP = 5;
const FAN_STEP = 49;
const WIDE_FAN_STEP = 66;
const FAN_WIDTH = 4;
const ABOARD_SCALE = 0.48;

export class Pieces {
  /** @type {Map<string, {element: SVGGElement, looks: string}>} */
  #drawn = new Map();
  /** @type {Position | null} */
  #position = null;
  /** @type {Hex | null} */
  #fanned = null;
  /** @type {string[]} */
  #able = [];
  /** @type {string[]} */
  #selected = [];

  /**
   * @param {import("../sangar/hexmap.js").HexMap} map
   * @param {import("./session.js").Session} session
   */
  constructor(map, session) {
    this.map = map;
    this.session = session;
  }

  /**
   * @param {Position} position
   * @param {import("./types.js").LogLine} [move] where counters that are new to the map have come from
   */
  show(position, move) {
    this.#position = position;
    this.#showMarkers(position);
    const present = position.units.filter((unit) => unit.location);
    for (const [id, { element }] of this.#drawn) {
      if (present.some((unit) => unit.id === id)) continue;
      element.remove();
      this.#drawn.delete(id);
    }
    for (const unit of present) {
      const looks = JSON.stringify({ ...unit, location: null });
      const piece = this.#drawn.get(unit.id) ?? { element: this.#create(unit, move), looks: "" };
      if (piece.looks !== looks) {
        const half = isLarge(unit) ? 29 : 25;
        fill(
          piece.element,
          svg("rect", { class: "halo", x: -half, y: -half, width: 2 * half, height: 2 * half, rx: 6 }),
          (unit.vehicle?.hull_down ?? []).map((side) =>
            svg("path", { class: "hull-down", d: "M-17-33H17", transform: `rotate(${60 * side})` }),
          ),
          drawCounter(unit),
        );
      }
      this.#drawn.set(unit.id, { element: piece.element, looks });
    }
    this.#arrange();
  }

  /**
   * @param {string[]} able
   * @param {string[]} selected
   */
  highlight(able, selected) {
    [this.#able, this.#selected] = [able, selected];
    this.#arrange();
  }

  /** @param {Hex | null} hex whose stack is spread out */
  fan(hex) {
    this.#fanned = hex;
    this.#arrange();
  }

  /**
   * @param {Unit} unit
   * @param {import("./types.js").LogLine} [move]
   */
  #create(unit, move) {
    const element = this.map.layer("units").appendChild(svg("g", { class: "piece", "data-unit": unit.id }));
    const arriving = same(move?.place, unit.location) && move?.side === unit.side;
    const [from] = (arriving && move.origins[0]) || unit.location || [[]];
    const { x, y } = this.map.centre(from);
    element.style.transform = `translate(${x}px, ${y}px)`;
    return element;
  }

  #arrange() {
    const position = this.#position;
    if (!position) return;
    /** @param {Unit} unit */
    const carrier = (unit) => position.units.find(({ id }) => id === unit.aboard);
    /** @param {Unit} unit */
    const corner = (unit) => {
      const { vehicle } = carrier(unit) ?? unit;
      if (vehicle) return vehicle.corner ?? null;
      return position.moving.find(({ units }) => units.includes(unit.id))?.corners.at(-1) ?? null;
    };
    /** @type {(unit: Unit) => number} */
    const rank = (unit) => {
      const vehicle = carrier(unit);
      if (vehicle) return rank(vehicle) + 0.5;
      const kind = unit.vehicle ? 3 : isLarge(unit) ? 2 : Number(unit.kind !== "leader");
      return Number(this.#selected.includes(unit.id)) * 100 + (unit.level ?? 0) * 10 + kind;
    };
    const onMap = position.units.filter((unit) => unit.location).sort((a, b) => rank(a) - rank(b));
    const piles = grouped(onMap, (unit) => [unit.location?.[0], corner(unit)]);
    this.map.overhangs = onMap.flatMap((unit) => {
      const [hex] = unit.location ?? [];
      return hex && unit.vehicle && corner(unit) !== null
        ? [{ hex, at: spot(this.map, hex, corner(unit)), half: 26 }]
        : [];
    });
    const open = (/** @type {Unit[]} */ pile) => pile.length > 1 && same(pile[0].location?.[0], this.#fanned);
    piles.sort((a, b) => Number(open(a)) - Number(open(b)));
    const layer = this.map.layer("units");
    const order = piles.flat().flatMap(({ id }) => this.#drawn.get(id)?.element ?? []);
    if (order.some((element, index) => layer.children[index] !== element)) layer.append(...order);
    layer.getBoundingClientRect(); // settles where each element is now, so that it slides from there
    for (const pile of piles) {
      const { x, y } = spot(this.map, pile[0].location?.[0] ?? [], corner(pile[0]));
      const contested = pile.some((unit) => unit.side !== pile[0].side);
      const wide = pile.some(isLarge);
      /** @type {(unit: Unit) => number[]} */
      const offset = (unit) => {
        const vehicle = carrier(unit);
        if (vehicle?.vehicle) {
          const towing = Number(vehicle.weapons.some(({ facing }) => facing !== null));
          const aboard = pile.filter((other) => other.aboard === vehicle.id);
          const [dx, dy] = berth(vehicle.vehicle.facing, towing + aboard.indexOf(unit));
          return [offset(vehicle)[0] + dx, offset(vehicle)[1] + dy];
        }
        const peers = pile.filter((other) => other.side === unit.side && !carrier(other));
        const apart = contested ? (unit.side === this.session.side ? -15 : 15) * (wide ? 1.3 : 1) : 0;
        return piled(peers.indexOf(unit), peers.length, apart, wide);
      };
      pile.forEach((unit, index) => {
        const [dx, dy] = open(pile) ? fanned(index, pile.length, wide) : offset(unit);
        const scale = carrier(unit) && !open(pile) ? ABOARD_SCALE : 1;
        const element = this.#drawn.get(unit.id)?.element;
        if (!element) return;
        element.style.transform = `translate(${x + dx}px, ${y + dy}px) scale(${scale})`;
        element.classList.toggle("foe", unit.side !== (this.session.side || Object.keys(position.sides)[0]));
        element.classList.toggle("able", this.#able.includes(unit.id));
        element.classList.toggle("selected", this.#selected.includes(unit.id));
        element.classList.toggle("moving", position.moving.at(-1)?.units.includes(unit.id) ?? false);
      });
    }
  }

  /** @param {Position} position */
  #showMarkers({ control, dropped, residuals, sides, units }) {
    /** @type {(hex: Hex, dx: number, dy: number, scale: number, piece: SVGElement) => SVGElement} */
    const put = (hex, dx, dy, scale, piece) => {
      const { x, y } = this.map.centre(hex);
      return svg("g", { transform: `translate(${x + dx} ${y + dy}) scale(${scale})` }, piece);
    };
    const { objectives, marked, mission } = this.session.briefing;
    const colourOf = (/** @type {string | null} */ side) => this.session.sideNamed(side)?.colour ?? null;
    /** @type {(lying: Position["dropped"][number]) => boolean} */
    const buried = ({ location, weapon }) =>
      weapon.facing === null && units.some((unit) => same(unit.location?.[0], location[0]));
    /** @type {(lying: Position["dropped"], beside: boolean) => SVGElement[]} */
    const heaps = (lying, beside) =>
      grouped(lying, ({ location }) => location[0]).flatMap((heap) =>
        heap.map(({ location: [hex], weapon }, index) => {
          const counter = drawWeapon(weapon, weapon.colour);
          if (weapon.facing !== null) return put(hex, index * 6 - 8, 7, 0.85, counter);
          if (beside) return put(hex, -28, 18 - index * Math.min(14, 42 / heap.length), 0.42, counter);
          return put(hex, (index - (heap.length - 1) / 2) * Math.min(25, 60 / heap.length), 14, 0.55, counter);
        }),
      );
    fill(
      this.map.layer("ground"),
      marked.map((hex) => svg("path", { class: "marked", d: this.map.outline(hex, 2) })),
      // A mission's VPOs have tokens of their own.
      (mission ? [] : objectives).map(({ hexes }) =>
        svg("path", { class: "objective", d: hexes.map((hex) => this.map.outline(hex, 2)).join("") }),
      ),
      Object.entries(sides).map(
        ([side, { sniper }]) =>
          sniper && put(sniper, 0, 0, 0.6, drawCounter({ kind: "sniper", colour: colourOf(side) ?? "" })),
      ),
      heaps(
        dropped.filter((each) => !buried(each)),
        false,
      ),
    );
    fill(
      this.map.layer("flags"),
      heaps(dropped.filter(buried), true),
      objectives.map(({ hexes }, index) => put(hexes[0], 27, -17, 0.85, drawControl(colourOf(control[index])))),
      residuals.map(({ location, firepower }) => put(location[0], 23, 18, 0.8, drawResidual(firepower))),
    );
  }
}

/**
 * @param {number} index
 * @param {number} count
 * @param {number} apart
 * @param {boolean} wide whether a large counter is among them, which would hide the rest
 */
function piled(index, count, apart, wide) {
  const offset = (index - (count - 1) / 2) * Math.min(PILE_STEP, 18 / count) * (wide ? 2.4 : 1);
  return [apart + offset, -offset];
}

/**
 * @param {number} index
 * @param {number} count
 * @param {boolean} wide
 */
function fanned(index, count, wide) {
  const step = wide ? WIDE_FAN_STEP : FAN_STEP;
  const [row, rows] = [Math.floor(index / FAN_WIDTH), Math.ceil(count / FAN_WIDTH)];
  const inRow = Math.min(FAN_WIDTH, count - row * FAN_WIDTH);
  return [((index % FAN_WIDTH) - (inRow - 1) / 2) * step, (row - (rows - 1) / 2) * (step + 14)];
}
