/** The log: a numbered line for each thing that happened. A click shows the place, and the working. */

import { find, html } from "../sangar/dom.js";
import { button } from "./popups.js";
import { sum } from "./rulings.js";

/** @typedef {import("./types.js").LogLine} LogLine */

const HEADINGS = ["turn", "phase"];
/** Such as "4-4-7 A", "9-1", "8 FP +2" and "morale 7". */
const FIGURES = /(\d+-\d+(?:-\d+)?(?: [A-Z]{1,2}\b)?|\d+ FP [+−]\d+|morale \d+)/;

/** @param {string} text whose figures are to stay on one line, though they have hyphens */
function unbroken(text) {
  return text.split(FIGURES).map((part, index) => (index % 2 ? html("span", { class: "unbroken" }, part) : part));
}

export class Log {
  #list = find("#log", HTMLOListElement);
  /** @type {LogLine[]} */
  #shown = [];
  #serial = 0;

  /**
   * @param {import("./session.js").AnySession} session
   * @param {(line: LogLine) => void} visit
   */
  constructor(session, visit) {
    this.session = session;
    this.visit = visit;
    new ResizeObserver(() => this.#toEnd()).observe(this.#list);
  }

  /** @param {LogLine[]} lines */
  show(lines) {
    let kept = Math.min(lines.length, this.#shown.length);
    if (kept && lines[kept - 1] !== this.#shown[kept - 1]) kept = 0;
    while (this.#list.children.length > kept) this.#list.lastElementChild?.remove();
    this.#serial = lines.slice(0, kept).filter(({ kind }) => !HEADINGS.includes(kind)).length;
    this.#list.append(...lines.slice(kept).map((line, index) => this.#item(line, kept + index)));
    if (lines.length !== this.#shown.length || !kept) this.#toEnd();
    this.#shown = lines;
  }

  #toEnd() {
    if (!this.#list.querySelector(".working")) this.#list.scrollTop = this.#list.scrollHeight;
  }

  /**
   * @param {LogLine} line
   * @param {number} index
   */
  #item(line, index) {
    const attributes = {
      class: `log-${line.kind}`,
      style: `--side: ${this.session.sideNamed(line.side)?.colour ?? "transparent"}`,
    };
    if (HEADINGS.includes(line.kind)) return html("li", attributes, line.text);
    this.#list.querySelector(".working")?.remove();
    /** @type {HTMLElement} */
    const item = html(
      "li",
      attributes,
      html(
        "button",
        { class: "line", onclick: () => this.#open(item, line, index) },
        html("span", { class: "serial" }, ++this.#serial),
        html("span", {}, unbroken(line.text)),
        html(
          "span",
          { class: "pips" },
          line.dice.map((face, die) => html("i", { class: die || line.dice.length !== 2 ? "" : "coloured" }, face)),
        ),
        html("b", {}, line.outcome),
      ),
    );
    return item;
  }

  /**
   * @param {HTMLElement} item
   * @param {LogLine} line
   * @param {number} index
   */
  #open(item, line, index) {
    const { session } = this;
    const wasOpen = item.querySelector(".working");
    this.#list.querySelector(".working")?.remove();
    if (wasOpen) return;
    this.visit(line);
    const rewind = () =>
      confirm(
        `${session.briefing.online ? "Ask to go" : "Go"} back to just before this? The log will show it as an override.`,
      ) && session.change("rewind", { line: index });
    const footer = html(
      "div",
      { class: "row spread" },
      html("span", { class: "muted" }, /^[A-Z]\d/.test(line.rule) ? `Rule ${line.rule}` : line.rule),
      session.briefing.overrides && button("Go back to here", "", rewind, { class: "small quiet" }),
    );
    item
      .appendChild(html("div", { class: "working" }, line.figures.map(sum), footer))
      .scrollIntoView({ block: "nearest" });
  }
}
