/** Showing what happens as it happens: counters slide, shots fly, dice land. */

import { counterIcon, drawDie } from "../sangar/counters.js";
import { fill, find, html, svg } from "../sangar/dom.js";
import { thread } from "./marks.js";
import { preferences } from "./preferences.js";

/** @typedef {import("./types.js").LogLine} LogLine */

/** Milliseconds at normal pace. */
const PAUSES = /** @type {Record<string, number>} */ ({ move: 300, fire: 1300, strike: 1300, sniper: 1100, turn: 700 });
const DICE_PAUSE = 850;
const NEWS_PAUSE = 550;
const UNANNOUNCED = ["phase", "move", "residual", "conceal", "result"];
const MOST_CARDS = 4;
const LINGER_MS = 4000;

export class Stage {
  #tray = find("#dice-tray", HTMLElement);
  #clearing = 0;

  /**
   * @param {import("../sangar/hexmap.js").HexMap} map
   * @param {import("./session.js").Session} session
   */
  constructor(map, session) {
    this.map = map;
    this.session = session;
  }

  /** @param {LogLine} line */
  async play(line) {
    const { kind, dice } = line;
    if (["fire", "strike", "rally", "turn"].includes(kind)) this.clear();
    if (line.place && kind !== "conceal") this.point(line, kind !== "move");
    if (!UNANNOUNCED.includes(kind)) this.#announce(line);
    const pause = PAUSES[kind] ?? (dice.length ? DICE_PAUSE : UNANNOUNCED.includes(kind) ? 0 : NEWS_PAUSE);
    if (pause && preferences.pace) await new Promise((resolve) => setTimeout(resolve, pause * preferences.pace));
  }

  /**
   * Bring a line's place into view.
   *
   * @param {LogLine} line
   * @param {boolean} flash
   */
  point({ kind, place, origins }, flash) {
    if (!place) return;
    const { map } = this;
    const at = map.centre(place[0]);
    map.viewport.reveal(at.x, at.y);
    if (!flash) return;
    const shot = kind !== "move";
    const marks = svg(
      "g",
      { class: "flash" },
      origins.map(([hex]) => thread(map.centre(hex), at, shot ? "tracer" : "trail")),
      svg("path", { class: shot && origins.length ? "impact" : "spotlight", d: map.outline(place[0]) }),
    );
    if (origins.length) fill(map.layer("effects"));
    map.layer("effects").querySelector(".flash:has(.spotlight)")?.remove();
    map.layer("effects").append(marks);
    setTimeout(() => marks.remove(), 1800);
  }

  clear() {
    fill(this.#tray);
  }

  /** @param {LogLine} line */
  #announce({ kind, text, side, dice, outcome }) {
    const faces = dice.slice(0, 6).map((face, index) => counterIcon(drawDie(face, dice.length === 2 && !index), 36));
    this.#tray.append(
      html(
        "div",
        { class: `news news-${kind}`, style: `--side: ${this.session.sideNamed(side)?.colour ?? "var(--accent)"}` },
        faces.length > 0 && html("span", { class: "faces" }, faces),
        html("span", {}, text),
        outcome && html("b", {}, outcome),
      ),
    );
    while (this.#tray.children.length > MOST_CARDS) this.#tray.firstElementChild?.remove();
    clearTimeout(this.#clearing);
    this.#clearing = setTimeout(() => this.clear(), LINGER_MS);
  }
}
