/** The shapes of what the server sends. `web/table/presenting` makes them. */

/** @typedef {[number, number]} Hex */
/** @typedef {[Hex, number]} Location a hex and a storey */
/** @typedef {{type: string} & Record<string, any>} Command */
/** @typedef {import("../sangar/hexmap.js").MapHex & {levels: number[], terrain: string}} TableHex */
/** @typedef {{title: string, kind: string, states: string[], rows: [string, string][], note: string}} Datasheet */
/**
 * @typedef {import("../sangar/counters.js").Weapon & {
 *   id: string, colour: string, facing: number | null, small_arm: boolean, card: Datasheet | null}} Weapon
 */
/**
 * @typedef {Omit<import("../sangar/counters.js").Unit, "weapons" | "vehicle"> & {
 *   id: string, side: string, label: string, type: string, force: string, location: Location | null,
 *   statuses: string[], weapons: Weapon[], aboard: string, commander: string,
 *   vehicle: (import("../sangar/machines.js").Vehicle & {card: Datasheet}) | null}} Unit
 */
/** @typedef {{title: string, total: string, terms: {value: string, label: string, rule: string, times: boolean}[]}} Figure */
/**
 * @typedef {object} Ruling
 * @property {boolean} legal
 * @property {string} summary or the reason for a refusal
 * @property {string} rule
 * @property {Figure[]} figures
 * @property {{title: string, chances: [string, number][]}[]} odds
 * @property {string[]} notes
 * @property {{kind: string, hexes: Hex[], chances: number[]}[]} [areas] to mark on the map. With `danger` to friends, the first note tells of it
 */
/** @typedef {{command: Command, minor: boolean, aimed: Aimed | null, ruling: Ruling, strength?: string, desperate?: boolean}} Proposal */
/**
 * @typedef {object} Course how a vehicle takes a route
 * @property {number} facing at its end
 * @property {number | null} corner where it ends, if in bypass
 * @property {boolean} stops
 * @property {[Location, number][]} turns
 * @property {Location[]} risks
 * @property {string} text
 */
/** @typedef {Proposal & {facing: number, cost: string, commands: Command[], course?: Course}} Facing */
/** @typedef {{unit: string, part: "hull" | "turret" | "gun" | "arrival", at: Location, options: Facing[]}} Dial */
/** @typedef {{command: Command, label: string, detail: string, hit: number | null, harm: number, effect: string, rare: boolean}} Way */
/** @typedef {{heading: string, at: Location}} Aimed */
/**
 * @typedef {object} Route
 * @property {Location} to
 * @property {number | null} corner where it ends, if in bypass
 * @property {string} cost
 * @property {string} note
 * @property {boolean} watched an enemy counter has a line of sight to some step of it
 * @property {Command[]} commands
 * @property {Ruling | null} ruling of a single step
 * @property {Location[]} [wakes] one entry for each S? that it would make check
 * @property {Course} [course]
 * @property {string} [mode] of a vehicle's
 */
/**
 * @typedef {object} Choices
 * @property {Route[]} routes
 * @property {Route[]} rushes the overruns that a click on the enemy may mean
 * @property {Proposal[]} shots the likeliest at each target
 * @property {Way[]} ways
 * @property {{unit: string, at: Location, text: string}[]} aspects the Target Facing of enemy AFV
 * @property {Dial[]} dials
 * @property {Proposal[]} actions
 * @property {Manner[]} manners
 * @property {string[]} barred the usual manners of moving that are not open to the selection
 * @property {Gaze | null} gaze
 * @property {Ruling[]} notes
 */
/** @typedef {{seen: Hex[], note: string}} Gaze what a selection sees at night */
/** @typedef {{lit: Hex[], seen: Hex[], flashes: Hex[]}} Darkness `seen` is by any of the side's units */
/** @typedef {{mode: string, label: string, hint: string}} Manner */
/**
 * @typedef {object} LogLine
 * @property {string} kind
 * @property {string} text
 * @property {string | null} side
 * @property {Location | null} place
 * @property {Location[]} origins
 * @property {number[]} dice
 * @property {string} outcome
 * @property {string} rule
 * @property {Figure[]} figures
 */
/** @typedef {{kind: string, label: string, location: Location, hindrance: number}} Marker */
/**
 * @typedef {object} Token
 * @property {string} kind
 * @property {Location} at
 * @property {string} label
 * @property {string} title
 * @property {string | null} colour of its side
 * @property {number | null} facing
 * @property {boolean} secret
 * @property {Location[]} line
 */
/**
 * @typedef {object} Position
 * @property {number} turn
 * @property {string} phase
 * @property {string} attacker
 * @property {Unit[]} units
 * @property {{location: Location, weapon: Weapon}[]} dropped
 * @property {{location: Location, firepower: number}[]} residuals
 * @property {Marker[]} markers
 * @property {Token[]} tokens
 * @property {{kind: string, name: string, at: Location, facing: number | null}[]} fortifications
 * @property {string[]} conditions
 * @property {Darkness | null} darkness
 * @property {string} terrain the key of its map
 * @property {boolean} corrected whether that differs from the scenario's
 * @property {{units: string[], at: Location | null, corners: number[]}[]} moving
 * @property {(string | null)[]} control
 * @property {{text: string, progress: string, met: boolean | null, depth?: number}[]} score
 * @property {Record<string, {sniper: Hex | null, san: number, elr: number, lost: number}>} sides
 */
/**
 * @typedef {object} Decision
 * @property {string} step
 * @property {string[]} actors
 * @property {Advice | null} advice
 * @property {string} hint
 * @property {{label: string, due: boolean} | null} general the commands that need no unit
 * @property {Proposal[]} grave commands that decide the game, such as a withdrawal
 * @property {{label: string, ruling: Ruling}} done
 * @property {string | null} chore
 * @property {Proposal | null} suggestion
 * @property {{from: Location | null, to: Location}[]} planned the steps that finishing would take
 * @property {{title: string, text: string} | null} lesson
 */
/** @typedef {{title: string, text: string, hints: {label: string, text: string, reach: Hex[]}[], focus: Hex | null}} Advice */
/** @typedef {{side: string, title: string, states: [string, boolean][], chits: boolean[], note: string}} SupportCard */
/** @typedef {{dice: number, sides?: number, options: string[], places: (Location | null)[], facings: number[]}} Question */
/**
 * @typedef {{
 *   side: string, revision: number | string, rewinds: number, deciding: string | null, busy: boolean, prompt: string,
 *   result: {winner: string, reason: string} | null, question: Question | null, can_undo: boolean,
 *   standing_order: string, every_phase?: boolean, stops?: string[], notices: string[],
 *   advised: boolean, delegated?: boolean,
 *   away?: boolean, petition: {side: string, words: string} | null, fire_orders: FireOrder[],
 *   log_from: number, log: LogLine[]}} Progress what the view of any game holds
 */
/**
 * @typedef {{
 *   sides: {id: string, name: string, colour: string}[], humans: string[], first: string, pupil?: string | null,
 *   overrides: boolean, map: {key: string}, online: OnlineFacts | null}} Seating what the briefing of any game holds
 */
/** @typedef {{then: "fire" | "hold" | "ask", units: string[], hexes: Hex[], odds: number}} FireOrder */
/** @typedef {{players: Record<string, string>, seed_hash: string, seen_lines: number}} OnlineFacts */
/** @typedef {Position & Progress & {decision: Decision | null, every_phase: boolean, stops: string[], support: SupportCard[]}} View */
/**
 * @typedef {object} Side
 * @property {string} id
 * @property {string} name
 * @property {string} colour
 * @property {string} orders
 * @property {string} balance
 * @property {{name: string, units: string, arrives: string}[]} forces
 * @property {{name: string, values: string, note: string, vehicle?: import("../sangar/machines.js").Vehicle,
 *   gun?: import("../sangar/counters.js").Weapon}[]} equipment
 * @property {string[]} unit_types
 * @property {string[]} weapon_types
 */
/**
 * @typedef {object} Card
 * @property {string} title
 * @property {string} date
 * @property {string} briefing
 * @property {number} turns
 * @property {string | null} pupil the side that the guide teaches
 * @property {string} victory
 * @property {{enemy: string[], rules: [string, string][], ends_from: number, edges: Record<string, string>} | null} mission if it is solitaire
 * @property {string[]} special_rules
 * @property {string[]} text_rules
 * @property {string | null} balance
 * @property {Side[]} sides
 */
/**
 * @typedef {Card & {
 *   map: {width: number, height: number, picture: string, hexes: TableHex[], key: string, terrain_lines: string},
 *   terrain_words: Record<"terrain" | "feature" | "height" | "hexside", string[]>, marker_kinds: string[],
 *   fortification_kinds: string[], implied_rules: string[],
 *   objectives: {name: string, hexes: Hex[]}[], marked: Hex[], phases: {id: string, name: string, stop: string | null}[],
 *   statuses: {infantry: string[], vehicle: string[]}, mechanized: boolean, facings: string[],
 *   free_los: boolean, overrides: boolean, online: OnlineFacts | null, warnings: string[],
 *   focus: [number, number], humans: string[], first: string}} Briefing
 */

export {};
