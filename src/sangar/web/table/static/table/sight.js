/** The line of sight tool: click a hex for all that it sees, then point at another for the thread. */

import { fill, svg } from "../sangar/dom.js";
import { HttpError } from "../sangar/http.js";
import { badge, shadeAllBut, thread } from "./marks.js";
import { floorsOf, placeName, same } from "./places.js";
import { chooseAt, complain } from "./popups.js";

/** @typedef {import("./types.js").Location} Location */
/** @typedef {import("./types.js").Hex} Hex */

export class SightTool {
  /** @type {Location | null} */
  #viewer = null;
  /** @type {[Location, number][]} */
  #seen = [];
  #asked = 0;
  #threaded = false;

  /**
   * @param {import("../sangar/hexmap.js").HexMap} map
   * @param {import("./session.js").Session} session
   * @param {(text: string) => void} say
   */
  constructor(map, session, say) {
    this.map = map;
    this.session = session;
    this.say = say;
  }

  /** @param {Location | null} viewer */
  async open(viewer) {
    this.close();
    this.say("Line of sight: click a hex to see what it sees.");
    const answer = viewer && (await this.#ask({ viewer }));
    if (!viewer || !answer) return;
    [this.#viewer, this.#seen] = [viewer, answer.seen];
    const { map } = this;
    const hindrances = new Map(this.#seen.toReversed().map(([[hex], hindrance]) => [String(hex), hindrance]));
    fill(
      map.layer("shade"),
      shadeAllBut(map, (hex) => hindrances.has(String(hex)), "unseen"),
      svg("path", { class: "aimed", d: map.outline(viewer[0], 1) }),
      map.data.hexes.map(
        ({ hex, x, y }) =>
          Boolean(hindrances.get(String(hex))) && badge({ x, y: y + 21 }, `+${hindrances.get(String(hex))}`, ""),
      ),
    );
    this.say(`What ${placeName(map, viewer)} sees. Point at a hex for the thread.`);
  }

  close() {
    this.#asked += 1;
    this.#viewer = null;
    this.#threaded = false;
    fill(this.map.layer("shade"));
    fill(this.map.layer("thread"));
  }

  /**
   * @param {Hex} hex
   * @param {MouseEvent} click
   */
  click(hex, click) {
    // A finger cannot hover, so its taps take turns: a viewer, then a target.
    const touch = click instanceof PointerEvent && click.pointerType === "touch";
    if (touch && this.#viewer && !this.#threaded) return void this.hover(hex);
    const floors = floorsOf(this.map, hex);
    chooseAt(
      floors.map((place) => ({ label: `From ${placeName(this.map, place)}`, run: () => this.open(place) })),
      click,
    );
  }

  /** @param {Hex | null} hex */
  async hover(hex) {
    const { map } = this;
    const viewer = this.#viewer;
    if (!viewer || !hex || same(hex, viewer[0])) return;
    const target = this.#seen.find(([[seen]]) => same(seen, hex))?.[0] ?? [hex, 0];
    const line = await this.#ask({ viewer, target });
    if (!line) return;
    this.#threaded = true;
    const state = line.blocked ? "blocked" : line.hindrance ? "hindered" : "clear";
    const [from, to] = [map.centre(viewer[0]), map.centre(hex)];
    fill(
      map.layer("thread"),
      thread(from, to, "thread-edge"),
      thread(from, to, `thread ${state}${line.graze && " grazing"}`),
    );
    const verdict = line.blocked
      ? `blocked: ${line.cause}`
      : line.hindrance
        ? `hindered +${line.hindrance}: ${line.cause}`
        : "clear";
    const warning = line.graze && `. A close call: the thread ${line.graze}`;
    this.say(`${placeName(map, viewer)} to ${placeName(map, target)}, range ${line.range}, ${verdict}${warning}`);
  }

  /** @param {object} question */
  async #ask(question) {
    const mine = ++this.#asked;
    try {
      const answer = await this.session.ask("sight", question);
      return mine === this.#asked ? answer : null;
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      return complain(error.message);
    }
  }
}
