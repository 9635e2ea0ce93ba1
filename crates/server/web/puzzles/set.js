// A set of puzzles, and how far someone has got with it.

import { address } from "../app/address.js";
import { storedRecent } from "../app/storage.js";
import * as api from "../server/api.js";
import { UNTRIED } from "./solving.js";

/** @import { Route } from "../app/address.js" */
/** @import { Puzzle } from "../server/types.js" */
/** @import { Progress } from "./solving.js" */

/** @typedef {{ rules: string, depth: number | undefined, seed: number }} Order With no depth, any will do. */
/** @typedef {{ puzzles: Puzzle[], progress: Progress[], current: number }} PuzzleSet */

const SEEDS = 1_000_000;

/**
 * @param {"solve" | "worksheet"} page
 * @param {Order} order
 */
export function setAddress(page, { rules, depth, seed }) {
  return address(page, rules, { depth: String(depth ?? ""), seed: String(seed) });
}

/**
 * @param {string} rules
 * @param {number | undefined} depth
 */
export function freshSetAddress(rules, depth) {
  return setAddress("solve", { rules, depth, seed: Math.floor(Math.random() * SEEDS) });
}

/** @param {URLSearchParams} filters */
export const depthIn = (filters) => Number.parseInt(filters.get("depth") ?? "") || undefined;

/**
 * @param {Route} route
 * @returns {Order}
 */
export function orderIn({ argument, filters }) {
  return { rules: argument, depth: depthIn(filters), seed: Number.parseInt(filters.get("seed") ?? "") || 0 };
}

/** @param {Order} order */
export function keptSet(order) {
  return storedRecent(
    "noughts.puzzles",
    setAddress("solve", order),
    /** @type {PuzzleSet | undefined} */ (undefined),
  );
}

/**
 * The search is against the clock, so the same order need not give the same set twice. The tab keeps it.
 * @param {Order} order
 * @returns {Promise<PuzzleSet>}
 */
export async function loadSet(order) {
  const kept = keptSet(order);
  const earlier = kept.get();
  if (earlier) return earlier;
  const { puzzles } = await api.puzzles(order);
  const set = { puzzles, progress: puzzles.map(() => UNTRIED), current: 0 };
  if (puzzles.length > 0) kept.set(set);
  return set;
}
