/** Showing what happens as it happens: counters slide, shots fly, dice land. */

import { counterIcon } from "../sangar/counters.js";
import { drawDie } from "../sangar/dice.js";
import { fill, find, html, svg } from "../sangar/dom.js";
import { thread } from "./marks.js";
import { preferences } from "./preferences.js";
import { meaning } from "./rulings.js";

/** @typedef {import("./types.js").LogLine} LogLine */

/** Milliseconds at normal pace. */
const PAUSES = /** @type {Record<string, number>} */ ({
  move: 300,
  drive: 160,
  pivot: 300,
  fire: 1300,
  shot: 1400,
  "to-kill": 1300,
  wreck: 1100,
  strike: 1300,
  sniper: 1100,
  turn: 700,
  suspect: 600,
  table: 150,
  activation: 1100,
  "long-range": 0,
  dust: 0,
  command: 400,
  panic: 1300,
  event: 2400,
});
const DICE_PAUSE = 850;
const NEWS_PAUSE = 550;
const UNANNOUNCED = ["phase", "move", "drive", "pivot", "residual", "conceal", "result", "long-range", "dust"];
/** @typedef {{pauses: Record<string, number>, unannounced: string[], sides: number}} Manner how a game's news is shown */
/** @type {Manner} */
const ASL = { pauses: PAUSES, unannounced: UNANNOUNCED, sides: 6 };
const MOST_CARDS = 4;
const TRAY_HEIGHT = 220;
const LINGER_MS = 4000;

export class Stage {
  #tray = find("#dice-tray", HTMLElement);
  #clearing = 0;
  #hurried = false;
  /** @type {string[]} The phases begun since anything last happened. */
  #phases = [];

  /**
   * @param {import("../sangar/hexmap.js").HexMap} map
   * @param {import("./session.js").AnySession} session
   * @param {Manner} [manner]
   */
  constructor(map, session, manner = ASL) {
    this.manner = manner;
    this.map = map;
    this.session = session;
    // On a small screen the news covers much of the map, which the player is reaching for.
    find("#map", HTMLElement).addEventListener("pointerdown", () => session.working || this.clear());
  }

  /** @param {LogLine} line */
  async play(line) {
    const { kind, dice } = line;
    const { pauses, unannounced } = this.manner;
    if (["fire", "shot", "overrun", "strike", "rally", "turn", "move"].includes(kind)) this.clear();
    if (line.place && !["conceal", "long-range"].includes(kind))
      this.point(line, !["move", "drive", "pivot"].includes(kind));
    if (kind === "phase") this.#tray.querySelector(".news-phase")?.remove();
    this.#phases = kind === "phase" ? [...this.#phases, line.text] : [];
    if (!unannounced.includes(kind) || (kind === "drive" && dice.length)) this.#announce(line);
    const pause = pauses[kind] ?? (dice.length ? DICE_PAUSE : unannounced.includes(kind) ? 0 : NEWS_PAUSE);
    const wait = this.#hurried ? 0 : pause * preferences.pace;
    if (wait) await new Promise((resolve) => setTimeout(resolve, wait));
  }

  /** Whether pauses are being made. */
  get leisurely() {
    return !this.#hurried && preferences.pace > 0;
  }

  hurry() {
    this.#hurried = true;
  }

  /** The player may act. If a new phase has begun, say so, and name those that passed by themselves. */
  rest() {
    const [now, passed] = [this.#phases.at(-1), this.#phases.slice(0, -1)];
    [this.#hurried, this.#phases] = [false, []];
    // The player needs his map now, and the log has the rest.
    while (this.#tray.children.length > (now ? 1 : 2)) this.#tray.firstElementChild?.remove();
    if (!now) return;
    const names = passed.map((name) => name.replace(" Phase", "")).join(", ");
    this.#post("phase", null, html("span", {}, names && html("small", {}, `Nothing to do in ${names}`), now));
  }

  /**
   * Bring a line's place into view.
   *
   * @param {LogLine} line
   * @param {boolean} flash
   */
  point({ kind, place, origins, outcome }, flash) {
    if (!place) return;
    const { map } = this;
    const at = map.centre(place[0]);
    this.#frame(at, origins.length && kind !== "move" ? map.centre(origins[0][0]) : at);
    if (!flash) return;
    const shot = kind !== "move";
    const marks = svg(
      "g",
      { class: "flash" },
      origins.map(([hex]) => thread(map.centre(hex), at, kind === "shot" ? "shell-line" : shot ? "tracer" : "trail")),
      kind === "shot" && origins.map(([hex]) => thread(map.centre(hex), at, "shell")),
      kind === "shot" &&
        (/hit/i.test(outcome) ? flare(at, 24, "late") : flare({ x: at.x + 24, y: at.y + 22 }, 12, "late dust")),
      kind === "wreck" && flare(at, 44, ""),
      svg("path", {
        class: shot && origins.length && kind !== "shot" ? "impact" : "spotlight",
        d: map.outline(place[0]),
      }),
    );
    if (origins.length) fill(map.layer("effects"));
    map.layer("effects").querySelector(".flash:has(.spotlight)")?.remove();
    map.layer("effects").append(marks);
    setTimeout(() => marks.remove(), 1800);
  }

  clear() {
    fill(this.#tray);
    this.#tray.classList.remove("across");
  }

  /**
   * Show a place, with where the shot at it comes from if there is room, and keep the tray off it.
   *
   * @param {import("../sangar/viewport.js").Point} at
   * @param {import("../sangar/viewport.js").Point} from
   */
  #frame(at, from) {
    const { viewport } = this.map;
    if (viewport.reveal(from.x, from.y) || viewport.reveal(at.x, at.y)) {
      viewport.centreOn((at.x + from.x) / 2, (at.y + from.y) / 2);
      viewport.reveal(at.x, at.y);
      return;
    }
    const frame = find("#map", HTMLElement).getBoundingClientRect();
    const { x, y } = viewport.toClient(at.x, at.y);
    if (y > frame.bottom - TRAY_HEIGHT) this.#tray.classList.toggle("across", x < frame.left + frame.width / 2);
  }

  /** @param {LogLine} line */
  #announce({ kind, text, side, dice, outcome }) {
    const faces = dice
      .slice(0, 6)
      .map((face, index) => counterIcon(drawDie(face, dice.length === 2 && !index, this.manner.sides), 30));
    const gloss = ["fire", "to-kill"].includes(kind) && meaning(outcome);
    this.#post(kind, side, [
      faces.length > 0 && html("span", { class: "faces" }, faces),
      html("span", {}, text),
      outcome && html("b", {}, outcome, gloss && html("small", {}, gloss)),
    ]);
  }

  /**
   * @param {string} kind
   * @param {string | null} side
   * @param {import("../sangar/dom.js").Child} content
   */
  #post(kind, side, content) {
    const style = `--side: ${this.session.sideNamed(side)?.colour ?? "var(--accent)"}`;
    this.#tray.append(html("div", { class: `news news-${kind}`, style }, content));
    while (this.#tray.children.length > MOST_CARDS) this.#tray.firstElementChild?.remove();
    clearTimeout(this.#clearing);
    this.#clearing = setTimeout(() => this.clear(), LINGER_MS);
  }
}

/**
 * @param {import("../sangar/viewport.js").Point} at
 * @param {number} size
 * @param {string} style
 */
function flare({ x, y }, size, style) {
  const points = Array.from({ length: 18 }, (_, index) => {
    const [reach, turn] = [size * (index % 2 ? 0.5 : 1 - (index % 3) / 8), (index * Math.PI) / 9];
    return `${reach * Math.sin(turn)},${reach * Math.cos(turn)}`;
  });
  const star = svg("polygon", { class: `burst ${style}`, points: points.join(" ") });
  return svg("g", { transform: `translate(${x} ${y})` }, star);
}
