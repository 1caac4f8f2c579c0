/** The pane for what holds all over the map: which map it is, the date, night, dust and weather. */

import { html } from "../sangar/dom.js";
import { blanks, select, typed, worded } from "./controls.js";

/** @typedef {import("./bench.js").Bench} Bench */

const NVRS = Array.from({ length: 10 }, (_, nvr) => /** @type {const} */ ([String(nvr), `Night, NVR ${nvr}`]));

/** @param {Bench} bench */
export function mapChoice(bench) {
  /** @param {string} map */
  const choose = (map) => bench.change((situation) => ([situation.map, bench.sight] = [map, ""]));
  /** @type {import("./controls.js").Option[]} */
  const boards = bench.palette.boards.map(({ name, title }) => [
    name,
    title.includes(name) ? title : `${name}: ${title}`,
  ]);
  return [
    select("Board", boards, bench.situation.map, choose),
    typed("Or several", bench.situation.map, choose, { placeholder: "2 / 4r", autocapitalize: "none" }),
  ];
}

/** @param {Bench} bench */
export function lightChoice(bench) {
  return select("Light", [["", "Day"], ...NVRS], bench.situation.rules.night?.nvr, (nvr) =>
    bench.change(({ rules }) => (rules.night = nvr ? { ...rules.night, nvr } : null)),
  );
}

export class ConditionsPane {
  /** @param {Bench} bench */
  constructor(bench) {
    this.bench = bench;
  }

  prompt = () => "";
  marks = () => ({});
  click() {}

  draw() {
    const { bench } = this;
    const { rules, overlays = [] } = bench.situation;
    const { words } = bench.palette;
    /** @type {(key: string) => (value: unknown) => unknown} */
    const rule = (key) => (value) => bench.change((situation) => (situation.rules[key] = value || null));
    const weather = typeof rules.weather === "string" ? rules.weather : rules.weather && "as in the file";
    const lay = (/** @type {string} */ text) =>
      bench.change((now) => (now.overlays = text.split(/\s*[,;]\s*/).filter(Boolean)));
    return [
      blanks(
        lightChoice(bench),
        select("Weather", [["", "Clear"], ...worded(words.weather)], weather, rule("weather")),
        rules.night && this.#night(rules.night),
        this.#desert(),
        typed("Year and month", rules.date ?? "1944-07", rule("date")),
        select("Pacific terrain", [["", "No"], ...worded(words.pto)], rules.pto, rule("pto")),
        this.#sides(),
        mapChoice(bench),
        typed("Overlays", overlays.join(", "), lay, { placeholder: "D3 on 27K5-27K4" }, true),
      ),
      html("p", { class: "hint" }, "Smoke, starshells and changes of terrain are under Counters."),
    ];
  }

  get #inPlay() {
    const { units, attacker } = this.bench.situation;
    return [...new Set([attacker, ...units.map(({ side }) => side)])];
  }

  /** @param {Record<string, string>} night */
  #night(night) {
    const { bench } = this;
    const { words } = bench.palette;
    /** @type {(key: string) => (value: string) => unknown} */
    const set = (key) => (value) => bench.change(({ rules }) => (rules.night[key] = value || null));
    /** @type {(label: string, key: string) => HTMLElement} */
    const choice = (label, key) => select(label, worded(words[key]), night[key] ?? words[key][0], set(key));
    return [
      choice("Moon", "moon"),
      choice("Clouds", "clouds"),
      choice("First starshell", "first_starshell"),
      select("Scenario Defender", [["", "Neither"], ...worded(this.#inPlay)], night.defender, set("defender")),
    ];
  }

  #desert() {
    const { bench } = this;
    const { desert } = bench.situation.rules;
    const { dust, time } = bench.palette.words;
    const phrases = typeof desert === "string" ? desert.toLowerCase().split(/\s*,\s*/) : [];
    if (desert && !(phrases.length && phrases.every((each) => [...dust, ...time].includes(each)))) {
      return html("p", { class: "hint wide" }, "The desert climate is as the position's text gives it, under Share.");
    }
    /** @type {(label: string, kind: string[]) => HTMLElement} */
    const choice = (label, kind) => {
      const others = phrases.filter((each) => !kind.includes(each));
      const choose = (/** @type {string} */ phrase) =>
        bench.change(({ rules }) => (rules.desert = [...others, phrase].filter(Boolean).join(", ") || null));
      const chosen = phrases.find((each) => kind.includes(each));
      return select(label, [["", "None"], ...worded(kind)], chosen, choose);
    };
    return [choice("Dust", dust), choice("Desert sun or haze", time)];
  }

  #sides() {
    const { bench } = this;
    return this.#inPlay.map((side) =>
      select(`${bench.palette.sides[side] ?? side} ELR`, [..."012345"], bench.situation.sides[side]?.elr ?? 3, (elr) =>
        bench.change(({ sides }) => (sides[side] = { ...sides[side], elr })),
      ),
    );
  }
}
