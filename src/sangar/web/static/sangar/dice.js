/** A die, as an SVG group the size of a counter. It needs counters.css. */

import { svg } from "./dom.js";

/** Where the pips of each face are, on a grid of three by three. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * @param {number} face
 * @param {boolean} coloured
 * @param {number} [sides]
 */
export function drawDie(face, coloured, sides = 6) {
  if (sides !== 6) {
    return svg(
      "g",
      { class: "counter counter-die", role: "img", "aria-label": `Die: ${face}` },
      svg("path", { class: "counter-die-side", d: "M0-23L22-5V7L0 23L-22 7V-5Z" }),
      svg("path", { class: "counter-die-top", d: "M0-23L18 6L0 18L-18 6Z" }),
      svg("text", { y: 9, "text-anchor": "middle", "font-size": 19, "font-weight": 700 }, face),
    );
  }
  const label = `${coloured ? "Coloured" : "White"} die: ${face}`;
  return svg(
    "g",
    { class: `counter counter-die${coloured ? " coloured" : ""}`, role: "img", "aria-label": label },
    svg("rect", { class: "counter-die-side", x: -21, y: -20, width: 42, height: 42, rx: 9 }),
    svg("rect", { class: "counter-die-top", x: -21, y: -22, width: 42, height: 41, rx: 9 }),
    PIPS[face - 1].map((pip) =>
      svg("circle", { cx: (pip % 3) * 11 - 11, cy: Math.floor(pip / 3) * 11 - 12.5, r: 4.2 }),
    ),
  );
}
