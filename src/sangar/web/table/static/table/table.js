/** The table: it joins the session to everything that is drawn, and passes clicks to the orders or a tool. */

import { Cursor } from "../sangar/cursor.js";
import { fill, find } from "../sangar/dom.js";
import { HexMap } from "../sangar/hexmap.js";
import { floatCards } from "./cards.js";
import { Counsel } from "./counsel.js";
import { lightIn, markGaze, showDarkness } from "./darkness.js";
import { showEdges } from "./edges.js";
import { awayChoice, showBriefing, showHelp, showSettings } from "./dialogs.js";
import { markFacing } from "./facing.js";
import { FireOrderTool } from "./fire-orders.js";
import { dismissGuide, showLesson } from "./guide.js";
import { showPhase, showPrompt, showTurn, standingOrder } from "./heading.js";
import { listenForKeys } from "./keys.js";
import { Log } from "./log.js";
import { showMarkers } from "./markers.js";
import { markAim, markChoices, markPath, markPlanned } from "./marks.js";
import { Orders } from "./orders.js";
import { OverrideTool } from "./overrides.js";
import { showPanel } from "./panel.js";
import { Pieces } from "./pieces.js";
import { aimPoints, hexFacts, same, spot } from "./places.js";
import { Pointing } from "./pointing.js";
import { button, complain, dismiss } from "./popups.js";
import { preferences } from "./preferences.js";
import { offerReplay } from "./replay.js";
import { showCurtain, showResult, zoomButtons } from "./shell.js";
import { SightTool } from "./sight.js";
import { Stage } from "./stage.js";
import { markAreas, showSupport } from "./support.js";
import { showTokens } from "./tokens.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Position} Position */
/** @typedef {import("./types.js").LogLine} LogLine */
/** @typedef {import("./types.js").Location} Location */
/** @typedef {SightTool | OverrideTool | FireOrderTool} Tool */

/** From the bottom up. */
const LAYERS = [
  "dark",
  "gaze",
  "edges",
  "tokens",
  "markers",
  "shade",
  "ground",
  "choices",
  "areas",
  "arcs",
  "aim",
  "units",
  "marker-tags",
  "token-tags",
  "flags",
  "planned",
  "counsel",
  "path",
  "badges",
  "dial",
  "thread",
  "fire-orders",
  "effects",
  "cursor",
];
/** These stop at the edge of the board, as its half hexes do. */
const SHADING = ["dark", "gaze", "shade", "ground", "choices", "arcs", "areas"];
const LEGIBLE_SCALE = 0.85;

export class Table {
  /** @type {Position | null} */
  #position = null;
  /** @type {Tool | null} */
  #tool = null;
  /** @type {import("./types.js").Hex | null} */
  #hovered = null;
  #readout = find("#readout", HTMLElement);

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    const map = new HexMap(find("#map", HTMLElement), session.briefing.map);
    for (const name of LAYERS) map.layer(name);
    this.session = session;
    this.map = map;
    this.#frameMap();
    this.pieces = new Pieces(map, session);
    this.stage = new Stage(map, session);
    this.log = new Log(session, (line) => this.stage.point(line, true));
    this.orders = new Orders(session, () => this.#showOrders());
    this.counsel = new Counsel(map, session, () => this.orders.propose(null));
    this.pointing = new Pointing(map, this.orders);
    this.sight = new SightTool(map, session, (text) => this.#say(text));
    this.overrides = new OverrideTool(map, session, (text) => this.#say(text));
    this.fireOrders = new FireOrderTool(map, session, {
      units: () =>
        this.orders.units
          .filter(({ side }) => side === session.side)
          .map(({ id, label, location }) => ({ id, label, hex: location?.[0] })),
      general: () => session.view && [standingOrder(session, session.view), awayChoice(session, session.view)],
      harm: "to break or kill",
    });
    map.onHexClick(({ hex }, click) => this.#click(hex, click));
    this.cursor = new Cursor(map);
    map.onHexHover((entry, event) => {
      this.cursor.hide();
      if (event.pointerType !== "touch") this.#hover(entry?.hex ?? null);
    });
    find("#map", HTMLElement).addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch" && !this.#tool) this.pointing.glide(event);
    });
    listenForKeys(map.viewport, {
      rotate: (direction) => this.orders.loading || this.orders.rotate(direction),
      escape: () => this.#escape(),
      point: (across, down) => this.#hover(this.cursor.step(across, down, this.#cursorStart())),
      click: () => {
        const { hex } = this.cursor;
        if (hex) this.#click(hex, this.cursor.clickOn(hex));
        return hex !== null;
      },
    });
    find("#open-briefing", HTMLButtonElement).onclick = () => session.view && showBriefing(session, session.view);
    find("#open-settings", HTMLButtonElement).onclick = () => session.view && showSettings(session, session.view);
    find("#open-help", HTMLButtonElement).onclick = showHelp;
    this.#showTools();
  }

  complain = complain;
  reassure = dismiss;

  working() {
    dismiss();
    this.orders.suspend();
    this.counsel.renew();
    if (this.#hovered) this.#describe(this.#hovered);
    this.#hovered = null;
    this.pieces.fan(null);
    floatCards(this.map, null, null, []);
    if (this.session.view) this.#showPrompt(this.session.view);
  }

  /**
   * A move is shown first and its consequences after; anything else changes the counters once its dice have landed.
   *
   * @param {View} view
   * @param {LogLine[]} news
   */
  async show(view, news) {
    const { session } = this;
    const opening = this.#position === null;
    const wasOver = opening || document.body.dataset.over;
    const told = session.log.length - news.length;
    for (const [index, line] of news.entries()) {
      if (["move", "drive", "pivot"].includes(line.kind)) this.pieces.show(view, line);
      if (line.kind === "turn") showTurn(session, { ...view, phase: "rally" });
      if (line.kind === "phase") showPhase(line.text);
      this.log.show(session.log.slice(0, told + index + 1));
      await this.stage.play(line);
    }
    await session.followMap(view.terrain);
    this.#showPosition(view, session.log);
    showSupport(session, view.support);
    this.counsel.renew();
    this.#showPrompt(view);
    document.body.dataset.over = view.result ? "yes" : "";
    if (opening) await this.#open(view);
    if (view.result) dismissGuide();
    if (view.result && !wasOver) showResult(session, view.result);
  }

  /** @param {View} view */
  async rest(view) {
    this.stage.rest();
    this.#showPrompt(view);
    showLesson(view.decision?.lesson ?? null);
    this.fireOrders.show();
    await this.orders.resume();
    this.counsel.renew();
    const focus =
      view.question?.places.find(Boolean) ?? this.orders.proposal?.command.target ?? this.orders.selection[0]?.location;
    const begun = view.units.some(({ side, location }) => side === view.side && location);
    if (view.phase === "set-up" && !begun && view.decision) this.#showSetUpArea();
    else this.#reveal(view.decision?.advice?.focus ? [view.decision.advice.focus, 0] : focus);
    if (view.result) await offerReplay(this.session, (position, log, news) => this.lookBack(position, log, news));
  }

  /** @param {string} side */
  async handOver(side) {
    const secrets =
      this.session.view?.phase === "set-up" || this.session.view?.units.some(({ concealed }) => concealed);
    this.stage.clear();
    if (secrets && preferences.curtain) await showCurtain(this.session, side);
  }

  /** What depends on the map's size, which a board added in play changes. */
  #frameMap() {
    const { map } = this;
    const { width, height } = map.data;
    for (const name of SHADING) map.layer(name).style.clipPath = `path("M0 0H${width}V${height}H0Z") view-box`;
    showEdges(map, this.session.briefing.mission?.edges ?? {});
  }

  /** @param {View} view */
  async #open(view) {
    const { viewport } = this.map;
    viewport.fit();
    if (viewport.scale < LEGIBLE_SCALE) {
      const frame = find("#map", HTMLElement);
      const [width, height] = [frame.clientWidth / LEGIBLE_SCALE, frame.clientHeight / LEGIBLE_SCALE];
      const [x, y] = this.session.briefing.focus;
      const { data } = this.map;
      viewport.fit({ x: edgeOfView(x, width, data.width), y: edgeOfView(y, height, data.height), width, height });
    }
    if (view.notices.length) complain(view.notices.join(" "));
    if (!view.result && this.session.log.every(({ dice, kind }) => !dice.length && kind !== "move"))
      await showBriefing(this.session, view);
  }

  /**
   * @param {Position} position
   * @param {LogLine[]} log
   * @param {LogLine} [move]
   */
  #showPosition(position, log, move) {
    this.#position = position;
    if (this.map.data !== this.session.briefing.map) {
      this.map.update(this.session.briefing.map);
      this.#frameMap();
    }
    showDarkness(this.map, position);
    showMarkers(this.map, position.markers);
    showTokens(this.map, position);
    showTurn(this.session, position);
    this.pieces.show(position, move);
    this.log.show(log);
    this.#showOrders();
  }

  /**
   * @param {Position} position
   * @param {LogLine[]} log
   * @param {LogLine[]} news
   */
  lookBack(position, log, news) {
    this.#showPosition(position, log);
    this.stage.clear();
    for (const line of news) this.stage.play(line);
  }

  /** @param {View} view */
  #showPrompt(view) {
    showPrompt(this.session, view, () => this.stage.hurry());
    if (view.deciding !== view.side) showLesson(null);
  }

  #showOrders() {
    const { map, orders, session } = this;
    const { route, proposal, involved } = orders;
    document.body.dataset.state = session.working || orders.loading ? "working" : "ready";
    if (!this.#position) return;
    const places = session.working
      ? []
      : (session.view?.question?.places ?? []).flatMap((place) => (place ? [place] : []));
    const origins = involved.flatMap(({ location }) => (location ? [location] : []));
    this.pieces.highlight(orders.decision?.actors ?? [], orders.decision ? involved.map(({ id }) => id) : []);
    markGaze(map, orders.choices.gaze);
    markChoices(map, orders, places);
    const drive = orders.pointed ?? orders.dial?.options.find((option) => option === proposal);
    const path = drive?.course && orders.dial ? { ...drive, to: orders.dial.at, corner: null } : route;
    const start = origins.length ? spot(map, origins[0][0], involved[0].vehicle?.corner) : null;
    markPath(map, route?.commands[0].type === "place" ? null : start, path);
    markFacing(map, orders, this.#hovered);
    markAim(map, origins, aimPoints(proposal));
    markAreas(map, orders);
    markPlanned(map, orders.decision?.planned ?? []);
    // A question's form holds the dice typed so far, so it is drawn once.
    if (session.working || !session.view?.question || !document.querySelector("#question"))
      showPanel(map, orders, this.#position);
  }

  #showTools() {
    const { viewport } = this.map;
    const { free_los, overrides, online } = this.session.briefing;
    const next = () => {
      this.cursor.hide();
      this.#reveal(this.orders.next()?.location);
    };
    /** @type {(label: string, key: string, tool: Tool) => HTMLElement} */
    const toggle = (label, key, tool) =>
      button(label, key, () => this.#use(this.#tool === tool ? null : tool), {
        class: "small",
        "aria-pressed": this.#tool === tool,
      });
    fill(
      find("#tools", HTMLElement),
      this.session.side && button("Next stack", "N", next, { class: "small", id: "next" }),
      free_los && toggle("Line of sight", "L", this.sight),
      online && this.session.side && toggle("Fire orders", "W", this.fireOrders),
      overrides && toggle("Override", "O", this.overrides),
      zoomButtons(viewport, "0"),
    );
  }

  /** @param {Tool | null} tool */
  #use(tool) {
    this.#tool?.close();
    this.#tool = tool;
    this.#say("");
    find("#map", HTMLElement).classList.toggle("tool-in-hand", tool !== null);
    tool?.open(this.orders.selection[0]?.location ?? null);
    this.#showTools();
  }

  /**
   * @param {import("./types.js").Hex} hex
   * @param {MouseEvent} click
   */
  #click(hex, click) {
    if (dismiss()) return;
    const touch = click instanceof PointerEvent && click.pointerType === "touch";
    if (touch) this.#describe(hex);
    (this.#tool ?? this.pointing).click(hex, click);
    if (touch && !this.#tool && !this.session.working && same(this.orders.route?.to[0], hex))
      this.#say(`${this.#readout.textContent} · tap again to go`);
  }

  /** @param {import("./types.js").Hex | null} hex */
  #hover(hex) {
    this.#hovered = hex;
    this.#describe(hex);
    (this.#tool ?? this.pointing).hover(hex);
    if (this.#position) markFacing(this.map, this.orders, hex);
    floatCards(this.map, this.#position, this.#tool || this.orders.dial ? null : hex, this.orders.selected);
  }

  /** @param {import("./types.js").Hex | null} hex */
  #describe(hex) {
    this.pieces.fan(hex);
    const facts = hex && hexFacts(this.map, hex);
    const markers = this.#position?.markers.filter(({ location }) => same(location[0], hex)) ?? [];
    const tokens = this.#position?.tokens.filter(({ at }) => same(at[0], hex)) ?? [];
    const things = [...markers.map(({ label }) => label), ...tokens.map(({ label, title }) => title || label)];
    const lying = this.#position?.dropped.filter(({ location }) => same(location[0], hex)) ?? [];
    if (lying.length) things.push(`On the ground: ${lying.map(({ weapon }) => weapon.name).join(", ")}`);
    const drive = this.orders.choices.routes.find(({ to, course }) => course && same(to[0], hex));
    const light = hex ? lightIn(hex, this.#position?.darkness ?? null, this.orders) : [];
    const words = facts ? [facts.name, facts.terrain, ...light, ...things] : [];
    if (drive && !this.orders.dial && !this.orders.aiming) words.push(`${drive.cost} MP. ${drive.course?.text}`);
    if (!this.#tool) this.#say(words.join(" · "));
  }

  /** @param {string} text */
  #say(text) {
    this.#readout.textContent = text;
    this.#readout.hidden = !text;
  }

  #escape() {
    if (dismiss() || this.counsel.dismiss()) return;
    this.cursor.hide();
    if (this.#tool) return this.#use(null);
    if (this.orders.aiming) return this.orders.aim(null);
    if (this.orders.dial) return this.orders.turn(null);
    this.orders.inspected = null;
    this.orders.select([]);
  }

  #cursorStart() {
    const { x, y, width, height } = find("#map", HTMLElement).getBoundingClientRect();
    const middle = this.map.hexAt(x + width / 2, y + height / 2) ?? this.map.data.hexes[0];
    return this.orders.selection[0]?.location?.[0] ?? middle.hex;
  }

  #showSetUpArea() {
    const { map } = this;
    const points = this.orders.choices.routes.map(({ to }) => map.centre(to[0]));
    const mean = (/** @type {"x" | "y"} */ axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
    if (points.some(({ x, y }) => map.viewport.reveal(x, y))) map.viewport.centreOn(mean("x"), mean("y"));
  }

  /** @param {Location | null | undefined} place */
  #reveal(place) {
    if (place) this.map.viewport.reveal(this.map.centre(place[0]).x, this.map.centre(place[0]).y);
  }
}

/**
 * Where a view about a point begins, moved inward so that little of it is spent on the table beside the map.
 *
 * @param {number} middle
 * @param {number} span of the view
 * @param {number} whole of the map
 */
function edgeOfView(middle, span, whole) {
  const margin = 60;
  if (span > whole + 2 * margin) return (whole - span) / 2;
  return Math.min(Math.max(middle - span / 2, -margin), whole + margin - span);
}
