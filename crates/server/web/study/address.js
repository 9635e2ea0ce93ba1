// A study's address holds its rules and its main line, so it can be reloaded and passed on.

import { address } from "../app/address.js";
import { drawMissing } from "../pages/parts.js";
import { problem } from "../ui/controls.js";

/** @import { Route } from "../app/address.js" */
/** @import { Page } from "../app/page.js" */
/** @import { Subject } from "../server/types.js" */

/**
 * @typedef {object} StudyLink
 * @property {Subject} subject
 * @property {string[]} moves the main line
 * @property {number} [at] how many of them have been played. Without it, all have.
 * @property {string[]} names of the players, by seat
 * @property {string[]} remarks what else is known of the game, such as its result
 */

/** @param {string[] | undefined} list */
const packed = (list) => (list?.some(Boolean) ? JSON.stringify(list) : "");

/**
 * @param {Partial<StudyLink> & { subject: Subject }} link
 * @param {"analysis" | "setup"} page
 */
export function studyAddress({ subject, moves = [], at, names, remarks }, page = "analysis") {
  return address(page, subject.rules, {
    game: String(subject.game ?? ""),
    set: packed(subject.set),
    first: subject.first ?? "",
    start: subject.start ? JSON.stringify(subject.start) : "",
    moves: moves.join(" "),
    at: at === undefined || at === moves.length ? "" : String(at),
    names: packed(names),
    remarks: packed(remarks),
  });
}

/** @param {string | null} text */
function unpacked(text) {
  const list = /** @type {unknown} */ (JSON.parse(text ?? "[]"));
  if (!Array.isArray(list)) throw new SyntaxError("not a list");
  return /** @type {unknown[]} */ (list).map(String);
}

/**
 * @param {Route} route
 * @returns {StudyLink | undefined} nothing if the address was cut short or mistyped
 */
export function readStudyAddress({ argument, filters }) {
  const game = filters.get("game");
  const at = filters.get("at");
  const hasBadNumber = [game, at].some((number) => number !== null && !/^\d{1,9}$/.test(number));
  if (hasBadNumber || (game === null && !argument)) return undefined;
  try {
    const set = unpacked(filters.get("set"));
    // The server checks a start, as it does the moves.
    const start = /** @type {Subject["start"] | null} */ (JSON.parse(filters.get("start") ?? "null"));
    const first = filters.get("first") ?? undefined;
    const rules = game === null ? { rules: argument, set, first } : { game: Number(game) };
    return {
      subject: { ...rules, start: start ?? undefined },
      moves: (filters.get("moves") ?? "").split(" ").filter(Boolean),
      at: at === null ? undefined : Number(at),
      names: unpacked(filters.get("names")),
      remarks: unpacked(filters.get("remarks")),
    };
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/**
 * @param {string} title
 * @returns {Page}
 */
export function damagedAddressPage(title) {
  const trouble = problem("Part of this address is missing or mistyped. Ask for the whole link again.");
  return { title: () => title, draw: () => drawMissing(title, trouble) };
}
