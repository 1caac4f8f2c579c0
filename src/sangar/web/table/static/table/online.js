/** An online game: the page follows the opponent, finds its way back after a lost connection, and asks for consent. */

import { fill, find, html } from "../sangar/dom.js";
import { HttpError } from "../sangar/http.js";
import { Chat } from "./chat.js";
import { button } from "./popups.js";
import { offerReplay } from "./replay.js";

/** @typedef {import("./session.js").AnySession} Session */

const LIVELY_MS = 1500;
const IDLE_MS = 6000;
const IDLE_AFTER_MS = 5 * 60_000;
const HEADINGS = ["turn", "phase"];

export class Online {
  #title = document.title;
  #notice = find("#petition", HTMLElement);
  #stirred = Date.now();
  #timer = 0;
  #asking = false;
  /** What the notice shows, so that it is not drawn again under the pointer. */
  #shape = "";

  /**
   * @param {Session} session
   * @param {import("./types.js").OnlineFacts} facts
   * @param {(position: any, log: import("./types.js").LogLine[], news: import("./types.js").LogLine[]) => void} lookBack
   */
  constructor(session, facts, lookBack) {
    this.session = session;
    this.facts = facts;
    this.lookBack = lookBack;
    this.chat = new Chat(session, facts);
    /** The length of the log when the player last looked, while a replay from there is on offer. */
    this.missed = session.side && facts.seen_lines ? facts.seen_lines : null;
    document.body.classList.add("online");
    find("#menus", HTMLElement).prepend(
      button("Replay", "", () => this.#replay(), { class: "small quiet", id: "open-replay" }),
    );
    for (const event of ["visibilitychange", "online"]) addEventListener(event, () => this.#beat());
  }

  start() {
    const { missed, session } = this;
    if (missed !== null && missed >= session.log.length) this.missed = null;
    this.show();
    return this.#beat();
  }

  /** Call whenever the view has changed. */
  show() {
    const { view, log, side } = this.session;
    const petition = view?.petition;
    const news = this.missed === null || view?.result ? [] : log.slice(this.missed);
    const count = news.filter(({ kind }) => !HEADINGS.includes(kind)).length;
    find("#open-replay", HTMLElement).hidden = Boolean(view?.result);
    if (this.#shape === (this.#shape = JSON.stringify([petition, count]))) return;
    this.#notice.hidden = !petition && !count;
    const answer = (/** @type {boolean} */ agreed) => () => this.session.answer(agreed);
    fill(
      this.#notice,
      count > 0 && [
        html("p", {}, `${count} thing${count > 1 ? "s have" : " has"} happened since you last looked.`),
        html(
          "div",
          { class: "row" },
          button("Replay them", "", () => this.#replay(), { class: "small primary", id: "replay-missed" }),
          button("Skip", "", () => this.forget(), { class: "small quiet" }),
        ),
      ],
      petition?.side === side && [
        html("p", {}, `You have asked to ${petition.words}. That waits for your opponent's consent.`),
        html("div", { class: "row" }, button("Withdraw", "", answer(false), { class: "small" })),
      ],
      petition &&
        petition.side !== side && [
          html("p", {}, html("b", {}, this.facts.players[petition.side]), ` asks to ${petition.words}.`),
          html(
            "div",
            { class: "row" },
            button("Agree", "", answer(true), { class: "small primary" }),
            button("Refuse", "", answer(false), { class: "small" }),
          ),
        ],
    );
  }

  /** The replay of what was missed is no longer wanted. */
  forget() {
    this.missed = null;
    this.show();
  }

  #replay() {
    const from = this.missed;
    if (this.session.working) return;
    this.forget();
    this.session.pause(
      () => new Promise((leave, fail) => offerReplay(this.session, this.lookBack, { from, leave }).catch(fail)),
    );
  }

  /** A page that nobody is looking at fetches nothing, so that what happens still counts as unseen. */
  async #beat() {
    if (this.#asking) return;
    const { session } = this;
    clearTimeout(this.#timer);
    this.#asking = true;
    try {
      const { revision, awaited, messages } = await session.ask("pulse");
      this.chat.report("");
      document.title = `${awaited ? "Your turn · " : ""}${this.#title}`;
      if (revision !== session.view?.revision || messages !== this.chat.length) this.#stirred = Date.now();
      if (!document.hidden) {
        if (revision !== session.view?.revision && !session.working) session.catchUp();
        if (messages > this.chat.length) await this.chat.fetch();
      }
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      const lasting = { 401: "You are signed out. Reload the page.", 404: "This game has been deleted." }[error.status];
      this.chat.report(lasting ?? "The connection is lost. The game will catch up when it is back.");
    } finally {
      this.#asking = false;
      const idle = document.hidden || Date.now() - this.#stirred > IDLE_AFTER_MS;
      this.#timer = setTimeout(() => this.#beat(), idle ? IDLE_MS : LIVELY_MS);
    }
  }
}
