/** The computer players, as the levels that a person chooses among. */

import { html } from "../sangar/dom.js";

const LEVELS = new Map([
  ["standard", "plays its best"],
  ["greedy", "takes what is nearest, with no plan"],
  ["easy", "overlooks many of its shots"],
  ["random", "does anything legal"],
  ["idle", "does nothing, for practice"],
]);

/** @param {string[]} names the usual one first */
export function levelOptions(names) {
  const order = [...LEVELS.keys()];
  return names
    .toSorted((a, b) => order.indexOf(a) - order.indexOf(b))
    .map((name) =>
      html(
        "option",
        { value: name, selected: name === names[0] },
        `The computer, ${name}`,
        LEVELS.has(name) && `: ${LEVELS.get(name)}`,
      ),
    );
}
