/** Forms drawn from the format's schema, so that a new key of the format has a field at once. */

import { html } from "../sangar/dom.js";
import { areaField, hexPicker } from "./areas.js";
import { button, choice, menu, place, remover, spoken, textBox, yamlBox } from "./controls.js";
import { commas, hexNames, isMapping, listed, word } from "./spots.js";
import { unitsField } from "./units.js";

/** @typedef {import("./types.js").Bench} Bench */
/** @typedef {import("./types.js").Spot} Spot */
/** @typedef {import("./types.js").Schema} Schema */
/** @typedef {import("../sangar/dom.js").Child} Child */
/** @typedef {import("./controls.js").Option} Option */

const SIDE_KEYS = ["side", "otherwise", "fades", "sets_up_first", "moves_first", "balance", "defender"];
const HEX_KEYS = ["hexes", "buildings", "of", "at"];
/** The keys that a form shows even when they are empty, besides those that it must have. */
const USUAL = /** @type {Record<string, string[]>} */ ({
  VictoryForm: ["when"],
  ControlForm: ["hexes", "buildings", "at_least"],
  PlacesForm: ["hexes", "buildings"],
  ExitForm: ["points"],
  CountForm: ["at_least", "in"],
  BalanceForm: ["add", "remove"],
  AirSupportForm: ["aircraft"],
  UnitRuleForm: ["side", "kind"],
});
/** What one item of a list is called. */
const ITEMS = /** @type {Record<string, string>} */ ({
  VictoryForm: "a way to win",
  ConditionsForm: "a group",
  BalanceForm: "a change",
  BatteryForm: "a battery",
  TextRuleForm: "a rule as text",
  MarkersForm: "a marker",
  LessonForm: "a lesson",
  SourceForm: "a source",
  UnitRuleForm: "a rule about units",
});

/** @type {(bench: Bench, name: string) => Schema} */
export const formNamed = (bench, name) => ({ ...bench.words.schema.$defs[name], name });

/**
 * Without references, and without the choice of being absent.
 *
 * @type {(bench: Bench, schema: Schema) => Schema}
 */
export function plain(bench, { anyOf, $ref, ...rest }) {
  const ways = (anyOf ?? []).filter((/** @type {Schema} */ each) => each.type !== "null");
  if (ways.length === 1) return { ...plain(bench, ways[0]), ...rest };
  if (ways.some((/** @type {Schema} */ each) => each.const)) return { enum: ["no", "yes", ways[1].const], ...rest };
  return $ref ? { ...formNamed(bench, $ref.split("/").pop()), ...rest } : rest;
}

/** @type {(bench: Bench, schema: Schema) => any} what a key holds when it has just been added */
function blank(bench, schema) {
  const { type, items, default: usual, const: only } = plain(bench, schema);
  const item = items && plain(bench, items);
  if (type === "boolean") return usual ? "no" : "yes";
  if (item?.properties && !["AreaForm", "UnitsForm"].includes(item.name)) return {};
  return only ?? (type === "object" ? {} : "");
}

/**
 * The fields of a form that are in use, and a menu of the others.
 *
 * @param {Bench} bench
 * @param {Schema} form
 * @param {Spot} spot
 * @param {{usual?: string[], elsewhere?: string[], prompt?: string | null}} [options] `elsewhere` are left out
 * @returns {Child}
 */
export function formFields(bench, form, spot, { usual = USUAL[form.name] ?? [], elsewhere = [], prompt } = {}) {
  const whole = form.bare ? unbared(spot, form.bare) : spot;
  if (!isMapping(whole.get() || {})) return yamlBox(spot, form.title);
  const known = Object.keys(form.properties).filter((key) => !elsewhere.includes(key));
  const fixed = [...new Set([...(form.required ?? []), ...usual])].filter((key) => known.includes(key));
  const written = whole
    .keys()
    .map((key) => Object.keys(form.properties).find((each) => word(each) === word(key)) ?? key);
  const shown = [...fixed, ...written.filter((key) => !fixed.includes(key) && !elsewhere.includes(key))];
  const unused = known.filter((key) => !shown.includes(key));
  const add = (/** @type {string} */ key) => (addKey(bench, form, whole, key), bench.redraw());
  const more = prompt ?? (form.properties.needs ? "Add a condition…" : "More…");
  return [
    ...shown.map((key) => field(bench, form, whole, key, !fixed.includes(key))),
    prompt !== null && menu(more, keyOptions(form, unused), add),
  ];
}

/** @type {(form: Schema, keys: string[]) => Option[]} */
export const keyOptions = (form, keys) => keys.map((key) => [key, form.properties[key].title]);

/** @type {(bench: Bench, form: Schema, spot: Spot, key: string) => void} */
export const addKey = (bench, form, spot, key) => spot.key(key).set(blank(bench, form.properties[key]));

/** @type {(spot: Spot, key: string) => Spot} a form that may be written as one word, which stands for `key` */
function unbared(spot, key) {
  return spot.seenAs(
    (value) => (typeof value === "string" && value ? { [key]: value === key ? "yes" : value } : value),
    (value) => (key === "text" && Object.keys(value).length === 1 && value.text) || value,
  );
}

/**
 * One key of a form, with its label.
 *
 * @type {(bench: Bench, form: Schema, holder: Spot, key: string, removable?: boolean) => HTMLElement}
 */
export function field(bench, form, holder, key, removable = false) {
  const spot = holder.key(key);
  const schema = Object.hasOwn(form.properties, key) ? plain(bench, form.properties[key]) : { title: key };
  if (key === "side" && schema.items) Object.assign(schema, { type: "string", items: undefined }); // one, or both
  const nested = schema.properties || (schema.items && plain(bench, schema.items).properties);
  const narrow = ["integer", "number", "boolean"].includes(schema.type) || schema.enum || isSide(key, schema);
  const remove = removable && remover(schema.title, () => (spot.set(undefined), bench.redraw()));
  const inner = ["set_up", "enter", "except", "of"].includes(key) || !form.properties.needs ? bench : aimed(bench, key);
  return place(
    spot,
    `entry ${nested ? "nested" : narrow ? "narrow" : ""}`,
    html("div", { class: "entry-head" }, html("span", {}, schema.title), remove),
    control(inner, schema, spot, key),
    schema.description && html("span", { class: "hint" }, schema.description),
  );
}

/** @type {(bench: Bench, key: string) => Bench} a victory condition's areas are labelled with its name */
const aimed = (bench, key) => ({ ...bench, scope: { ...bench.scope, label: spoken(key) } });

/** @type {(key: string, schema: Schema) => boolean} */
const isSide = (key, schema) => SIDE_KEYS.includes(key) && schema.type === "string";

/** @type {(bench: Bench, schema: Schema, spot: Spot, key: string) => Child} */
function control(bench, schema, spot, key) {
  const { type, title, examples } = schema;
  if (schema.properties) return html("div", { class: "form boxed" }, formFields(bench, schema, spot));
  if (schema.items) return listField(bench, schema, spot, key);
  if (typeof (spot.get() ?? "") !== "string" || type === "object" || !(type || schema.enum)) {
    return yamlBox(spot, title, examples);
  }
  if (isSide(key, schema)) return choice(spot, title, sideOptions(bench, key), bench.redraw);
  const words = type === "boolean" ? ["yes", "no"] : (schema.enum ?? (schema.const && [schema.const]));
  if (!words) {
    const hinted = examples ?? (schema.default && typeof schema.default !== "object" ? [String(schema.default)] : []);
    return textBox(spot, title, { examples: hinted, long: schema.maxLength > 1000 });
  }
  const unsaid = schema.default === true ? "yes" : schema.default;
  const usual = typeof unsaid === "string" ? `(${spoken(unsaid)})` : "";
  return choice(spot, title, [["", usual], ...words.map((/** @type {string} */ each) => [each, spoken(each)])]);
}

/** @type {(bench: Bench, key: string) => Option[]} */
function sideOptions(bench, key) {
  const sides = bench.root.key("sides").keys();
  const either = key === "side" && bench.scope.label === "Victory" ? ["either"] : [];
  return ["", ...sides, ...either].map((side) => [side, spoken(side)]);
}

/** @type {(bench: Bench, schema: Schema, spot: Spot, key: string) => Child} */
function listField(bench, schema, spot, key) {
  const item = plain(bench, schema.items);
  if (item.name === "AreaForm") return areaField(bench, spot, schema.title);
  if (item.name === "UnitsForm") return unitsField(bench, spot, key);
  if (item.properties) return formList(bench, item, spot.tight(), schema.title);
  if (!listed(spot.get()).every((each) => typeof each === "string")) return yamlBox(spot, schema.title);
  const split = HEX_KEYS.includes(key) ? hexNames : commas;
  const joined = spot.seenAs((value) => listed(value).join(", "), split);
  const box = textBox(joined, schema.title, { examples: schema.examples ?? item.enum });
  return HEX_KEYS.includes(key) ? html("div", { class: "line" }, box, hexPicker(bench, spot, schema.title)) : box;
}

/** @type {(bench: Bench, form: Schema, spot: Spot, title: string) => Child} */
export function formList(bench, form, spot, title) {
  const items = spot.items();
  const cards = items.map((item, index) =>
    place(
      item,
      "form boxed",
      (items.length > 1 || form.name in ITEMS) &&
        remover(`${title} ${index + 1}`, () => (item.set(undefined), bench.redraw())),
      formFields(bench, form, item),
    ),
  );
  const adding = ITEMS[form.name] ? `Add ${ITEMS[form.name]}` : "Add another";
  return [...cards, button(adding, () => (spot.push({}), bench.redraw()), { class: "small quiet adder" })];
}
