/** The editor's tabs, in the order in which a card is copied. */

import { button, place } from "./controls.js";
import { field, formFields } from "./fields.js";
import { GROUND_KEYS, groundTab } from "./ground.js";
import { OBJECTIVE } from "./pictures.js";
import { specialRules } from "./rules.js";
import { addSide, sideName, sideTab } from "./sides.js";

/** @typedef {import("./types.js").Bench} Bench */
/** @typedef {import("../sangar/dom.js").Child} Child */
/** @typedef {{id: string, title: string, content: Child}} Tab */

/** @type {(bench: Bench) => Tab[]} */
export function tabsOf(bench) {
  const { root, words } = bench;
  const sides = root.key("sides").keys();
  const usual = ["title", "date", "turns", "sets_up_first", "moves_first", "briefing"];
  const elsewhere = [...GROUND_KEYS, "sides", "rules", "text_rules", "victory", "scoring"];
  const victory = { ...bench, scope: { ...bench.scope, colour: OBJECTIVE, label: "Victory", aside: false } };
  const missing =
    sides.length !== 2 &&
    place(root.key("sides"), "entry", sides.length < 2 && button("Add a side", () => addSide(bench)));
  return [
    {
      id: "scenario",
      title: "Scenario",
      content: [missing, ...[formFields(bench, { ...words.schema, required: [] }, root, { usual, elsewhere })].flat(2)],
    },
    { id: "map", title: "Map", content: groundTab(bench) },
    ...sides.map((id, index) => ({ id: `side-${index}`, title: sideName(bench, id), content: sideTab(bench, id) })),
    { id: "rules", title: "Rules", content: [specialRules(bench), field(bench, words.schema, root, "text_rules")] },
    {
      id: "victory",
      title: "Victory",
      content: ["victory", "scoring"].map((key) => field(victory, words.schema, root, key)),
    },
  ];
}
