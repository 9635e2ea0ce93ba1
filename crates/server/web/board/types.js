// A position as data, as the server sends it.

/**
 * @typedef {object} View
 * @property {GridView[]} grids
 * @property {Record<string, CellView | undefined>} cells
 * @property {string[][]} lines
 * @property {{ from: string, to: string, piece: Piece }[]} claims
 * @property {{ seat: number, pieces: Piece[] }[]} reserves
 * @property {{ label: string, value: string }[]} scores
 * @property {string} status
 */

/**
 * @typedef {object} GridView
 * @property {string} title
 * @property {string} prefix
 * @property {number} width
 * @property {number} height
 * @property {boolean} unbounded
 * @property {[number, number] | null} boxes
 */

/**
 * @typedef {object} CellView
 * @property {Piece[]} pieces
 * @property {boolean} [last]
 * @property {boolean} [closed]
 * @property {boolean} [blocked]
 * @property {string} [forbidden]
 */

/**
 * @typedef {object} Piece
 * @property {string} text
 * @property {number} [seat]
 * @property {number} [colour]
 * @property {number} [size]
 * @property {boolean} [tentative]
 * @property {boolean} [fading]
 */

/** @typedef {{ cell?: string, choice?: string }} Pick One click: on a cell, or on a button. */
/** @typedef {{ name: string, gestures: Pick[][] }} Offer A legal move, and the ways to make it. */

export {};
