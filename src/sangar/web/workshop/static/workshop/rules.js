/** The special rules that Sangar enforces, each with the fields for its settings. */

import { html } from "../sangar/dom.js";
import { post } from "../sangar/http.js";
import { choice, menu, place, remover, spoken, yamlBox } from "./controls.js";
import { formFields, formList, plain } from "./fields.js";
import { commas, isMapping, listed, word } from "./spots.js";

/** @typedef {import("./types.js").Bench} Bench */
/** @typedef {import("./types.js").Spot} Spot */
/** @typedef {import("./types.js").Schema} Schema */
/** @typedef {import("../sangar/dom.js").Child} Child */
/** @typedef {import("./controls.js").Option} Option */

/** @type {(words: string[]) => Option[]} */
const worded = (words) => words.map((each) => [each, spoken(each)]);

/** @param {Bench} bench */
export function specialRules(bench) {
  const { root, words, redraw, attempt } = bench;
  const rules = root.key("rules").seenAs((value) => {
    const names = commas(value);
    return Array.isArray(names) ? Object.fromEntries(names.map((name) => [name, "yes"])) : names;
  });
  /** @type {(name: string) => Promise<void>} as its first example, with that side made one of this scenario's */
  const add = (name) =>
    attempt(async () => {
      const side = root.key("sides").keys()[0] ?? "german";
      const text = words.rules[name].examples[0].replace(/(?<=[{ ])(german|british)\b/, side);
      rules.key(name).set((await post("/api/workshop/value", { text })).value);
      redraw();
    });
  const rows = rules.keys().map((name) => {
    const about = words.rules[word(name)] ?? { title: name, description: "", examples: [] };
    const rule = rules.key(name).seenAs(
      (value) => value ?? "yes",
      (value) => (value === "" ? null : value),
    );
    const remove = remover(about.title, () => (rule.set(undefined), redraw()));
    return place(
      rule,
      "entry",
      html("div", { class: "entry-head" }, about.title, remove),
      settings(bench, about, rule) ?? yamlBox(rule, about.title, about.examples),
      html("span", { class: "hint" }, about.description),
    );
  });
  const unused = Object.keys(words.rules).filter((name) => rules.key(name).get() === undefined);
  return place(
    rules,
    "entry nested",
    html("div", { class: "entry-head" }, "Special rules that Sangar enforces"),
    rows,
    menu(
      "Add a special rule…",
      unused.map((name) => [name, words.rules[name].title]),
      add,
    ),
  );
}

/** @type {(bench: Bench, about: Schema, rule: Spot) => Child} null if only YAML can say what is written there */
function settings(bench, { title, examples, field, sided }, rule) {
  const sides = bench.root.key("sides").keys();
  const schema = field ? plain(bench, field) : {};
  const item = schema.items && plain(bench, schema.items);
  if (schema.properties) return ruleForm(bench, schema, rule);
  if (item?.properties) return word(rule.get()) === "no" ? null : formList(bench, item, rule, title);
  if (item?.enum) return isMapping(rule.get()) ? null : several(bench, title, item.enum, rule);
  if (schema.additionalProperties) return bySide(sides, schema.additionalProperties.enum, rule);
  if (typeof rule.get() !== "string" || !examples.length) return null;
  if (sided) return choice(rule, title, worded(["both", ...sides, "no"]));
  if (examples.some((/** @type {string} */ each) => /[[{]/.test(each))) return null;
  return choice(
    rule,
    title,
    worded(schema.enum ?? [...new Set([...examples, ...(examples[0] === "yes" ? ["no"] : [])])]),
  );
}

/** @type {(bench: Bench, form: Schema, rule: Spot) => Child} a bare word stands for the first key of the form */
function ruleForm(bench, form, rule) {
  const [first] = Object.keys(form.properties);
  const value = rule.get();
  const phrase = typeof value === "string" && (word(value) === "no" || (first === "time" && word(value) !== "yes"));
  if (phrase || Array.isArray(value)) return null;
  const spot = rule.seenAs(
    (value) => (isMapping(value) ? value : ["yes", "both"].includes(word(value)) ? {} : { [first]: value }),
    (value) => {
      const given = Object.entries(value).filter(([key, each]) => each !== "" || !usual.includes(key));
      return given.length ? Object.fromEntries(given) : "yes";
    },
  );
  const usual = Object.keys(form.properties).slice(0, 4);
  return html("div", { class: "form boxed" }, formFields(bench, form, spot, { usual }));
}

/** @type {(bench: Bench, title: string, words: string[], rule: Spot) => Child} */
function several({ redraw }, title, words, rule) {
  const spot = rule.seenAs((value) => listed(commas(value)));
  const items = spot.items();
  const unused = words.filter((each) => !spot.get().map(word).includes(each));
  return [
    ...items.map((item) =>
      html(
        "div",
        { class: "line" },
        choice(item, title, worded(words), redraw),
        items.length > 1 && remover(spoken(String(item.get())), () => (item.set(undefined), redraw())),
      ),
    ),
    menu("And…", worded(unused), (each) => (spot.push(each), redraw())),
  ];
}

/** @type {(sides: string[], words: string[], rule: Spot) => Child} */
function bySide(sides, words, rule) {
  if (!isMapping(rule.get())) return null;
  const entries = [...new Set([...sides, ...rule.keys()].map(word))].map((side) => {
    const spot = rule.key(side).seenAs(
      (value) => value,
      (value) => value || undefined,
    );
    const head = html("div", { class: "entry-head" }, spoken(side));
    return place(spot, "entry narrow", head, choice(spot, spoken(side), [["", "None"], ...worded(words)]));
  });
  return html("div", { class: "form boxed" }, entries);
}
