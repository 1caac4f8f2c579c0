/** The lines of a force: how many of what, and perhaps where. */

import { html } from "../sangar/dom.js";
import { post } from "../sangar/http.js";
import { pickFromCatalog } from "./catalog.js";
import { button, menu, place, remover, textBox } from "./controls.js";
import { addKey, formFields, formNamed, keyOptions } from "./fields.js";
import { commas, hexNames, isMapping, word } from "./spots.js";

/** @typedef {import("./types.js").Bench} Bench */
/** @typedef {import("./types.js").Spot} Spot */
/** @typedef {import("./chart.js").Tool} Tool */

/** @type {(line: string) => {count?: string, unit: string}} `unit` has all of the line but its number */
function counted(line) {
  const before = /^\s*(\d+) ?[x×*] ?(.*)$/is.exec(line);
  const after = /^(.+?) ?[x×*] ?(\d+)((?: (?:with|w\/|towing|carrying).*)?)$/is.exec(line);
  return before
    ? { count: before[1], unit: before[2] }
    : after
      ? { count: after[2], unit: after[1] + after[3] }
      : { unit: line };
}

/** @type {(line: Spot, key: "count" | "unit") => Spot} of a line in either of its forms */
function part(line, key) {
  if (isMapping(line.get())) return line.key(key);
  const short = line.seenAs(
    (text) => counted(String(text ?? "")),
    ({ count, unit }) => (count && count !== "1" ? `${count} x ${unit}` : unit),
  );
  return short.key(key);
}

/** @type {(line: Spot) => number} */
const countOf = (line) => Number(part(line, "count").get()) || 1;
/** @type {(line: Spot, count: number) => void} */
const setCount = (line, count) => part(line, "count").set(count > 1 ? String(count) : undefined);

/** @type {(bench: Bench, spot: Spot, key: string) => import("../sangar/dom.js").Child} */
export function unitsField(bench, spot, key) {
  const lines = spot.seenAs(commas);
  const lineOf = (/** @type {string} */ name) =>
    lines.items().find((line) => !isMapping(line.get()) && word(part(line, "unit").get()) === word(name));
  /** @type {import("./catalog.js").Basket} */
  const basket = {
    count: (name) => [lineOf(name) ?? []].flat().map(countOf)[0] ?? 0,
    change(name, by) {
      const line = lineOf(name);
      if (!line) by > 0 && lines.push(name);
      else if (countOf(line) + by > 0) setCount(line, countOf(line) + by);
      else line.set(undefined);
      bench.redraw();
    },
  };
  const placeable = ["units", "fortifications"].includes(key);
  return [
    ...lines
      .items()
      .map((line, index) =>
        lineRow(
          bench,
          line,
          placeable && !(bench.scope.entering && !line.key("at").get()) && placer(bench, lines, index),
        ),
      ),
    html(
      "div",
      { class: "line" },
      button("Pick from the catalog…", () => bench.attempt(() => pickFromCatalog(bench, basket))),
      button("Type a line", () => (lines.push(""), bench.redraw()), { class: "small quiet" }),
    ),
  ];
}

/** @type {(bench: Bench, line: Spot, tool: Tool | false) => HTMLElement} */
function lineRow(bench, line, tool) {
  const form = formNamed(bench, "UnitsForm");
  const name = String(part(line, "unit").get() ?? "");
  const at = hexNames(line.key("at").get()).join(" ");
  const count = html("input", {
    type: "number",
    class: "count",
    min: 1,
    value: countOf(line),
    "aria-label": `Number of ${name}`,
  });
  count.oninput = () => setCount(line, Math.round(Number(count.value)));
  const elsewhere = ["unit", "count", ...(bench.chart.tool?.id === line.id || !at ? [] : ["at"])];
  const unused = Object.keys(form.properties).filter((key) => !["at", ...elsewhere, ...line.keys()].includes(key));
  const add = (/** @type {string} */ key) =>
    bench.attempt(async () => {
      await lengthen(line);
      if (line.key(key).get() === undefined) addKey(bench, form, line, key);
      bench.redraw();
    });
  const inner = { ...bench, scope: { ...bench.scope, aside: true } };
  return place(
    line,
    "unit",
    html(
      "div",
      { class: "line" },
      bench.marks.line(line, bench.scope),
      count,
      textBox(part(line, "unit"), "Unit", { examples: name ? [] : ["4-6-7 with LMG"] }),
      tool && bench.chart.toolButton(at || "Place", tool, at ? `${at}: move ${name}` : `Place ${name}`),
      menu("More…", keyOptions(form, unused), add),
      remover(name || "this line", () => (line.set(undefined), bench.redraw())),
    ),
    isMapping(line.get()) && html("div", { class: "form" }, formFields(inner, form, line, { elsewhere, prompt: null })),
  );
}

/** @param {Spot} line which is given its long form */
async function lengthen(line) {
  const short = line.get();
  if (isMapping(short)) return;
  const long = await post("/api/workshop/long-form", { line: short });
  if (line.get() !== short) throw new Error("The line changed meanwhile. Try again.");
  line.set(long);
}

/**
 * Of a line of several counters, each click places one.
 *
 * @type {(bench: Bench, lines: Spot, index: number) => Tool}
 */
function placer(bench, lines, index) {
  const line = lines.item(index);
  /** @type {Tool} */
  const tool = {
    id: line.id,
    prompt: `Click the hex in which the ${part(line, "unit").get()} must start.`,
    click: ({ name }) =>
      bench.attempt(async () => {
        const [count, short] = [countOf(line), line.get()];
        const splitting = count > 1 && !hexNames(line.key("at").get()).length;
        await lengthen(line);
        line.key("at").set(name);
        if (splitting) {
          setCount(line, 1);
          lines.splice(index, 0, short);
          setCount(line, count - 1);
        }
        bench.redraw(splitting ? tool : undefined);
      }),
  };
  return tool;
}
