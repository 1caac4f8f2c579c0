/** The parts of the override tool's dialogs. */

import { html } from "../sangar/dom.js";
import { button } from "./popups.js";

/**
 * @param {string} label
 * @param {string} name
 * @param {string[]} values
 * @param {string} [chosen]
 * @param {string} [blank] what the empty value is called
 */
export function choice(label, name, values, chosen, blank = "nothing") {
  const options = values.map((value) => html("option", { value, selected: value === chosen }, value || blank));
  return html("label", { class: "field" }, label, html("select", { name }, options));
}

/**
 * @param {string} title
 * @param {string} action the label of its main button, or "" for none
 * @param {() => void} close
 * @param {(data: FormData) => unknown} submit
 * @param {import("../sangar/dom.js").Content[]} fields
 */
export function form(title, action, close, submit, fields) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    submit(new FormData(element));
    close();
  };
  const buttons = html(
    "div",
    { class: "row end" },
    button(action ? "Cancel" : "Close", "", close),
    action && html("button", { class: "primary" }, action),
  );
  const element = html("form", { class: "column", onsubmit }, html("h2", {}, title), fields, buttons);
  return element;
}
