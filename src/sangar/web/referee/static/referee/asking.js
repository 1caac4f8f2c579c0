/** The pane for questions. Its form is built from what the server says that each kind of question takes. */

import { html } from "../sangar/dom.js";
import { showAnswer } from "./answers.js";
import { lightChoice } from "./conditions.js";
import { blanks, button, chips, select, spoken, toggled, typed, worded } from "./controls.js";
import { described } from "./counters.js";

/** @typedef {import("./types.js").Question} Question */
/** @typedef {import("./controls.js").Option} Option */

/** @type {Record<string, string>} */
const LABELS = {
  by: "Who",
  target: "Target",
  leader: "Leader",
  hex: "Hex",
  mode: "Manner",
  type: "Target Type",
  ammo: "Ammunition",
  usage: "Usage dr",
  during: "A move first",
};
/** @type {Record<string, string>} */
const PROMPTS = {
  by: "Pick who acts",
  target: "Pick the target",
  hex: "Pick the hex",
  path: "Pick each hex of the path",
  during: "Pick each hex that the mover enters",
};

/** @param {string} text */
const words = (text) => text.match(/charge\s+[^\s,;]+|[^\s,;]+/gi) ?? [];
/** @param {unknown} value */
const given = (value) => (Array.isArray(value) ? value.length > 0 : Boolean(value));

export class AskPane {
  /** The question on the form, which is in the position only once it is whole. */
  #draft = /** @type {Question} */ ({ ask: "fire" });
  #index = 0;
  #filed = false;
  #openings = -1;
  #unfolded = false;

  /** @param {import("./bench.js").Bench} bench */
  constructor(bench) {
    this.bench = bench;
  }

  get #kind() {
    return this.bench.palette.questions[this.#draft.ask];
  }

  /** A starshell needs a hex unless it is fired from the firer's own. */
  get #needs() {
    const { method } = this.#draft;
    return [...this.#kind.needs, ...(method && method !== "own-hex" ? ["hex"] : [])];
  }

  get #answer() {
    return this.#filed ? this.bench.heard.answers[this.#index] : undefined;
  }

  /** The key that a click on the map fills. */
  get #next() {
    const { needs, takes } = this.#kind;
    const keys = [...needs, ...takes];
    const missing = needs.find((key) => key in PROMPTS && !given(this.#draft[key]));
    return (
      missing ?? (this.#draft.during ? "during" : ["path", "hex", "target", "by"].find((key) => keys.includes(key)))
    );
  }

  /** Take up the position's own question, if another position has been opened or a unit has been removed. */
  follow() {
    const { situation, openings } = this.bench;
    const { by, target, leader, during } = this.#draft;
    const ids = situation.units.map(({ id }) => id.toLowerCase());
    const orphaned = [by, target, leader, during?.by].flat().some((id) => id && !ids.includes(id.toLowerCase()));
    if (openings !== this.#openings || orphaned || this.#index + Number(this.#filed) > situation.questions.length) {
      this.#turnTo(this.bench.fresh || this.#index >= situation.questions.length ? 0 : this.#index);
    }
    this.#openings = openings;
  }

  /** @param {number} index */
  #turnTo(index) {
    const question = this.bench.situation.questions[index];
    [this.#index, this.#filed] = [index, Boolean(question)];
    this.#draft = structuredClone(question ?? { ask: this.#draft.ask });
  }

  prompt() {
    const answer = this.#answer;
    const next = this.#next ?? "";
    if (!this.bench.situation.units.length && next === "by") return "First put some counters on the map";
    if (this.#kind.nocturnal && !this.bench.situation.rules.night) return "It is day: choose the light below";
    const missing = this.#needs.find((key) => !given(this.#draft[key]));
    return answer
      ? answer.gist
      : missing && !(missing in PROMPTS)
        ? `Choose the ${missing} below`
        : (PROMPTS[next] ?? "");
  }

  marks() {
    return { selected: this.#draft.by ?? [], answer: this.#answer };
  }

  /** @param {import("../sangar/hexmap.js").MapHex} hex */
  click({ hex, name }) {
    const { roster, situation } = this.bench.heard;
    const draft = this.#draft;
    const there = situation.units.filter((_, index) => String(roster[index].at?.[0]) === String(hex));
    const friends = there.filter(({ side }) => side === (this.#sideOf(draft.by) ?? there[0].side)).map(({ id }) => id);
    const enemy = there.find(({ id }) => !friends.includes(id));
    const next = this.#next;
    if (next === "by" && there.length) {
      const stack = there.filter(({ side }) => side === there[0].side).map(({ id }) => id);
      const broken = there.filter(({ id, status }) => stack.includes(id) && status?.includes("broken"));
      const first = (["rally", "rout"].includes(draft.ask) && broken[0]?.id) || stack[0];
      this.#set({ by: this.#kind.alone ? [first] : stack });
    } else if (next === "target" && enemy) this.#set({ target: enemy.id });
    else if (next === "target" && friends.length) {
      const others = draft.by.filter((/** @type {string} */ id) => !friends.includes(id));
      this.#set({ by: others.length < draft.by.length ? others : [...others, ...friends] });
    } else if (next === "hex") this.#set({ hex: name });
    else if (next === "path") {
      // Picking the movers, out of habit, after they were carried over from the last question.
      const again = !draft.path?.length && there.some(({ id }) => draft.by.includes(id));
      if (!again) this.#set({ path: this.#onward(draft.by, draft.path, name) });
    } else if (next === "during") {
      this.#set({ during: { ...draft.during, path: this.#onward(draft.during.by, draft.during.path, name) } });
    }
  }

  /**
   * A path with one more hex. A Stopped vehicle starts first.
   *
   * @param {string[] | undefined} by
   * @param {string[] | undefined} path
   * @param {string} hex
   */
  #onward(by, path = [], hex) {
    const { roster, situation } = this.bench.heard;
    const stopped = situation.units.some(
      ({ id, status }, index) => by?.includes(id) && roster[index].vehicle && !status?.includes("motion"),
    );
    return [...path, ...(stopped && !path.length ? ["start"] : []), hex];
  }

  /** @param {string | undefined} id of a broken unit, who cannot Self-Rally beside an unbroken leader */
  #leaderWith(id) {
    const { roster, situation } = this.bench.heard;
    const { at, side } = situation.units.find((unit) => unit.id === id) ?? {};
    return situation.units.find(
      (unit, index) =>
        roster[index].leader &&
        unit.id !== id &&
        unit.at === at &&
        unit.side === side &&
        !unit.status?.includes("broken"),
    )?.id;
  }

  /** @param {string[] | undefined} ids */
  #sideOf(ids) {
    return this.bench.situation.units.find(({ id }) => id.toLowerCase() === ids?.[0]?.toLowerCase())?.side;
  }

  /** @param {Partial<Question>} keys */
  async #set(keys) {
    const { bench } = this;
    const ask = keys.ask ?? this.#draft.ask;
    const { needs, takes, alone, phase } = bench.palette.questions[ask];
    const kept = Object.entries({ ...this.#draft, ...keys }).filter(
      ([key, value]) => [...needs, ...takes].includes(key) && given(value),
    );
    /** @type {Question} */
    const draft = (this.#draft = { ask, ...Object.fromEntries(kept) });
    if (alone && draft.by) draft.by = draft.by.slice(-1);
    if (ask === "rally" && !("leader" in keys) && (keys.ask || keys.by)) {
      const leader = this.#leaderWith(draft.by?.[0]);
      if (leader) draft.leader = leader;
      else delete draft.leader;
    }
    const whole = this.#needs.every((key) => key in draft) && (!draft.during || given(draft.during.path));
    const index = this.#index;
    let filed = this.#filed;
    const taken = await bench.change((situation) => {
      const { questions } = situation;
      filed = this.#filed;
      questions.splice(index, Number(filed), ...(whole ? [draft] : []));
      this.#filed = whole;
      const side = this.#sideOf(draft.during?.by ?? draft.by);
      if (!bench.turnSet && side && questions.length <= Number(whole)) {
        [situation.attacker, situation.phase] = [side, draft.during ? "movement" : (phase ?? situation.phase)];
      }
    });
    if (taken) return;
    // The answer that is on file is to another question than the form now shows.
    const { problem } = bench;
    await bench.change(({ questions }) => (questions.splice(index, Number(filed)), (this.#filed = false)));
    bench.problem = problem;
    bench.redraw();
  }

  draw() {
    const { bench } = this;
    const { takes, nocturnal } = this.#kind;
    const needs = this.#needs;
    const answer = this.#answer;
    /** @type {Option[]} */
    const kinds = Object.entries(bench.palette.questions).map(([ask, { title }]) => [ask, title]);
    const kind = select("Question", kinds, this.#draft.ask, (ask) => this.#set({ ask, using: null, dice: null }), true);
    const missing = needs.filter((key) => !given(this.#draft[key])).map((key) => (LABELS[key] ?? key).toLowerCase());
    return [
      blanks(
        kind,
        nocturnal && lightChoice(bench),
        ...this.#unfoldedKeys.map((key) => this.#control(key)),
        takes.includes("using") && this.#control("using"),
      ),
      this.#details(),
      answer
        ? showAnswer(answer)
        : missing.length > 0 && html("p", { class: "hint" }, `Choose: ${missing.join(", ")}.`),
      this.#others(),
    ];
  }

  /** A question that needs nothing would otherwise have an empty form. */
  get #unfoldedKeys() {
    return this.#needs.length ? this.#needs : this.#kind.takes;
  }

  /** All that the question can do without. Folded, it still says whose turn and which phase the answer is for. */
  #details() {
    const { attacker, phase } = this.bench.situation;
    const keys = this.#kind.takes.filter((key) => key !== "using" && !this.#unfoldedKeys.includes(key));
    const named = keys.map((key) => (LABELS[key] ?? key).toLowerCase() + (given(this.#draft[key]) ? " ✓" : ""));
    const onclick = () => (this.#unfolded = !this.#unfolded);
    const summary = [`${spoken(attacker)} turn`, spoken(phase), named.join(", ")].filter(Boolean).join(" · ");
    return html(
      "details",
      { open: this.#unfolded },
      html("summary", { onclick }, summary),
      blanks(this.#turn(), ...keys.map((key) => this.#control(key))),
    );
  }

  /** @param {string} key */
  #control(key) {
    const { situation, palette } = this.bench;
    const draft = this.#draft;
    const [label, value] = [LABELS[key] ?? spoken(key), draft[key]];
    const set = (/** @type {unknown} */ value) => this.#set({ [key]: value });
    /** @type {Option[]} */
    const units = situation.units.map((unit) => [unit.id, described(unit)]);
    /** @type {Option} */
    const none = ["", this.#kind.needs.includes(key) ? "Choose…" : "As usual"];
    if (key === "by") return chips(label, units, value ?? [], (id) => set(toggled(this.#draft.by, id)));
    if (key === "target" || key === "leader") return select(label, [["", "Nobody"], ...units], value, set, true);
    if (key === "using") return this.#using();
    if (key === "weapon") return this.#weapon(set);
    if (key === "path") return this.#path("Path", value ?? [], draft.by, set);
    if (key === "during") return this.#during(units);
    if (key === "dice") {
      const hint = { placeholder: "Coloured first: 34", inputmode: "numeric" };
      return typed("Dice, if rolled", value?.join(" "), (text) => set(text.match(/[^\s,;]/g)), hint);
    }
    if (key === "side")
      return select(label, [none, ...worded([...new Set(situation.units.map(({ side }) => side))])], value, set);
    if (key in palette.words) return select(label, [none, ...worded(palette.words[key])], value, set);
    return typed(label, value, set, { autocapitalize: "characters" });
  }

  /** @param {(name: string) => unknown} set one that lies on the map, or that another unit may leave behind */
  #weapon(set) {
    const { markers, units } = this.bench.situation;
    const lying = markers.filter(({ marker }) => marker === "weapon").map(({ type }) => type ?? "");
    const held = units.filter(({ id }) => !this.#draft.by?.includes(id)).flatMap((unit) => unit.with ?? []);
    const names = [...new Set([...lying, ...held])];
    return select("Weapon", [["", names.length ? "Choose…" : "Put one on the map"], ...names], this.#draft.weapon, set);
  }

  /** A button for each weapon of each firer, since two of a kind are named twice. */
  #using() {
    const { situation, roster } = this.bench.heard;
    const { by = [], ask } = this.#draft;
    const single = ask !== "fire";
    /** @type {string[]} */
    const using = this.#draft.using ?? (single ? [] : ["inherent"]);
    const arms = situation.units.map((unit, index) =>
      by.includes(unit.id) ? [...(unit.with ?? []), ...roster[index].uses] : [],
    );
    const names = [
      ...new Set([...(single ? [] : ["inherent"]), ...arms.flat(), ...(ask === "to-hit" ? ["PF"] : []), ...using]),
    ];
    /** @param {string} name */
    const press = (name) => {
      const most = Math.max(1, ...arms.map((held) => held.filter((each) => each === name).length));
      const others = single ? [] : using.filter((each) => each !== name);
      const chosen = using.includes(name) ? others : [...others, ...Array(single ? 1 : most).fill(name)];
      this.#set({ using: chosen });
    };
    return by.length > 0 && names.length > Number(!single) && chips("Using", worded(names), using, press);
  }

  /**
   * @param {string} label
   * @param {string[]} path
   * @param {string[] | undefined} by
   * @param {(path: string[]) => unknown} set
   */
  #path(label, path, by, set) {
    const { roster, situation } = this.bench.heard;
    const riding = situation.units.some(({ unit, status }) => unit === "horses" || status?.includes("mounted"));
    const driving = roster.some(({ id, vehicle }) => vehicle && by?.includes(id));
    const steps = this.bench.palette.words[driving ? "vehicle_steps" : "cavalry_steps"];
    const hint = { placeholder: "E3 E4, or F4/F5 to bypass F4 beside F5", autocapitalize: "characters" };
    return [
      typed(label, path.join(" "), (text) => set(words(text)), hint, true),
      html(
        "div",
        { class: "chips wide" },
        (driving || riding) && steps.map((step) => button(spoken(step), () => set([...path, step]))),
        path.length > 0 && button("Take back a step", () => set(path.slice(0, -1))),
      ),
    ];
  }

  /** @param {Option[]} units */
  #during(units) {
    const { during } = this.#draft;
    /** @param {object} keys */
    const set = (keys) => this.#set({ during: { ...this.#draft.during, ...keys } });
    /** @param {string} id */
    const mover = (id) => {
      const by = toggled(during?.by, id);
      return by.length ? set({ by, path: during?.path ?? [] }) : this.#set({ during: null });
    };
    /** @type {Option[]} */
    const modes = [["", "As usual"], ...worded(this.bench.palette.words.mode)];
    return [
      chips("While these move, as for First Fire", units, during?.by ?? [], mover),
      ...(during ? this.#path("Their path", during.path, during.by, (path) => set({ path })) : []),
      during && select("Their manner", modes, during.mode, (mode) => set({ mode: mode || null }), true),
    ];
  }

  #turn() {
    const { bench } = this;
    const { attacker, phase, units } = bench.situation;
    /** @type {(key: "attacker" | "phase") => (value: string) => unknown} */
    const set = (key) => (value) => ((bench.turnSet = true), bench.change((situation) => (situation[key] = value)));
    const sides = [...new Set([attacker, ...units.map(({ side }) => side)])];
    return [
      select("Whose turn", worded(sides), attacker, set("attacker")),
      select("Phase", worded(bench.palette.phases), phase, set("phase")),
    ];
  }

  #others() {
    const { bench } = this;
    const { questions } = bench.situation;
    const turnTo = (/** @type {number} */ index) => (this.#turnTo(index), bench.redraw());
    /** @type {Option[]} */
    const listed = questions.map(({ ask, by = [] }, index) => [String(index), `${index + 1}. ${ask} ${by.join(", ")}`]);
    const forget = async () => {
      await bench.change((situation) => situation.questions.splice(this.#index, 1));
      turnTo(0);
    };
    const current = this.#filed ? [String(this.#index)] : [];
    return [
      questions.length > current.length && chips("Questions", listed, current, (index) => turnTo(Number(index))),
      this.#filed &&
        html(
          "div",
          { class: "row" },
          button("Keep it, and ask another", () => turnTo(questions.length)),
          button("Remove it", forget),
        ),
    ];
  }
}
