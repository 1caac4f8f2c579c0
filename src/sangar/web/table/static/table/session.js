/** The conversation with the server: one change at a time, then whatever follows by itself. */

import { find } from "../sangar/dom.js";
import { get, HttpError, post } from "../sangar/http.js";
import { Online } from "./online.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").LogLine} LogLine */
/** @typedef {Partial<Pick<View, "standing_order" | "every_phase" | "stops" | "away">>} Wishes */
/** @typedef {import("./types.js").Progress} Progress */
/** @typedef {import("./types.js").Seating} Seating */
/** @typedef {Omit<Session<Progress, Seating>, "start">} AnySession */
/**
 * @template V
 * @typedef {object} Listener
 * @property {() => void} working play has left the player's hands
 * @property {(view: V, news: LogLine[]) => Promise<void>} show
 * @property {(view: V) => Promise<void>} rest the player may act
 * @property {(position: any, log: LogLine[], news: LogLine[]) => void} lookBack shows a moment of the past
 * @property {(side: string) => Promise<void>} handOver in hot-seat play, before another side's view is fetched
 * @property {(message: string) => void} complain
 * @property {() => unknown} reassure what was complained of is over
 */

const RETRY_MS = 1500;
/** Lines of the log. More than this are offered as a replay. */
const MOST_SHOWN_AS_NEWS = 60;

/**
 * Open the game that the page names.
 *
 * @param {(session: Session<any, any>) => Listener<any>} lay makes its table
 */
export async function openGame(lay) {
  const id = find("#heading", HTMLElement).dataset.game ?? "";
  try {
    const session = new Session(id, await get(`/api/games/${id}`));
    await session.start(lay(session));
  } catch (error) {
    if (!(error instanceof HttpError)) throw error;
    find("#prompt", HTMLElement).textContent = `This game cannot be opened: ${error.message}`;
  }
}

/**
 * @template {Progress} [V=View]
 * @template {Seating} [B=import("./types.js").Briefing]
 */
export class Session {
  /** @type {V | null} */
  view = null;
  /** @type {LogLine[]} */
  log = [];
  working = false;
  /** @type {Listener<V> | null} */
  #listener = null;
  /** @type {(() => Promise<void>)[]} */
  #waiting = [];
  #terrain = "";
  /** @type {Online | null} */
  #online = null;

  /**
   * @param {string} id
   * @param {B} briefing
   */
  constructor(id, briefing) {
    this.id = id;
    this.briefing = briefing;
    this.side = briefing.first;
  }

  /** @param {Listener<V>} listener */
  async start(listener) {
    const { online } = this.briefing;
    this.#listener = listener;
    this.#online = online && new Online(this, online, (...moment) => listener.lookBack(...moment));
    await this.#run(() => this.#load());
    await this.#online?.start();
  }

  /**
   * @param {string | null} id
   * @returns {B["sides"][number] | undefined}
   */
  sideNamed(id) {
    return this.briefing.sides.find((side) => side.id === id);
  }

  /** Whether this side is being taught, and so is shown no more than it needs. */
  get pupil() {
    return this.briefing.pupil === this.side;
  }

  /**
   * A question that changes nothing.
   *
   * @param {string} route
   * @param {object} [body]
   */
  ask(route, body) {
    return body ? post(this.#url(route), body) : get(this.#url(route));
  }

  /** @param {string} terrain the key of the map that a position is on, which goes into the briefing */
  async followMap(terrain) {
    this.#terrain = terrain;
    if (terrain === this.briefing.map.key) return;
    const map = await get(`/api/games/${this.id}/map?terrain=${terrain}`);
    if (terrain === this.#terrain) this.briefing.map = map;
  }

  /** @param {import("./types.js").Command[]} commands */
  send(commands) {
    return this.change("commands", { commands });
  }

  /**
   * Ignored while another change is under way, since it was decided on a position that has passed.
   *
   * @param {string} route
   * @param {object} [body]
   */
  async change(route, body = {}) {
    if (this.working) return;
    this.#online?.forget();
    await this.#run(() => this.#post(route, body));
  }

  /**
   * A change that holds whatever the position is.
   *
   * @param {string} route
   * @param {object} [body]
   * @returns {Promise<boolean>} whether it was made
   */
  async tell(route, body = {}) {
    try {
      await this.ask(route, body);
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      this.#listener?.complain(error.message);
      return false;
    }
    await this.catchUp();
    return true;
  }

  /** Fetch and show what has happened without this page. */
  catchUp() {
    return this.#inTurn(() => this.#catchUp());
  }

  /** @param {boolean} agreed to the request that is on the screen, and to no other */
  answer(agreed) {
    const shown = JSON.stringify(this.view?.petition);
    return this.#inTurn(async () => {
      if (shown === JSON.stringify(this.view?.petition)) await this.#post("consent", { agreed });
    });
  }

  /** @param {() => Promise<unknown>} interlude during which the table is not the player's, and shows what it likes */
  pause(interlude) {
    return this.#inTurn(async () => {
      await interlude();
      if (this.view) await this.#listener?.show(this.view, []);
    });
  }

  /** @param {() => Promise<void>} work */
  async #inTurn(work) {
    if (this.working) this.#waiting.push(work);
    else await this.#run(work);
  }

  /** @param {(view: V) => Wishes} changes which may be made while the computer plays, and then wait their turn */
  prefer(changes) {
    const post = async () => {
      if (!this.view) return;
      const { standing_order, every_phase, stops, away } = this.view;
      try {
        await this.#post("preferences", { standing_order, every_phase, stops, away, ...changes(this.view) });
      } catch (error) {
        if (error instanceof HttpError && error.status === 409) this.#waiting.push(post);
        throw error;
      }
    };
    this.#inTurn(post);
  }

  /**
   * @param {string} phase
   * @param {boolean} wanted
   */
  stopIn(phase, wanted) {
    this.prefer(({ stops = [] }) => ({
      stops: [...stops.filter((other) => other !== phase), ...(wanted ? [phase] : [])],
    }));
  }

  /** @param {() => Promise<void>} first */
  async #run(first) {
    this.working = true;
    this.#listener?.working();
    /** @type {(() => Promise<void>) | null} */
    let next = first;
    while (next) {
      try {
        await next();
        next = this.#following();
      } catch (error) {
        if (!(error instanceof HttpError)) throw error;
        next = await this.#recovery(error);
      }
    }
    this.working = false;
    this.#online?.show();
    if (this.view) await this.#listener?.rest(this.view);
  }

  #following() {
    const waiting = this.#waiting.shift();
    if (waiting) return waiting;
    if (this.view?.busy) return () => this.#post("advance", {});
    const deciding = this.view?.deciding;
    if (!deciding || deciding === this.side || this.#online) return null;
    return async () => {
      await this.#listener?.handOver(deciding);
      this.side = deciding;
      await this.#load();
    };
  }

  /** @param {HttpError} error */
  async #recovery(error) {
    const reload = () => (this.#online && this.view ? this.#catchUp() : this.#load());
    if (error.status === 409) return reload;
    this.#listener?.complain(error.message);
    if (error.status !== 0) return null;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    return async () => {
      await reload();
      this.#listener?.reassure();
    };
  }

  async #load() {
    const view = await get(this.#url(""));
    this.view = view;
    this.log = view.log;
    await this.#listener?.show(view, []);
  }

  async #catchUp() {
    const known = this.log.length;
    /** @type {V} */
    const view = await get(`${this.#url("")}?log_from=${known}`);
    if (view.rewinds !== this.view?.rewinds || view.log_from !== known) return this.#load();
    const many = view.log.length > MOST_SHOWN_AS_NEWS;
    if (many && this.#online) this.#online.missed ??= known;
    this.view = view;
    this.log = [...this.log, ...view.log];
    await this.#listener?.show(view, many ? [] : view.log);
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  async #post(route, body) {
    const known = this.log.length;
    /** @type {V} */
    const view = await post(this.#url(route), { ...body, revision: this.view?.revision, log_from: known });
    const grown = view.log_from === known && route !== "undo" && route !== "rewind";
    this.view = view;
    this.log = [...this.log.slice(0, view.log_from), ...view.log];
    await this.#listener?.show(view, grown ? view.log : []);
  }

  /** @param {string} route */
  #url(route) {
    const seat = this.side ? `sides/${encodeURIComponent(this.side)}` : "public";
    return `/api/games/${this.id}/${seat}${route && "/"}${route}`;
  }
}
