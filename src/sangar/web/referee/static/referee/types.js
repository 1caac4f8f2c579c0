/** What the server tells the referee's page. */

/** @typedef {import("../table/types.js").Hex} Hex */
/** @typedef {import("../table/types.js").Location} Location */
/**
 * @typedef {object} UnitLine
 * @property {string} id
 * @property {string} side
 * @property {string} unit
 * @property {string} at
 * @property {string[]} [with]
 * @property {string[]} [status]
 * @property {string | null} [facing]
 * @property {string | null} [aboard]
 * @property {number | string | null} [count]
 */
/** @typedef {{marker: string, at: string, side?: string | null, type?: string, facing?: string}} MarkerLine */
/** @typedef {{ask: string} & Record<string, any>} Question */
/**
 * @typedef {object} Situation a situation file, as data. A null is a key left out.
 * @property {string} map
 * @property {string} attacker
 * @property {string} phase
 * @property {UnitLine[]} units
 * @property {MarkerLine[]} markers
 * @property {Question[]} questions
 * @property {Record<string, string[]>} terrain
 * @property {Record<string, any>} rules
 * @property {Record<string, {elr?: number | string | null} | null>} sides
 * @property {string[]} [overlays]
 * @property {string} [title]
 */
/**
 * @typedef {object} Entry what the engine made of a line of `units`
 * @property {string} id
 * @property {Location | null} at
 * @property {string[]} pieces its counters in the position
 * @property {string[]} lacking what Sangar has no rules for
 * @property {boolean} vehicle
 * @property {boolean} leader
 * @property {boolean} faces
 * @property {string[]} statuses those that it could have
 * @property {string[]} uses its built-in weapons
 */
/**
 * @typedef {object} Answer
 * @property {string} verdict
 * @property {string} gist the verdict and the chief figures, in a line
 * @property {string} tone
 * @property {[string, string][]} facts
 * @property {(string | import("../table/types.js").Figure)[]} workings
 * @property {import("../table/types.js").Ruling["odds"]} odds
 * @property {string[]} doubts
 * @property {string[]} surprises where it departs from the question's `expect`
 * @property {Hex[]} origins
 * @property {Hex | null} aim
 * @property {Hex[]} path
 * @property {boolean} moves_first the path is that of a `during`
 */
/**
 * @typedef {object} Thread
 * @property {number} range
 * @property {boolean} blocked
 * @property {number} hindrance
 * @property {{hex: Hex, name: string, floors: string[]}[]} ends
 * @property {string} cause
 * @property {Hex[]} culprits
 * @property {string} graze
 * @property {string[]} doubts
 */
/**
 * @typedef {object} Heard
 * @property {Situation} situation
 * @property {string} text
 * @property {string} link empty if the position is too large for one
 * @property {(import("../sangar/hexmap.js").MapData & {key: string}) | null} map null if the page has it
 * @property {string[]} warnings
 * @property {import("../table/types.js").Position} position
 * @property {Entry[]} roster
 * @property {Thread | {error: string} | null} sight
 * @property {Answer[]} answers
 */
/**
 * @typedef {object} Palette
 * @property {{name: string, title: string}[]} boards
 * @property {Record<string, string>} sides
 * @property {string[]} phases
 * @property {Record<string, {title: string, phase: string | null, needs: string[], takes: string[], alone: boolean, nocturnal: boolean}>} questions
 * @property {Record<string, string[]>} words
 * @property {string[]} markers
 * @property {string[]} terrain
 */
/** @typedef {{infantry: string[], vehicles: string[], weapons: string[], guns: string[], crew: string}} Army */
/**
 * @typedef {object} Marks what a pane wants drawn over the map
 * @property {string[]} [selected] ids of units
 * @property {Hex | null} [hex]
 * @property {Thread | null} [thread]
 * @property {Answer} [answer]
 */
/**
 * @typedef {object} Pane one tab beside the map
 * @property {() => import("../sangar/dom.js").Child[]} draw
 * @property {() => string} prompt what a click on the map does
 * @property {(hex: import("../sangar/hexmap.js").MapHex) => unknown} click
 * @property {() => Marks} marks
 */

export {};
