/** The referee's map page: the map, a box for two hexes, and a pane for each thing that one can do. */

import { pickByKeys } from "../sangar/cursor.js";
import { fill, find, html } from "../sangar/dom.js";
import { AskPane } from "./asking.js";
import { Bench } from "./bench.js";
import { Board } from "./board.js";
import { ConditionsPane } from "./conditions.js";
import { button, redraw } from "./controls.js";
import { CountersPane } from "./counters.js";
import { SharePane } from "./sharing.js";
import { SightPane } from "./sight.js";

const bench = new Bench(JSON.parse(find("#palette", HTMLElement).textContent ?? ""));
const [sight, ask] = [new SightPane(bench), new AskPane(bench)];
/** @type {Record<string, import("./types.js").Pane>} */
const panes = {
  Sight: sight,
  Counters: new CountersPane(bench),
  Ask: ask,
  Conditions: new ConditionsPane(bench),
  Share: new SharePane(bench),
};
const hexes = find("#trace input", HTMLInputElement);
const undo = find("#undo", HTMLButtonElement);
const problem = find("#problem", HTMLElement);
/** @type {Board | null} */
let board = null;
let tab = "Sight";
let framed = "";
let traced = "";

function draw() {
  problem.hidden = !bench.problem;
  problem.textContent = bench.problem.charAt(0).toUpperCase() + bench.problem.slice(1);
  if (!bench.ready) return;
  const { heard } = bench;
  board ??= layBoard();
  ask.follow();
  if (bench.fresh && heard.answers.length && !heard.sight) tab = "Ask";
  const pane = panes[tab];
  const tabs = Object.keys(panes).map((name) =>
    button(name, () => turnTo(name), { class: "", "aria-pressed": name === tab }),
  );
  redraw(find("#tabs", HTMLElement), tabs);
  redraw(
    find("#pane", HTMLElement),
    ...pane.draw(),
    heard.warnings.map((text) => html("p", { class: "notice small" }, text)),
  );
  board.show(heard, pane.marks());
  fill(find("#prompt", HTMLElement), pane.prompt());
  undo.disabled = !bench.canUndo;
  if (traced !== bench.sight) hexes.value = traced = bench.sight;
  if (bench.fresh || framed !== heard.situation.map) frame();
  [framed, bench.fresh] = [heard.situation.map, false];
}

/** Bring the thread into view, or else the counters. */
function frame() {
  const { sight: thread, roster } = bench.heard;
  const counters = roster.flatMap(({ at }) => (at ? [at[0]] : []));
  board?.frame(thread && "ends" in thread ? thread.ends.map(({ hex }) => hex) : counters);
}

function layBoard() {
  const laid = new Board(find("#map", HTMLElement), bench.heard);
  laid.map.onHexClick((hex) => panes[tab].click(hex));
  pickByKeys(laid.map, find("#map", HTMLElement), (hex) => panes[tab].click(hex));
  for (const zoom of document.querySelectorAll("[data-zoom]")) {
    zoom.addEventListener("click", () => laid.map.viewport.zoomBy(Number(zoom.getAttribute("data-zoom"))));
  }
  return laid;
}

/** @param {string} name */
function turnTo(name) {
  [tab, bench.problem] = [name, ""];
  draw();
}

find("#trace", HTMLFormElement).addEventListener("submit", async (event) => {
  event.preventDefault();
  const typed = hexes.value;
  await started;
  tab = "Sight";
  sight.forget();
  if (matchMedia("(pointer: coarse)").matches) hexes.blur(); // or the keyboard would cover the answer
  if (bench.ready && (await bench.trace(typed)) && sight.marks().thread) frame();
});
undo.addEventListener("click", () => bench.undo());
bench.addEventListener("change", draw);
addEventListener("hashchange", () => bench.start());
if (matchMedia("(pointer: fine)").matches) hexes.focus();
const started = bench.start();
