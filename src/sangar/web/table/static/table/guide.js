/** The guide's lesson, in a strip above the map. */

import { fill, find, html } from "../sangar/dom.js";
import { button } from "./popups.js";

const strip = find("#lesson", HTMLElement);

export function dismissGuide() {
  strip.hidden = true;
}

/** @param {import("./types.js").Decision["lesson"]} lesson without one, the last stays, faded */
export function showLesson(lesson) {
  strip.classList.toggle("past", !lesson);
  if (!lesson) return;
  const folded = strip.classList.contains("folded");
  const toggle = () => {
    strip.classList.toggle("folded");
    showLesson(lesson);
  };
  strip.hidden = false;
  fill(
    strip,
    html("h2", {}, lesson.title),
    !folded && html("p", {}, lesson.text),
    button(folded ? "Show the guide" : "Hide", "", toggle, { class: "small quiet" }),
  );
}
