/** What appears over the table for a moment: a message, a menu at the pointer, a dialog. */

import { fill, find, html } from "../sangar/dom.js";

/** @typedef {{label: string, run: () => unknown}} Option */

const toast = find("#toast", HTMLElement);
const menu = find("#menu", HTMLElement);
let toastTimer = 0;

/** @param {string} message */
export function complain(message) {
  toast.textContent = message;
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), 3000 + message.length * 45);
}

/** @returns {boolean} whether a menu was open */
export function dismiss() {
  const open = !menu.hidden;
  menu.hidden = toast.hidden = true;
  return open;
}

/**
 * Do the only option, or ask which.
 *
 * @param {Option[]} options
 * @param {MouseEvent} click
 */
export function chooseAt(options, click) {
  if (options.length < 2) return void options[0]?.run();
  fill(
    menu,
    options.map(({ label, run }) =>
      html("button", { class: "quiet", role: "menuitem", onclick: () => (dismiss(), run()) }, label),
    ),
  );
  menu.hidden = false;
  const frame = find("#map", HTMLElement).getBoundingClientRect();
  menu.style.left = `${Math.max(0, Math.min(click.clientX - frame.left + 8, frame.width - menu.offsetWidth - 8))}px`;
  menu.style.top = `${Math.max(0, Math.min(click.clientY - frame.top + 8, frame.height - menu.offsetHeight - 8))}px`;
  menu.querySelector("button")?.focus({ preventScroll: true });
}

/**
 * @param {string} kind a class for the dialog
 * @param {(close: () => void) => import("../sangar/dom.js").Child} content
 * @returns {Promise<void>} when it has closed
 */
export function dialog(kind, content) {
  return new Promise((resolve) => {
    /** @type {HTMLDialogElement} */
    const element = html("dialog", { class: kind, onclose: () => (element.remove(), resolve()) });
    fill(
      element,
      content(() => element.close()),
    );
    element.ariaLabel = element.querySelector("h2")?.textContent ?? null;
    document.body.append(element);
    element.showModal();
    element.scrollTop = 0;
  });
}

/**
 * @param {string} label
 * @param {string} key its shortcut, or ""
 * @param {() => unknown} onclick
 * @param {import("../sangar/dom.js").Attributes} [attributes]
 */
export function button(label, key, onclick, attributes = {}) {
  const hint = key && html("kbd", { "aria-hidden": true }, key);
  return html("button", { type: "button", onclick, "data-key": key.toLowerCase() || null, ...attributes }, label, hint);
}
