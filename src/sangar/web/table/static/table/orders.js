/** What the player is putting together: a selection, a manner of moving, and a command to confirm. */

import { HttpError } from "../sangar/http.js";
import { partyOf } from "./parties.js";
import { aimPoints, grouped, same } from "./places.js";
import { complain } from "./popups.js";
import { reason } from "./rulings.js";

/** @typedef {import("./types.js").Unit} Unit */
/** @typedef {import("./types.js").Proposal} Proposal */
/** @typedef {import("./types.js").Dial} Dial */
/** @typedef {import("./types.js").Facing} Facing */
/** @typedef {[mode: string, label: string, key: string, hint?: string]} Mode */

/** @type {import("./types.js").Choices} */
const NOTHING = {
  routes: [],
  rushes: [],
  shots: [],
  ways: [],
  aspects: [],
  dials: [],
  actions: [],
  manners: [],
  barred: [],
  gaze: null,
  notes: [],
};
/** @type {Mode[]} */
const UNDER_WAY = [
  ["normal", "Move", "M"],
  ["double-time", "Double Time", "D"],
  ["cover", "Keep to cover", "C"],
  ["bypass", "Bypass", "B"],
];
/** @type {Record<string, Mode[]>} */
const MODES = {
  movement: [UNDER_WAY[0], ["assault", "Assault Move", "A"], ...UNDER_WAY.slice(1)],
  moving: UNDER_WAY,
  rout: [
    ["normal", "Rout", "M"],
    ["crawl", "Low Crawl", "C"],
  ],
};
/** The keys of a vehicle's manners. */
const DRIVING_KEYS = /** @type {Record<string, string>} */ ({
  motion: "K",
  face: "A",
  inside: "C",
  reverse: "B",
  overrun: "X",
});
/** The steps of vehicles, by those of Infantry that the page treats alike. */
const ALIKE = /** @type {Record<string, string>} */ ({
  driving: "moving",
  reaction: "fire-window",
  exchange: "declarations",
});
const AT_CLOSE_QUARTERS = ["reaction-fire", "last-shot"];
const LASTING = ["double-time", "cover"];
const ON_FOOT_ONLY = ["assault", "double-time"];
/** Steps in which the units to act are so few that the first is selected unasked. */
const SELECTED_UNASKED = ["moving", "routing", "rally", "rout", "withdrawals", "declarations", "starshells"];

/** @param {import("./types.js").Weapon} weapon */
const isGun = ({ facing }) => facing !== null;
/** @param {Unit} unit */
const hidden = ({ markers }) => markers?.includes("hidden") ?? false;

export class Orders {
  /** @type {string[]} */
  selected = [];
  mode = "normal";
  choices = NOTHING;
  /** @type {Proposal | null} */
  proposal = null;
  /** @type {import("./types.js").Route | null} the one pointed at */
  route = null;
  /** @type {import("./types.js").Hex | null} the hex whose counters the panel describes */
  inspected = null;
  /** @type {string | null} the heading of the commands for which a place is being picked */
  aiming = null;
  /** Whether the player has opened the list of minor commands. */
  unfolded = false;
  /** @type {Dial | null} the facings among which the player is choosing */
  dial = null;
  /** @type {Facing | null} the one pointed at */
  pointed = null;
  /** Whether the last command of the set-up turned a selected unit, which then stays selected. */
  #adjusting = false;
  /** The unit that it turned, if any. */
  #turned = "";
  /** @type {Dial | null} of the vehicle or Gun that was set up last, while the next is being placed */
  #placed = null;
  /** @type {{to: import("./types.js").Location, mode: string, facing: number, stops: boolean} | null} of the drive that was ordered last */
  #heading = null;
  /** The manner of the drive that is being planned. */
  #manner = "normal";
  loading = false;
  #asked = 0;
  #step = "";
  /** @type {import("./types.js").Location | null} of the last shot, for a weapon that may fire again */
  #target = null;

  /**
   * @param {import("./session.js").Session} session
   * @param {() => void} changed
   */
  constructor(session, changed) {
    this.session = session;
    this.changed = changed;
  }

  get decision() {
    return this.session.working ? null : (this.session.view?.decision ?? null);
  }

  get step() {
    const step = this.decision?.step ?? "";
    return ALIKE[step] ?? step;
  }

  /**
   * In the set-up, and when the game asks for a facing, the arrows are there unasked.
   *
   * @returns {Dial | null}
   */
  get shownDial() {
    const { working, view } = this.session;
    const [asked, [unit]] = [working ? [] : (view?.question?.facings ?? []), this.selection];
    if (asked.length && unit?.location) {
      const ruling = { legal: true, summary: "", rule: "", figures: [], odds: [], notes: [] };
      const options = asked.map((facing, option) => {
        const command = { type: "choose", option };
        return { facing, cost: "", command, commands: [command], minor: false, aimed: null, ruling };
      });
      return (this.dial ??= { unit: "", part: "gun", at: unit.location, options });
    }
    const idle = this.step === "set-up" && !this.aiming ? (this.choices.dials[0] ?? this.#placed) : null;
    return this.dial ?? idle;
  }

  /** Whether any click on the map means a direction. */
  get turning() {
    return this.dial !== null && this.dial.part !== "arrival";
  }

  get units() {
    return this.session.view?.units ?? [];
  }

  get selection() {
    return this.units.filter(({ id }) => this.selected.includes(id));
  }

  get modes() {
    const driving = this.selection.some(({ vehicle, aboard }) => vehicle || aboard);
    const further = this.choices.manners.map(
      ({ mode, label, hint }) => /** @type {Mode} */ ([mode, label, (driving && DRIVING_KEYS[mode]) || "", hint]),
    );
    if (driving) return further.length ? [/** @type {Mode} */ (["normal", "Drive", "M"]), ...further] : [];
    const pushing =
      this.step in MODES && this.step !== "rout" && this.selection.some(({ weapons }) => weapons.some(isGun));
    if (pushing) return [/** @type {Mode} */ (["normal", "Push the Gun", "M"]), UNDER_WAY[1], ...further];
    const usual = MODES[this.step] ?? (further.length ? [UNDER_WAY[0]] : []);
    const riding = this.selection.some(({ mounted }) => mounted);
    const barred = [...(riding ? ON_FOOT_ONLY : []), ...this.choices.barred.filter((mode) => mode !== this.mode)];
    return [...usual.filter(([mode]) => !barred.includes(mode)), ...further];
  }

  /** The commands among which a click on the map chooses, while aiming. */
  get aims() {
    return this.choices.actions.filter(({ aimed }) => aimed?.heading === this.aiming);
  }

  /** The selection, and whoever else the proposal takes along, as a wave does. */
  get involved() {
    const others = this.proposal?.command.units ?? [];
    return this.units.filter(({ id }) => this.selected.includes(id) || others.includes(id));
  }

  /** @param {Unit} unit */
  able = (unit) => this.decision?.actors.includes(unit.id) ?? false;

  /** Put the choices away while the server works. */
  suspend() {
    this.#asked += 1;
    [this.choices, this.proposal, this.route, this.loading] = [NOTHING, null, null, false];
    [this.dial, this.pointed, this.#placed] = [null, null, null];
    this.changed();
  }

  /** Make the likeliest selection for a new decision. */
  async resume() {
    const { decision } = this;
    if (!decision) return this.changed(); // the selection outlasts a roll of the player's own dice
    const { step } = this;
    const able = this.units.filter(this.able);
    const kept = step === this.#step || step === "moving" ? able.filter(({ id }) => this.selected.includes(id)) : [];
    const target = step === this.#step ? this.#target : null;
    // A manner of moving is chosen for one move, and a bypass for one hex.
    if (step !== "moving" || !LASTING.includes(this.mode)) this.mode = "normal";
    const heading = this.#heading;
    if (step === "moving" && heading && !able.some(({ location }) => same(location, heading.to)))
      this.mode = heading.mode;
    [this.#step, this.#target] = [step, null];
    if (step !== "fire-window") this.#heading = null; // at one screen, it outlasts the other player's shots
    if (decision.suggestion) {
      const {
        weapon,
        unit,
        crew,
        leader,
        attackers,
        firers = attackers ?? [weapon, unit, crew, leader],
      } = decision.suggestion.command;
      const firing = this.units.filter(({ id, weapons }) =>
        [id, ...weapons.map((each) => each.id)].some((each) => firers.includes(each)),
      );
      await this.select(firing, decision.suggestion);
    } else if (step === "set-up") {
      const fortifying = this.aiming || (decision.general?.due && !this.selected.length);
      const waiting = [...kept, ...able].filter((unit) => !unit.location && !unit.aboard);
      const parked = kept.find(({ location, vehicle, weapons }) => location && (vehicle || weapons.some(isGun)));
      const adjusted = this.#adjusting ? able.filter(({ id }) => this.selected.includes(id)) : [];
      await this.select(adjusted.length ? adjusted : fortifying ? [] : waiting.slice(0, 1));
      const turnable = parked ?? able.find(({ id }) => id === this.#turned);
      this.#turned = "";
      if (turnable && !adjusted.length) await this.#offerDial(turnable);
    } else if (step === "fire-window" && !kept.length && this.session.briefing.free_los) {
      await this.select(this.stackOf(able[0])); // only a Snap Shot or a hidden unit is left to offer
    } else if (kept.length || !(SELECTED_UNASKED.includes(step) || !decision.done.ruling.legal)) {
      await this.select(kept, null, target);
    } else {
      await this.select(this.stackOf(able.find((unit) => unit.broken) ?? able[0]));
    }
    if (step === "moving" && heading) await this.#driveOn(heading);
  }

  /**
   * Offer the rest of a drive that enemy fire has cut short.
   *
   * @param {{to: import("./types.js").Location, facing: number, stops: boolean}} heading
   */
  async #driveOn({ to, facing, stops }) {
    const arrived = this.selection.some(({ location }) => same(location, to));
    const route = this.choices.routes.find((each) => same(each.to, to));
    if (route && !arrived) return this.plan(route, facing);
    const stop = this.choices.actions.find(({ command }) => command.do === "stop");
    return arrived && stop && stops ? this.propose(stop) : undefined;
  }

  /** @param {Unit} unit */
  async #offerDial({ id }) {
    const dials = await this.#ask("dials", { units: [id] });
    if (dials) this.#placed = dials[0] ?? null;
    this.changed();
  }

  /**
   * The units to select together with one.
   *
   * @param {Unit | undefined} unit
   */
  stackOf(unit) {
    if (!unit?.location) return unit ? [unit] : [];
    const there = this.units.filter((other) => other.side === unit.side && same(other.location, unit.location));
    const friends = partyOf(unit, there, this.step, this.able);
    const able = friends.filter(this.able);
    if (this.decision?.step === "rout" && able.length) return [able.find(({ broken }) => broken) ?? able[0]];
    const shown = friends.filter((each) => !hidden(each));
    return able.length ? able : shown.length ? shown : friends;
  }

  /**
   * @param {Unit[]} units
   * @param {Proposal | null} [proposal]
   * @param {import("./types.js").Location | null} [target] at which to stay aimed
   */
  async select(units, proposal = null, target = this.proposal?.command.target) {
    if (this.decision?.advice) units = [];
    if (this.step !== "moving" && !units.some(({ id }) => this.selected.includes(id))) this.mode = "normal";
    this.selected = units.map(({ id }) => id);
    if (units.length) this.inspected = null;
    [this.choices, this.proposal, this.route] = [NOTHING, proposal, null];
    [this.dial, this.pointed, this.#placed, this.#adjusting] = [null, null, null, false];
    const wanted = this.decision && (units.length || this.decision.general);
    // Laying one fortification after another, the player stays with the same kind.
    if (units.length || !wanted) this.aiming = null;
    const choices = wanted ? await this.#ask("choices", { units: this.selected, mode: this.mode }) : null;
    if (choices) {
      // With a manner of driving picked, a click on the enemy means nothing else.
      this.choices = this.mode === "normal" ? choices : { ...choices, shots: [], ways: [] };
      const { shots, actions } = this.choices;
      const { step } = this;
      const close = actions.find(({ command }) => AT_CLOSE_QUARTERS.includes(command.type));
      const lone = step === "fire-window" ? (close ?? shots[0] ?? actions.find(({ minor }) => !minor)) : null;
      const again = shots.find(({ command, desperate }) => same(command.target, target) && !desperate);
      const onMap = shots.length > 0 || (this.choices.routes.length > 0 && step !== "declarations");
      const likeliest = onMap || step === "set-up" ? null : actions.find(({ minor, aimed }) => !minor && !aimed);
      this.proposal = proposal ?? again ?? lone ?? likeliest ?? null;
      if (!this.aims.length) this.aiming = null;
      if (this.decision?.advice) this.#lead();
    }
    this.changed();
  }

  /** Where the table leads the player, a lone choice is taken up for him, and of several none is. */
  #lead() {
    const [first, ...others] = grouped(this.choices.actions, ({ aimed, ruling }) => aimed?.heading ?? ruling.summary);
    const lone = first && !others.length ? first[0] : null;
    [this.aiming, this.proposal] = [lone?.aimed?.heading ?? null, lone?.aimed ? null : lone];
  }

  /** @param {Unit} unit */
  toggle(unit) {
    const bound = unit.party && this.step !== "set-up" && !this.step.includes("fire");
    const party = bound ? this.units.filter((other) => other.party === unit.party && this.able(other)) : [];
    const joining = [unit, ...party.filter((other) => other !== unit)];
    if (unit.party && !unit.location && !this.selected.includes(unit.id)) return this.select(joining);
    // No order but fire is for a vehicle and men together.
    const mixable = (/** @type {Unit} */ other) =>
      this.step.includes("fire") || (Boolean(other.vehicle) === Boolean(unit.vehicle) && other.aboard === unit.aboard);
    const others = this.selection
      .filter((other) => other !== unit && mixable(other))
      .filter((other) => Boolean(other.location) === Boolean(unit.location) && hidden(other) === hidden(unit));
    return this.select(this.selected.includes(unit.id) ? others : [...new Set([...others, ...joining])]);
  }

  /** @param {string} mode */
  setMode(mode) {
    [this.mode, this.aiming] = [mode, null];
    return this.select(this.selection);
  }

  /** @param {string | null} heading */
  aim(heading) {
    const target = this.proposal?.command.target;
    this.aiming = heading;
    // From one kind of fire to another, and back, the target stays the same.
    const all = heading ? this.aims : this.choices.shots;
    const fitting = all.filter((each) => aimPoints(each).some((place) => same(place, target)));
    this.propose(fitting.length === 1 ? fitting[0] : heading && all.length === 1 ? all[0] : null);
  }

  /** Select the next stack that has something to do. */
  next() {
    const able = this.units.filter(this.able);
    const leaders = able.filter((unit) => this.stackOf(unit)[0] === unit);
    const following = leaders[(leaders.findIndex(({ id }) => this.selected.includes(id)) + 1) % leaders.length];
    this.select(this.stackOf(following));
    return following;
  }

  /** @param {Proposal | null} proposal */
  propose(proposal) {
    if (!this.dial?.options.some((option) => option === proposal)) this.dial = null;
    [this.proposal, this.pointed] = [proposal, null];
    this.changed();
  }

  /** @param {Dial | null} dial */
  turn(dial) {
    [this.dial, this.proposal, this.pointed, this.route, this.aiming] = [dial, null, null, null, null];
    this.changed();
  }

  /**
   * Show a vehicle's drive, to be confirmed with one facing or another.
   *
   * @param {import("./types.js").Route} route
   * @param {number} [facing]
   */
  async plan({ to, mode = "normal" }, facing) {
    /** @type {Dial | null} */
    const dial = await this.#ask("arrivals", { units: this.selected, mode, place: to });
    const option = dial?.options.find((each) => each.facing === facing) ?? dial?.options[0] ?? null;
    if (dial) [this.dial, this.proposal, this.pointed, this.route, this.#manner] = [dial, option, null, null, mode];
    this.changed();
  }

  /** @param {1 | -1} direction in which to look for the next facing, clockwise or not */
  rotate(direction) {
    const dial = this.shownDial;
    if (!dial || !this.decision) return;
    const { vehicle, weapons = [] } = this.units.find(({ id }) => id === dial.unit) ?? {};
    const present = (dial.part === "turret" ? vehicle?.turret : vehicle?.facing) ?? weapons.find(isGun)?.facing ?? 0;
    const from = dial.options.find((option) => option === this.proposal)?.facing ?? present;
    const gap = (/** @type {Facing} */ { facing }) => (direction * (facing - from) + 11) % 6;
    const [next] = dial.options.toSorted((a, b) => gap(a) - gap(b));
    if (this.step === "set-up") this.face(next);
    else this.propose(next);
  }

  /** @param {Facing} option of the dial that is shown */
  face(option) {
    this.#turned = this.shownDial?.unit ?? "";
    this.#adjusting = this.selected.includes(this.#turned);
    if (this.dial?.part === "arrival") {
      this.#heading = { to: this.dial.at, mode: this.#manner, facing: option.facing, stops: !!option.course?.stops };
    }
    this.session.send(option.commands);
  }

  /** @param {import("./types.js").Command} command a variation on the proposal */
  async amend(command) {
    this.proposal = (await this.#ask("preview", { command })) ?? this.proposal;
    this.changed();
  }

  confirm() {
    if (!this.proposal?.ruling.legal || this.loading) return;
    const option = this.dial?.options.find((each) => each === this.proposal);
    if (option) return this.face(option);
    this.#target = this.proposal.command.target ?? null;
    this.session.send([this.proposal.command]);
  }

  /** @param {import("./types.js").Location} place which was clicked, and is not on offer */
  async explain(place) {
    const ruling = await this.#ask("why-not", { units: this.selected, mode: this.mode, place });
    if (ruling?.proposal) [this.proposal, this.dial] = [ruling.proposal, null];
    else if (ruling) complain(reason(ruling));
    this.changed();
  }

  /**
   * Only the likeliest places are marked. Try another with the same command, and learn why not if it is refused.
   *
   * @param {Proposal} like
   * @param {import("./types.js").Location} place
   * @returns {Promise<Proposal | null>}
   */
  async redirect({ command, aimed }, place) {
    const field = Object.keys(command).findLast((key) => Array.isArray(command[key]) && same(command[key], aimed?.at));
    const answer = field ? await this.#ask("preview", { command: { ...command, [field]: place } }) : null;
    if (answer && !answer.ruling.legal) complain(`${reason(answer.ruling)} Click a marked hex, or press Esc.`);
    this.changed();
    return answer?.ruling.legal ? answer : null;
  }

  /**
   * @param {string} route
   * @param {object} body
   * @returns {Promise<any>} null if a later question has overtaken it
   */
  async #ask(route, body) {
    const mine = ++this.#asked;
    this.loading = true;
    this.changed();
    try {
      const answer = await this.session.ask(route, body);
      return mine === this.#asked ? answer : null;
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      complain(error.message);
      return null;
    } finally {
      if (mine === this.#asked) this.loading = false;
    }
  }
}
