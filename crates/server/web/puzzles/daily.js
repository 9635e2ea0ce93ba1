// The group's puzzle of the day.

import { currentAccount, identity } from "../app/accounts.js";
import { address } from "../app/address.js";
import { stored } from "../app/storage.js";
import { drawMissing, namesBySeat } from "../pages/parts.js";
import { particulars } from "../pages/standings.js";
import * as api from "../server/api.js";
import { Resource } from "../server/resource.js";
import { keyOfLine } from "../study/positions.js";
import { linkButton, note, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { allOf } from "../ui/words.js";
import { drawPuzzle } from "./screen.js";
import { isSolvedUnaided, Solving, UNTRIED } from "./solving.js";

/** @import { PageMaker } from "../app/page.js" */
/** @import { DailyPuzzle } from "../server/types.js" */
/** @import { Progress } from "./solving.js" */

/** @typedef {{ date: string, line: string, progress: Progress }} Kept */

const TITLE = "Puzzle of the day";

/** Each person on a shared device solves it for themselves. */
function keptProgress() {
  const account = currentAccount();
  const key = `noughts.daily.${account ? identity(account) : ""}`;
  return stored("localStorage", key, /** @type {Kept | undefined} */ (undefined));
}

/** It asks the server nothing, since finding the puzzle takes a search. The server's days are in UTC too. */
export function isDailySolved() {
  const kept = keptProgress().get();
  const isToday = kept !== undefined && new Date().toISOString().startsWith(kept.date);
  return isToday && isSolvedUnaided(kept.progress);
}

/** @param {DailyPuzzle} daily */
function startSolving({ date, subject, puzzle }) {
  const kept = keptProgress();
  const earlier = kept.get();
  // The puzzle can change during a day, as when its game is erased.
  const line = keyOfLine(puzzle.moves);
  const isSame = earlier?.date === date && earlier.line === line;
  const keep = (/** @type {Progress} */ progress) => kept.set({ date, line, progress });
  return new Solving(subject, puzzle, isSame ? earlier.progress : UNTRIED, keep);
}

/** @type {PageMaker} */
export function dailyPage() {
  const loaded = Resource.of(api.dailyPuzzle);
  /** @type {Solving | undefined} */
  let solving;
  return {
    title: () => TITLE,
    isQuiet: true,
    isFullScreen: () => solving?.shown.value !== undefined,
    draw() {
      const daily = loaded.value;
      if (!daily) return drawMissing(TITLE, loaded.drawTrouble());
      solving ??= startSolving(daily);
      const names = namesBySeat(daily.from?.players ?? []);
      const origin = daily.from ? `From a game between ${allOf(names)}.` : "";
      const more = address("puzzles", daily.from?.rules ?? daily.subject.rules);
      return drawPuzzle(solving, {
        title: TITLE,
        back: { label: "Back to the tables", href: address("") },
        names,
        origin,
        onward: linkButton("More puzzles", more, solving.progress.isSolved ? "primary" : ""),
        details: () => drawDetails(daily, origin),
      });
    },
  };
}

/**
 * @param {DailyPuzzle} daily
 * @param {string} origin
 */
function drawDetails({ from, subject, puzzle }, origin) {
  const link = from
    ? linkButton("See that game", address("game", from.id, { at: String(puzzle.moves.length) }))
    : linkButton("Read the rules", address("rules", subject.rules));
  return [
    h(
      "p",
      {},
      origin || "The computer made this one. When your group's own games hold a puzzle, it comes from them.",
    ),
    from && note(particulars(from)),
    isDailySolved() && h("p", {}, h("strong", {}, "You have solved today's. There is another tomorrow.")),
    row(link),
  ];
}
