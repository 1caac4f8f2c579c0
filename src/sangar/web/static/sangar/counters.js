/** The playing pieces, as SVG groups centred on 0,0. A counter is 44 across, or 52. They need counters.css. */

import { svg } from "./dom.js";
import { CARRIED, degrees, drawGun, drawVehicle } from "./machines.js";
import { GUNS, SOLDIERS } from "./silhouettes.js";
import { markerTags, shortName, weaponTags, WIDE_ROW } from "./tags.js";

/**
 * @typedef {object} Weapon
 * @property {string} name such as "LMG"
 * @property {number} [firepower]
 * @property {number} [range]
 * @property {number | null} [rate_of_fire]
 * @property {number} [portage]
 * @property {boolean} [malfunctioned]
 * @property {boolean} [dismantled]
 * @property {readonly string[]} [markers]
 * @property {string} [kind] such as "mg" or "mortar"
 * @property {string} [role] of a Gun, such as "AT"
 * @property {string} [size] of ordnance, such as "50L"
 * @property {number | null} [facing] of a Gun on its carriage
 * @property {number | null} [manhandling]
 * @property {boolean} [limbered]
 * @property {boolean} [built_in] to a vehicle
 */
/**
 * @typedef {object} Unit
 * @property {"squad" | "half-squad" | "crew" | "leader" | "hero" | "dummy" | "unknown" | "sniper" | "vehicle"} kind
 *   "unknown" is the enemy's "?", and "dummy" is one's own
 * @property {string} colour of its nationality
 * @property {string} [strength] such as "4-6-7", "8-1" or "6+1"
 * @property {string} [letter]
 * @property {string} [quality]
 * @property {boolean} [assault_fire]
 * @property {boolean} [spraying_fire]
 * @property {boolean} [underlined_morale]
 * @property {number | null} [morale] as it is now: shown in red where that is not as printed
 * @property {boolean} [broken]
 * @property {boolean} [concealed] one's own unit under a "?"
 * @property {readonly string[]} [markers]
 * @property {readonly Weapon[]} [weapons]
 * @property {number} [level]
 * @property {boolean} [mounted]
 * @property {boolean} [reduced] a Japanese squad or crew that has lost a step
 * @property {number} [smoke] its exponent for smoke grenades
 * @property {readonly string[]} [prisoners] their strengths
 * @property {import("./machines.js").Vehicle | null} [vehicle]
 * @property {string} [party] the name of a group with which it must move
 * @property {number} [suspects] how many S? of a solitaire mission it stands for
 * @property {boolean} [advancing] they are in Advance attitude
 * @property {boolean} [large] the "?" over a Gun
 */
/** @typedef {[path: string, x: number, ground: number, height: number]} Figure */

/** @type {Record<string, Figure[]>} */
const FIGURES = {
  squad: [
    [SOLDIERS.running, -12, 5.5, 19],
    [SOLDIERS.firing, -0.5, 5.5, 23.5],
    [SOLDIERS.kneeling, 10.5, 5.5, 19.5],
  ],
  "half-squad": [
    [SOLDIERS.firing, -7, 5.5, 23],
    [SOLDIERS.kneeling, 5.5, 5.5, 22],
  ],
  crew: [
    [SOLDIERS.loading, -9, 5.5, 25],
    [SOLDIERS.observing, 8, 5.5, 25],
  ],
  leader: [[SOLDIERS.commanding, 0, 5.5, 25]],
  hero: [[SOLDIERS.throwing, 0, 5.5, 24]],
};

/** @type {Record<string, Figure[]>} */
const RIDERS = {
  squad: [
    [SOLDIERS.riding, -9, 2, 21],
    [SOLDIERS.riding, 7, 5.5, 23],
  ],
  other: [[SOLDIERS.riding, 0, 5.5, 25]],
};
/** @type {[RegExp, string][]} */
const WEAPON_FIGURES = [
  [/HMG|\.50/, GUNS.heavy],
  [/MMG/, GUNS.medium],
  [/FT/, GUNS.flamethrower],
  [/DC/, GUNS.charge],
];

/** How much larger the counter of a vehicle or Gun is. */
const LARGE = 52 / 44;

/** The levels that are no storey, as in core/hexes.py. */
export const LEVEL_NAMES = /** @type {Record<number, string>} */ ({ "-2": "pillbox", "-3": "sewer", 9: "roof" });

/**
 * Tags stand up to 8 outside the counter for their first row, and 10 more for each further row.
 *
 * @param {Unit} unit
 */
export function drawCounter(unit) {
  const { kind, broken, markers = [], weapons = [], level = 0 } = unit;
  const concealed = unit.concealed && kind in FIGURES;
  if (unit.vehicle || (gunOf(unit) && !broken)) return drawLarge(unit);
  return svg(
    "g",
    { class: "counter", "data-kind": kind, role: "img", "aria-label": describe(unit) },
    svg("g", { transform: unit.large && `scale(${LARGE})` }, cardboard(unit.colour, broken), face(unit)),
    concealed && [square(19.8, "counter-veil"), badge("?", 21.5, "counter-concealed")],
    level !== 0 && !LEVEL_NAMES[level] && badge(`L${level}`, -21.5, "counter-level"),
    markerTags([LEVEL_NAMES[level], ...markers].filter((tag) => tag && !(tag === "mounted" && kind in FIGURES))),
    weaponTags(weapons, unit.prisoners),
  );
}

/** @param {Unit} unit */
const gunOf = ({ weapons = [] }) => weapons.find(({ facing }) => typeof facing === "number");

/** @param {Unit} unit */
export const isLarge = (unit) => Boolean(unit.vehicle || unit.large || (gunOf(unit) && !unit.broken));

/**
 * Where the small counters that go with a large one lie: down the side that is behind it.
 *
 * @param {number} facing
 * @param {number} index
 * @returns {[x: number, y: number]}
 */
export function berth(facing, index) {
  return [Math.abs(degrees(facing)) < 90 ? -35 : 35, [4, -16, 22][index % 3] - 3 + 3 * Math.floor(index / 3)];
}

/**
 * A vehicle with any Gun that it tows, or a Gun with its crew.
 *
 * @param {Unit} unit
 */
function drawLarge(unit) {
  const { vehicle, colour, markers = [], weapons = [], level = 0 } = unit;
  const gun = gunOf(unit);
  const facing = vehicle?.facing ?? gun?.facing ?? 0;
  const [x, y] = berth(facing, 0);
  const minor = vehicle
    ? gun && svg("g", { transform: "scale(0.85)" }, gunCounter({ ...gun, facing: (facing + 3) % 6 }, colour))
    : [cardboard(colour), face(unit)];
  // A weapon of its own is named only when it differs from the whole.
  const telling = (/** @type {Weapon} */ each) =>
    each.malfunctioned || (each.markers ?? []).some((marker) => !markers.includes(marker));
  const named = weapons
    .filter((each) => (each.built_in || each === gun ? telling(each) : true))
    .map((each) => (each === gun ? { ...each, name: "Gun" } : each));
  const crew = vehicle ? [] : [{ name: `${unit.strength} ${unit.letter ?? ""}`.trim() }];
  return svg(
    "g",
    { class: "counter", "data-kind": vehicle ? "vehicle" : "gun", role: "img", "aria-label": describe(unit) },
    vehicle ? vehicleCounter(vehicle, colour, unit.letter) : gun && gunCounter(gun, colour),
    minor && svg("g", { class: "counter-minor", transform: `translate(${x} ${y}) scale(0.48)` }, minor),
    svg("path", {
      class: "counter-front",
      d: "M37.5 0 24.5-6 27.5 0 24.5 6Z",
      transform: `rotate(${degrees(facing)}) translate(${facing % 3 === 2 ? 0 : 6} 0)`,
    }),
    unit.concealed && [
      square(23.8, "counter-veil"),
      svg("g", { transform: "translate(0 -8)" }, badge("?", -x * 0.8, "counter-concealed")),
    ],
    svg("g", { transform: "translate(0 -4)" }, markerTags([LEVEL_NAMES[level], ...markers].filter(Boolean), WIDE_ROW)),
    svg("g", { transform: "translate(0 4)" }, weaponTags([...crew, ...named], unit.prisoners)),
  );
}

/**
 * @param {import("./machines.js").Vehicle} vehicle
 * @param {string} colour
 * @param {string} [letter]
 */
export function vehicleCounter(vehicle, colour, letter = "") {
  const { name, mp, armor, gun } = vehicle;
  return svg(
    "g",
    { class: "counter counter-large" },
    svg("g", { transform: `scale(${LARGE})` }, cardboard(colour)),
    svg("g", { transform: "translate(0 -0.5) scale(1.1)" }, drawVehicle(vehicle)),
    fitted(name.replace("PzKpfw", "Pz"), -23.5, -18.4, 34),
    text(letter, -23.5, -10.4, "counter-letter"),
    text(mp, 23.5, -16.2, "counter-mp"),
    text(gun, -23.5, 23, "counter-gun"),
    text(armor ? armor.join("/") : "★", 23.5, 23, "counter-armor"),
  );
}

/**
 * @param {Weapon} gun
 * @param {string} colour
 */
export function gunCounter(gun, colour) {
  const { name, size, role, rate_of_fire: rate, manhandling } = gun;
  return svg(
    "g",
    { class: "counter counter-large", role: "img", "aria-label": describeWeapon(gun) },
    svg("g", { transform: `scale(${LARGE})` }, cardboard(colour, gun.malfunctioned)),
    svg("g", { transform: "translate(0 -1)" }, drawGun(gun)),
    fitted(name.replace(/^(OQF|OML|[\d.]+cm|Cannone\S* da|Canon de|Obice da) | \(.*/g, ""), -23.5, -18.4, 31),
    text(`M${manhandling}`, 23.8, -18.4, "counter-portage"),
    text(size, -23.5, 23, "counter-gun"),
    rate ? boxed(rate, 19, 19) : text(role, 23.5, 23, "counter-portage"),
  );
}

/** @type {(name: string, x: number, y: number, room: number) => SVGElement} */
function fitted(name, x, y, room) {
  const short = name.length > 14 ? name.slice(0, 14).replace(/[ -][^ -]*$/, "") : name;
  const textLength = short.length * 3.9 > room ? room : null;
  return svg("text", { x, y, class: "counter-name", textLength, lengthAdjust: "spacingAndGlyphs" }, short);
}

/**
 * @param {Weapon} weapon
 * @param {string} colour
 */
export function drawWeapon(weapon, colour) {
  if (typeof weapon.facing === "number") return gunCounter(weapon, colour);
  const { name, firepower, range, rate_of_fire: rate, portage, malfunctioned, markers = [] } = weapon;
  const carried = CARRIED[weapon.role === "MTR" ? "mortar" : (weapon.kind ?? "")];
  const gun = carried ?? WEAPON_FIGURES.find(([names]) => names.test(name))?.[1] ?? GUNS.light;
  const printed = weapon.size || (firepower ? `${firepower}-${range}` : "");
  return svg(
    "g",
    { class: "counter", "data-kind": "weapon", role: "img", "aria-label": describeWeapon(weapon) },
    cardboard(colour, malfunctioned),
    text(shortName(weapon).replace(/^(dm )?\d+\S* /, "$1"), -18.5, -12.5, "counter-letter"),
    !!portage && text(`${portage}PP`, 18.5, -12.5, "counter-portage"),
    figures([[gun, 0, gun === GUNS.light ? 4 : 6, gun === GUNS.light ? 32 : 29]]),
    malfunctioned
      ? [svg("path", { class: "counter-cross", d: "M-8-10 8 6M8-10-8 6" }), text("MALF", 0, 17.5, "counter-failed")]
      : text(printed, rate ? -5.5 : 0, 18, "counter-weapon-values"),
    !malfunctioned && !!rate && boxed(rate, 14.5, 13.6),
    markerTags(markers),
  );
}

/** @param {number} count of the horses pictured, which gives the counter's size */
export function drawHorses(count) {
  /** @type {Figure[]} */
  const herd = Array.from({ length: count }, (_, index) => {
    const offset = index - (count - 1) / 2;
    return [SOLDIERS.horse, offset * 6, 12 + offset * 7, 34 - count * 3];
  });
  return svg("g", { class: "counter", role: "img", "aria-label": "Horses" }, cardboard("#e9dcc0"), figures(herd));
}

/** @param {number} firepower */
export function drawResidual(firepower) {
  const points = Array.from({ length: 24 }, (_, point) => {
    const [radius, angle] = [point % 2 ? 10 : 14, (point * Math.PI) / 12];
    return `${(radius * Math.sin(angle)).toFixed(1)},${(radius * Math.cos(angle)).toFixed(1)}`;
  });
  return svg(
    "g",
    { class: "counter counter-residual", role: "img", "aria-label": `${firepower} Residual FP` },
    svg("polygon", { points: points.join(" ") }),
    text(firepower, 0, 4.3),
  );
}

/** @param {string | null} colour of the side that holds the objective, if either does */
export function drawControl(colour) {
  const pole = "M-7 11V-11";
  return svg(
    "g",
    { class: "counter counter-control", role: "img", "aria-label": colour ? "Objective, held" : "Objective" },
    svg("ellipse", { class: "counter-shadow", cx: -6, cy: 11, rx: 5, ry: 2 }),
    svg("path", { class: "counter-pole-rim", d: pole }),
    svg("path", { class: "counter-flag", fill: colour ?? "#fffdf4", d: "M-7-10q4.5-2.5 9 0t9 0V2q-4.5 2.5-9 0t-9 0Z" }),
    colour && svg("path", { d: "m2-8 1 2.8h3L3.6-3.3l.9 2.9L2-2.1-.5-.4l.9-2.9L-2-5.2h3Z" }),
    svg("path", { class: "counter-pole", d: pole }),
  );
}

/**
 * A piece for use among HTML. Its tags overflow the box, so leave a fifth of `size` clear around a unit.
 *
 * @param {SVGGElement} group
 * @param {number} size of a counter, in pixels
 */
export function counterIcon(group, size) {
  return svg("svg", { class: "counter-icon", viewBox: "-22 -22 44 44", width: size, height: size }, group);
}

/**
 * @param {string} colour
 * @param {boolean} [reversed]
 */
function cardboard(colour, reversed) {
  return [
    // Two plain shapes: a blur filter on every counter would make zooming stutter.
    svg("rect", { class: "counter-shadow", x: -22, y: -21.5, width: 46.5, height: 46.5, rx: 5 }),
    svg("rect", { class: "counter-shadow", x: -21.5, y: -21, width: 44.7, height: 44.7, rx: 4 }),
    svg("rect", { class: "counter-card", x: -22, y: -22, width: 44, height: 44, rx: 3.2, fill: colour }),
    reversed && square(21.5, "counter-reverse"),
    svg("path", { class: "counter-lit", d: "M-21 19.5V-18.8q0-2.2 2.2-2.2H19.5" }),
    svg("path", { class: "counter-shaded", d: "M21-19.5V18.8q0 2.2-2.2 2.2H-19.5" }),
  ];
}

/** @param {Unit} unit */
function face(unit) {
  const { kind, letter, quality } = unit;
  if (unit.suspects) return suspectFace(unit);
  if (kind === "unknown") return [square(17.5, "counter-frame"), text("?", 0, 11, "counter-question")];
  if (kind === "dummy") {
    return [square(19.8, "counter-veil"), text("?", 0, 6, "counter-question"), text("DUMMY", 0, 16, "counter-caption")];
  }
  if (kind === "sniper") {
    return [
      svg("circle", { class: "counter-lens", cy: -4.5, r: 12.5 }),
      figures([[SOLDIERS.kneeling, -1.5, 3.5, 21]]),
      svg("path", { class: "counter-sights", d: "M0-19.5v6M0 10.5v-5M-15-4.5h6M15-4.5H10" }),
      text("SNIPER", 0, 18, "counter-caption"),
    ];
  }
  if (unit.broken) return brokenFace(unit);
  return [
    unit.reduced && svg("rect", { class: "counter-stripe", x: -21.6, y: -8, width: 43.2, height: 7 }),
    (kind === "leader" || kind === "hero") && svg("circle", { class: "counter-halo", cy: -7, r: 12.3 }),
    figures(unit.mounted ? (RIDERS[kind] ?? RIDERS.other) : FIGURES[kind]),
    text(letter, -18.5, -12.5, "counter-letter"),
    text(quality, 18.5, -12.5, "counter-quality"),
    !!unit.smoke && text(unit.smoke, -18, 5, "counter-smoke"),
    ...values(unit),
  ];
}

/** @param {Unit} unit */
function suspectFace({ suspects = 1, advancing }) {
  const ink = advancing ? " counter-on-grey" : "";
  return [
    square(17.5, advancing ? "counter-advancing" : "counter-frame"),
    text("S?", 0, 5.5, `counter-suspect${ink}`),
    text(advancing ? "ADVANCE" : "HOLD", 0, 14.5, `counter-caption${ink}`),
    suspects > 1 && badge(String(suspects), 21.5, "counter-concealed"),
  ];
}

/** @param {Unit} unit */
function brokenFace({ letter, strength, morale }) {
  return [
    svg("path", { class: "counter-banner", d: "M-21.7-11.5V-19q0-2.7 2.7-2.7h38q2.7 0 2.7 2.7v7.5Z" }),
    text(letter, -19, -13.5, "counter-letter counter-on-banner"),
    text("BROKEN", letter ? 5 : 0, -13.7, "counter-caption counter-on-banner"),
    svg("g", { transform: "scale(-1 1)" }, figures([[SOLDIERS.fleeing, 10.5, 9.5, 22]])),
    text(strength, -10, 17.8, "counter-former"),
    svg("rect", { class: "counter-morale-box", x: 0.5, y: -6, width: 18.5, height: 24.5, rx: 1.5 }),
    text(morale, 9.75, (morale ?? 0) > 9 ? 11.5 : 14, (morale ?? 0) > 9 ? "counter-values" : "counter-morale"),
  ];
}

/**
 * The strength along the bottom, each number placed by itself so that it can be underlined.
 *
 * @param {Unit} unit
 */
function values({ strength = "", morale, assault_fire, spraying_fire, underlined_morale }) {
  const parts = strength.match(/\d+|\D/g) ?? [];
  const moraleAt = parts.length === 5 ? 4 : 0;
  const underlined = new Map([
    [0, assault_fire],
    [2, spraying_fire],
    [moraleAt, underlined_morale],
  ]);
  const changed = !!morale && parts.length > 0 && String(morale) !== parts[moraleAt];
  if (changed) parts[moraleAt] = String(morale);
  const widths = parts.map((part) => (part === "-" ? 5.2 : 8.2 * part.length));
  const total = widths.reduce((sum, width) => sum + width, 0);
  let right = -total / 2;
  const drawn = parts.map((part, at) => {
    const width = widths[at];
    right += width;
    return [
      text(part, right - width / 2, 17.3, `counter-values${changed && at === moraleAt ? " counter-changed" : ""}`),
      underlined.get(at) && svg("rect", { x: right - width + 0.4, y: 18.4, width: width - 0.8, height: 1.4 }),
    ];
  });
  return [svg("g", { transform: total > 38 && `scale(${38 / total} 1)` }, drawn)];
}

/** @param {Figure[]} group */
function figures(group) {
  const drawn = group.map(([d, x, ground, height]) =>
    svg("path", { d, transform: `translate(${x} ${ground - height}) scale(${height / 100})` }),
  );
  return svg("g", { class: "counter-figures" }, drawn);
}

/** @type {(content: string | number | null | undefined, x: number, y: number, style?: string) => SVGElement} */
const text = (content, x, y, style) => svg("text", { x, y, class: style }, content);

/** @type {(half: number, style: string) => SVGElement} */
const square = (half, style) =>
  svg("rect", { class: style, x: -half, y: -half, width: 2 * half, height: 2 * half, rx: 2 });

/** @type {(number: number, x: number, y: number) => SVGElement} */
const boxed = (number, x, y) =>
  svg("g", { class: "counter-boxed", transform: `translate(${x} ${y})` }, square(4.5, ""), text(number, 0, 2.9));

/** @type {(label: string, x: number, style: string) => SVGElement} */
const badge = (label, x, style) =>
  svg("g", { class: style, transform: `translate(${x} -4)` }, svg("circle", { r: 6.2 }), text(label, 0, 0));

/** @param {Unit} unit */
function describe({ kind, strength, letter, broken, concealed, level, suspects, markers = [], weapons = [] }) {
  const unknown = suspects ? `${suspects} S?` : "Concealed counter";
  const name = kind === "unknown" ? unknown : [strength, kind, letter].filter(Boolean).join(" ");
  const states = [broken && "broken", concealed && "concealed", level && (LEVEL_NAMES[level] ?? `level ${level}`)];
  return [name, ...states, ...markers, ...weapons.map(describeWeapon)].filter(Boolean).join(", ");
}

/** @param {Weapon} weapon */
function describeWeapon({ name, malfunctioned, markers = [] }) {
  return [name, malfunctioned && "malfunctioned", ...markers].filter(Boolean).join(" ");
}
