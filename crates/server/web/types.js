// What the server sends. docs/routes.md describes each field.

/** @import { Offer, View } from "./board/types.js" */

/** @typedef {{ id: number, name: string, label: string }} Person */

/**
 * @typedef {object} Group
 * @property {string} name
 * @property {Person | null} me
 * @property {boolean} joining
 * @property {{ code: string, link: string }} join
 * @property {string | null} tonight
 * @property {Person[]} people
 * @property {{ name: string, summary: string, number: number, revision: string }[]} presets
 * @property {{ id: number, name: string, summary: string, by: string }[]} proposals
 * @property {{ id: number, rules: string, phase: Phase, players: Player[] }[]} tables
 */

/**
 * @typedef {object} Variants
 * @property {{ name: string, title: string, summary: string, origin: string }[]} variants
 * @property {string[]} house_rules
 */

/** @typedef {{ name: string, summary: string, sections: { heading: string, sentences: string[] }[] }} RulesText */
/** @typedef {{ name: string, options: Record<string, unknown> }} Plugin */
/** @typedef {{ message: string, help: string | null, key: string | null }} Diagnostic */

/**
 * @typedef {object} Rules
 * @property {string} name
 * @property {string} revision
 * @property {number} seats
 * @property {RulesText} text
 * @property {RulesText} easy
 * @property {View} view
 * @property {Record<string, unknown>} keys
 * @property {Plugin | null} plugin
 * @property {Plugin[]} house_rules
 * @property {string} toml
 */

/** @typedef {"agreeing" | "playing" | "over"} Phase */
/** @typedef {"open" | { person: number } | { computer: string } | { guest: string }} Place */

/**
 * @typedef {object} Player
 * @property {"person" | "computer" | "guest" | "open"} kind
 * @property {string} name
 * @property {number | null} by
 * @property {string | null} level
 * @property {boolean} accepted
 */

/**
 * @typedef {object} Table
 * @property {number} id
 * @property {number} version
 * @property {number} step
 * @property {Phase} phase
 * @property {number | null} opener
 * @property {{ name: string, revision: string, takebacks: boolean, hints: boolean }} rules
 * @property {Player[]} players
 * @property {{ seat: number, side: string }[]} sides
 * @property {View} view
 * @property {string} headline
 * @property {number | null} turn
 * @property {number[] | null} winners
 * @property {Offer[]} offers
 * @property {boolean} more_offers
 * @property {string[]} moves
 * @property {{ kind: "takeback" | "draw" | "rematch", from: number, agreed: number[] } | null} proposal
 * @property {{ allowed_ms: number | null, game_ms: number[] | null } | null} clock
 * @property {number} elapsed_ms
 * @property {{ wins: number[], draws: number, score: string, result: string | null }} series
 * @property {string | null} fault
 */

/** @typedef {{ won: number, drawn: number, lost: number }} Tally */

/**
 * @typedef {object} Standings
 * @property {string[]} rules
 * @property {(Tally & { person: number, name: string, played: number, points: number })[]} rows
 * @property {(Tally & { person: number, opponent: number })[]} head_to_head
 */

/**
 * @typedef {object} Game
 * @property {number} id
 * @property {string} rules
 * @property {string} ended
 * @property {number} moves
 * @property {boolean} void
 * @property {{ name: string, seat: number, result: "won" | "drawn" | "lost" }[]} players
 */

/** @typedef {{ game: Game, moves: string[], at: number, view: View, headline: string }} Replay */

/**
 * Builds a page. `signal` fires when the reader leaves it.
 * @typedef {(visit: { argument: string, group: Group, signal: AbortSignal }) => Promise<HTMLElement>} Page
 */

export {};
