/** The shapes that the workshop's modules share. */

/** @typedef {import("./spots.js").Spot} Spot */
/** @typedef {import("../sangar/hexmap.js").Hex} Hex */
/** @typedef {Record<string, any>} Schema a part of the forms' JSON Schema */
/** @typedef {{message: string, path: (string | number)[], line: number | null}} Problem */
/** @typedef {{colour?: string, unit?: any, vehicle?: any, gun?: any, weapon?: any, work?: string} | null} Looks */
/**
 * @typedef {object} Vocabulary
 * @property {Schema} schema
 * @property {Record<string, {title: string, description: string, examples: string[], field: Schema | null, sided: boolean}>} rules
 * @property {{id: string, name: string, colour: string}[]} armies
 * @property {{name: string, title: string}[]} boards
 * @property {string[]} overlays
 * @property {Record<string, string[]>} terrain its words, in groups
 * @property {string} opponent
 */
/**
 * @typedef {object} Scope whose part of the scenario a field is in
 * @property {string} army
 * @property {string} enemy
 * @property {string} colour
 * @property {string} label for its areas on the map
 * @property {boolean} [entering] its units start off the map
 * @property {boolean} [aside] its areas are shown only while they are painted
 */
/**
 * @typedef {object} Bench what every field is drawn with
 * @property {Vocabulary} words
 * @property {Spot} root
 * @property {Scope} scope
 * @property {import("./chart.js").Chart} chart
 * @property {import("./marks.js").Marks} marks
 * @property {(tool?: import("./chart.js").Tool) => void} redraw after a change of shape. Any other tool is put down.
 * @property {(work: () => Promise<unknown>) => Promise<void>} attempt shows its failure
 */

export {};
