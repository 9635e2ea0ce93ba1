// The way from a game that has just ended to the analysis board.

import { goLater } from "../app/address.js";
import { namesBySeat } from "../pages/parts.js";
import { analysisAddress } from "../pages/replay.js";
import * as api from "../server/api.js";
import { Refusal } from "../server/refusal.js";
import { button } from "../ui/controls.js";

/** @import { Table } from "../server/types.js" */

/** @param {Table} table */
export function analyseButton(table) {
  const open = async () => {
    const goOn = goLater();
    goOn(analysisAddress(await findReplay(table)));
  };
  return table.phase === "over" && table.moves.length > 0 && button("Analyse", open, { class: "button" });
}

/** @type {(one: string[], other: string[]) => boolean} */
const areSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * A table does not say which of the results is its game, so this looks for it. The name of the rules and the
 * moves would not do: a preset can have been changed since, and in a series another mark can open.
 * @param {Table} table
 */
async function findReplay({ rules, players, sides, moves }) {
  const names = namesBySeat(players.map(({ name }, index) => ({ name, seat: sides[index].seat })));
  const { games } = await api.games({ rules: rules.name, person: "" });
  for (const game of games) {
    const isAlike = game.revision === rules.revision && game.moves === moves.length;
    if (!isAlike || !areSame(namesBySeat(game.players), names)) continue;
    const replay = await api.replay(game.id, undefined);
    if (areSame(replay.moves, moves)) return replay;
  }
  throw Refusal.saying("This game is not among the latest results. Look for it under Standings.");
}
