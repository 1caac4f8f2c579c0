/** The computer as the player's adviser, in either game: a suggested move on the map, or a whole phase played. */

import { fill, find, html, svg } from "../sangar/dom.js";
import { HttpError } from "../sangar/http.js";
import { button, complain } from "./popups.js";
import { bars } from "./rulings.js";

/** @typedef {import("./types.js").Hex} Hex */
/** @typedef {import("./types.js").Proposal & {reason: string, who: string, origins: Hex[], targets: Hex[]}} Suggestion */

/** A move is suggested hex by hex, so in these steps the next suggestion follows one that was taken. */
const UNDER_WAY = ["moving", "driving", "routing"];
const ARROW_GAP = 20;
/** @type {object} */
const TAKE_BACK = { take_back: true };

export class Counsel {
  #box = find("#counsel", HTMLElement);
  /** @type {Suggestion | null} */
  #shown = null;
  #asked = 0;
  #thinking = false;
  #following = false;

  /**
   * @param {import("../sangar/hexmap.js").HexMap} map
   * @param {import("./session.js").AnySession} session
   * @param {() => unknown} clearHand puts away what the player was preparing, which would vie with it on the map
   */
  constructor(map, session, clearHand) {
    this.map = map;
    this.session = session;
    this.clearHand = clearHand;
  }

  /** Call whenever play leaves the player's hands, goes on, or comes back. */
  renew() {
    const { working, view } = this.session;
    const follow =
      this.#following && !working && UNDER_WAY.includes(find("#prompt-bar", HTMLElement).dataset.step ?? "");
    this.#following &&= working;
    this.dismiss();
    if (follow && view?.advised) this.#suggest();
  }

  /** @returns {boolean} whether a suggestion was shown */
  dismiss() {
    const shown = this.#shown !== null;
    this.#asked += 1;
    [this.#shown, this.#thinking] = [null, false];
    this.#draw();
    return shown;
  }

  async #suggest() {
    const mine = ++this.#asked;
    this.#thinking = true;
    this.#draw();
    try {
      /** @type {Suggestion} */
      const suggestion = await this.session.ask("suggestion");
      if (mine !== this.#asked) return;
      this.#shown = suggestion;
      this.clearHand();
      for (const hex of [suggestion.origins[0], suggestion.targets[0]]) {
        if (hex) this.map.viewport.reveal(this.map.centre(hex).x, this.map.centre(hex).y);
      }
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      complain(error.message);
    }
    if (mine === this.#asked) this.#thinking = false;
    this.#draw();
  }

  /** @param {Suggestion} suggestion */
  #take({ command }) {
    this.#following = true;
    return this.session.send([command]);
  }

  #draw() {
    const { working, view } = this.session;
    const box = this.#box;
    box.hidden = !view?.advised || view.deciding === null;
    const delegated = view?.delegated; // Gazala has none, since its staff has a button of its own
    const disabled = working || view?.deciding !== view?.side || Boolean(view?.question?.dice);
    // While play goes on by itself the buttons stay as they are, or a click on one would be lost.
    const shape = String([disabled, delegated]);
    if (shape !== box.dataset.shape) {
      box.dataset.shape = shape;
      const takeBack = () => this.session.prefer(() => TAKE_BACK);
      fill(
        find(".row", HTMLElement, box),
        button("Suggest a move", "G", () => this.#suggest(), { class: "small", id: "suggest", disabled }),
        delegated
          ? button("Let me play again", "P", takeBack, { class: "small", id: "take-back" })
          : delegated === false &&
              button("Play this phase for me", "P", () => this.session.change("delegate"), {
                class: "small",
                id: "delegate",
                disabled,
              }),
      );
    }
    const card = this.#shown ? this.#card(this.#shown) : this.#thinking && html("p", { class: "note" }, "Thinking…");
    fill(find("#suggestion", HTMLElement), card);
    fill(this.map.layer("counsel"), this.#shown && this.#marks(this.#shown));
  }

  /** @param {Suggestion} suggestion */
  #card(suggestion) {
    const { reason, who, ruling } = suggestion;
    return html(
      "div",
      { class: "paper" },
      who && html("p", { class: "eyebrow" }, who),
      html("h3", {}, ruling.summary),
      html("p", { class: "why" }, reason),
      html(
        "div",
        { class: "row" },
        button("Take it", "Y", () => this.#take(suggestion), { class: "small primary", id: "take" }),
        button("No thanks", "", () => this.dismiss(), { class: "small" }),
      ),
      ruling.notes.map((note) => html("p", { class: "note" }, note)),
      ruling.odds.slice(0, 1).map((odds) => bars(odds, false)),
    );
  }

  /** @param {Suggestion} suggestion */
  #marks({ origins, targets }) {
    const { map } = this;
    /** @type {(hex: Hex, kind: string) => SVGElement} */
    const ring = (hex, kind) => svg("path", { class: kind, d: map.outline(hex, 1), "data-hex": map.entry(hex)?.name });
    return [
      ...origins.map((hex) => ring(hex, "advised-from")),
      ...targets.map((hex) => ring(hex, "advised-to")),
      ...origins.flatMap((from) => targets.map((to) => arrow(map.centre(from), map.centre(to)))),
    ];
  }
}

/** @type {(from: import("../sangar/viewport.js").Point, to: import("../sangar/viewport.js").Point) => SVGElement | null} */
function arrow(from, to) {
  const tip = Math.hypot(to.x - from.x, to.y - from.y) - ARROW_GAP / 2;
  if (tip < ARROW_GAP) return null;
  const turn = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svg("path", {
    class: "advised",
    d: `M${ARROW_GAP} -3H${tip - 16}V-10L${tip} 0 ${tip - 16} 10V3H${ARROW_GAP}Z`,
    transform: `translate(${from.x} ${from.y}) rotate(${turn})`,
  });
}
