/** Gazala's table: it joins the session to everything that is drawn, and passes clicks to the hand or the override tool. */

import { Cursor } from "../sangar/cursor.js";
import { fill, find } from "../sangar/dom.js";
import { HexMap } from "../sangar/hexmap.js";
import { Counsel } from "../table/counsel.js";
import { FireOrderTool } from "../table/fire-orders.js";
import { dismissGuide, showLesson } from "../table/guide.js";
import { listenForKeys } from "../table/keys.js";
import { Log } from "../table/log.js";
import { button, complain, dismiss } from "../table/popups.js";
import { preferences } from "../table/preferences.js";
import { offerReplay } from "../table/replay.js";
import { showCurtain, showResult, zoomButtons } from "../table/shell.js";
import { Stage } from "../table/stage.js";
import { showBriefing, showHelp, showSettings, standingOrder } from "./dialogs.js";
import { centre, hexOf, numberOf } from "./grid.js";
import { Hand } from "./hand.js";
import { showDay, showPrompt } from "./heading.js";
import { Layers } from "./layers.js";
import { markChoices, markGround, markNames, markProposal } from "./marks.js";
import { OverrideTool } from "./overrides.js";
import { showPanel } from "./panel.js";
import { Pieces } from "./pieces.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Position} Position */
/** @typedef {import("../table/types.js").LogLine} LogLine */

/** From the bottom up. */
const LAYERS =
  "supply zones choices works ranges names arrows units thrusts flags strays supply-tags counsel badges fire-orders effects cursor".split(
    " ",
  );
/** Milliseconds at normal pace. */
const PAUSES = {
  move: 380,
  fire: 1000,
  strike: 1100,
  assault: 600,
  morale: 500,
  order: 350,
  place: 1300,
  box: 1600,
  steady: 0,
  supply: 0,
  replace: 0,
  recovery: 0,
  declare: 0,
  air: 0,
};
const UNANNOUNCED = ["phase", "move", "steady", "supply", "replace", "recovery", "declare", "air", "result"];
const SLIDES = ["move", "retreat"];

export class Table {
  /** @type {Position | null} */
  #position = null;
  /** @type {"" | "override" | "fire-orders"} */
  #tool = "";
  #readout = find("#readout", HTMLElement);
  /** @type {import("./types.js").Choices | null} Those that are on the map. */
  #marked = null;

  /** @param {import("./types.js").Session} session */
  constructor(session) {
    const { briefing } = session;
    const map = new HexMap(find("#map", HTMLElement), briefing.map);
    for (const name of LAYERS) map.layer(name);
    markNames(map, briefing.places);
    this.session = session;
    this.map = map;
    this.pieces = new Pieces(map, briefing);
    this.stage = new Stage(map, session, { pauses: PAUSES, unannounced: UNANNOUNCED, sides: briefing.die });
    this.log = new Log(session, (line) => this.stage.point(staged(line), true));
    this.hand = new Hand(session, () => this.#showHand());
    this.counsel = new Counsel(map, session, () => this.hand.take());
    this.layers = new Layers(map, this.hand);
    this.overrides = new OverrideTool(session, (text) => this.#say(text));
    this.fireOrders = new FireOrderTool(map, session, {
      units: () =>
        (session.view?.stacks ?? [])
          .filter(({ side }) => side === session.side)
          .flatMap(({ hex, units }) => units.map(({ id, name }) => ({ id, label: name, hex: hexOf(hex) }))),
      general: () => session.view && standingOrder(session, session.view),
      harm: "of a hit",
    });
    this.cursor = new Cursor(map);
    map.onHexClick(({ hex }, click) => this.#click(numberOf(hex), click));
    map.onHexHover((entry, event) => {
      this.cursor.hide();
      if (event.pointerType !== "touch") this.#hover(entry ? numberOf(entry.hex) : 0);
    });
    listenForKeys(map.viewport, {
      rotate: () => {},
      escape: () =>
        dismiss() || this.counsel.dismiss() || (this.cursor.hide(), this.#tool ? this.#use("") : this.hand.release()),
      point: (across, down) => this.#hover(numberOf(this.cursor.step(across, down, hexOf(this.#ownHex())))),
      click: () => {
        const { hex } = this.cursor;
        if (hex) this.#click(numberOf(hex), this.cursor.clickOn(hex));
        return hex !== null;
      },
    });
    find("#open-briefing", HTMLButtonElement).onclick = () => session.view && showBriefing(session, session.view);
    find("#open-settings", HTMLButtonElement).onclick = () => session.view && showSettings(session, session.view);
    find("#open-help", HTMLButtonElement).onclick = showHelp;
    this.#use("");
  }

  complain = complain;
  reassure = dismiss;

  working() {
    dismiss();
    this.hand.take();
    this.counsel.renew();
    this.pieces.describe(0);
    if (this.session.view) this.#showPrompt(this.session.view);
  }

  /**
   * @param {View} view
   * @param {LogLine[]} news
   */
  async show(view, news) {
    const { session, stage } = this;
    const opening = this.#position === null;
    const wasOver = opening || document.body.dataset.over;
    const told = session.log.length - news.length;
    for (const [index, line] of stage.leisurely ? news.entries() : []) {
      if (SLIDES.includes(line.kind)) this.pieces.slide(line, view.stacks);
      this.log.show(session.log.slice(0, told + index + 1));
      await stage.play(staged(line));
    }
    this.#showPosition(view, session.log);
    this.#showPrompt(view);
    document.body.dataset.over = view.result ? "yes" : "";
    if (opening) await this.#open(view);
    if (view.result) dismissGuide();
    if (view.result && !wasOver) showResult(session, view.result);
  }

  /** @param {View} view */
  async rest(view) {
    const { hand } = this;
    this.stage.rest();
    this.#showPrompt(view);
    if (view.day > 1) dismissGuide();
    showLesson(view.decision?.lesson ?? null);
    this.fireOrders.show();
    await hand.take();
    this.counsel.renew();
    const place = view.question?.places.find(Boolean);
    const targets = hand.choices.targets.map(({ hex }) => hex);
    if (place) this.#reveal(numberOf(place[0]));
    else if (targets.length && !targets.some((hex) => this.#onScreen(hex))) this.#reveal(targets[0]);
    if (view.result) await offerReplay(this.session, (position, log, news) => this.lookBack(position, log, news));
  }

  /** @param {string} side */
  async handOver(side) {
    this.stage.clear();
    if (this.session.briefing.fog && preferences.curtain) await showCurtain(this.session, side);
  }

  /** @param {View} view */
  async #open(view) {
    this.map.viewport.fit(this.session.briefing.focus);
    if (view.notices.length) complain(view.notices.join(" "));
    const begun = this.session.log.some(({ kind, side }) => side === view.side && ["order", "declare"].includes(kind));
    if (!view.result && !begun && view.day === 1) await showBriefing(this.session, view);
  }

  /**
   * @param {Position} position
   * @param {LogLine[]} log
   */
  #showPosition(position, log) {
    this.#position = position;
    showDay(this.session, position);
    markGround(this.map, position);
    this.pieces.show(position.stacks);
    this.log.show(log);
    this.#showHand();
  }

  /**
   * @param {Position} position
   * @param {LogLine[]} log
   * @param {LogLine[]} news
   */
  lookBack(position, log, news) {
    this.#showPosition(position, log);
    this.stage.clear();
    for (const line of news) this.stage.play(staged(line));
  }

  /** @param {View} view */
  #showPrompt(view) {
    showPrompt(this.session, view, () => this.stage.hurry());
    if (this.session.working) showLesson(null);
  }

  #showHand() {
    const { map, hand, session } = this;
    document.body.dataset.state = session.working || hand.loading ? "working" : "ready";
    if (!this.#position) return;
    const { decision, choices } = hand;
    const row = decision?.formations.find(({ id, refusal }) => id === hand.formation && !refusal);
    // While orders are given nearly every stack could take one, so none is picked out.
    this.pieces.highlight(
      !decision || ["orders", "logistics"].includes(decision.step) ? [] : decision.actors,
      hand.holds,
    );
    if (choices !== this.#marked) {
      markChoices(map, choices, (!hand.loading && decision?.lesson && row?.plan?.hex) || 0);
      this.#marked = choices;
      this.layers.show();
    }
    markProposal(map, hand.proposal?.ruling.areas);
    showPanel(map, hand, this.#position, (hex) => this.#reveal(hex));
  }

  /** @param {"" | "override" | "fire-orders"} tool */
  #use(tool) {
    const { briefing, side } = this.session;
    this.#tool = tool;
    this.#say("");
    if (tool === "override") this.overrides.open();
    if (tool === "fire-orders") this.fireOrders.open();
    else this.fireOrders.close();
    find("#map", HTMLElement).classList.toggle("tool-in-hand", tool !== "");
    /** @type {(label: string, key: string, name: "override" | "fire-orders") => HTMLElement} */
    const toggle = (label, key, name) =>
      button(label, key, () => this.#use(tool === name ? "" : name), { class: "small", "aria-pressed": tool === name });
    fill(
      find("#tools", HTMLElement),
      side && button("Next", "N", () => this.#reveal(this.hand.next()), { class: "small", id: "next" }),
      side && this.layers.buttons(),
      side && briefing.online && toggle("Fire orders", "W", "fire-orders"),
      briefing.overrides && toggle("Override", "O", "override"),
      zoomButtons(this.map.viewport, "home"),
    );
  }

  /**
   * @param {number} hex
   * @param {MouseEvent} click
   */
  #click(hex, click) {
    if (dismiss() || this.session.working) return;
    this.pieces.describe(0);
    if (this.#tool === "fire-orders") return this.fireOrders.click(hexOf(hex), click);
    (this.#tool ? this.overrides : this.hand).click(hex, click);
  }

  /** @param {number} hex 0 for none */
  #hover(hex) {
    this.pieces.describe(hex);
    if (this.#tool === "override") return;
    const own = this.#position?.stacks.find((stack) => stack.hex === hex && stack.side === this.session.side);
    this.layers.point(own?.units[0].formation ?? "");
    const entry = this.session.briefing.map.hexes.find((each) => numberOf(each.hex) === hex);
    const { works, wrecks = [] } = this.#position ?? {};
    const wrecked = wrecks.find(([place]) => place === hex);
    const things = [works?.boxes.includes(hex) && "a box, ringed with mines", wrecked && `${wrecked[1]} SP of wrecks`];
    this.#say(entry ? [entry.name, entry.terrain, ...things].filter(Boolean).join(" · ") : "");
    if (!this.#tool) this.hand.hover(hex);
  }

  /** @param {string} text */
  #say(text) {
    this.#readout.textContent = text;
    this.#readout.hidden = !text;
  }

  #ownHex() {
    const own = this.#position?.stacks.find(({ side }) => side === this.session.side);
    return this.hand.hexes[0] ?? own?.hex ?? numberOf(this.map.data.hexes[0].hex);
  }

  /** @param {number} hex */
  #onScreen(hex) {
    const { x, y } = this.map.viewport.toClient(centre(this.map, hex).x, centre(this.map, hex).y);
    const { left, right, top, bottom } = find("#map", HTMLElement).getBoundingClientRect();
    return x > left && x < right && y > top && y < bottom;
  }

  /** @param {number} hex */
  #reveal(hex) {
    if (hex) this.map.viewport.reveal(centre(this.map, hex).x, centre(this.map, hex).y);
  }
}

/** @param {LogLine} line which, if it is a retreat, the stage is to show as a move and not as a shot */
function staged(line) {
  return line.kind === "retreat" ? { ...line, origins: [] } : line;
}
