// A table's side of making a move: whose turn it is here, sending the move, and asking for a hint.

import * as api from "../server/api.js";
import { Moving } from "./moving.js";
import { playersWhoMay } from "./seating.js";

/** @import { Account, Table } from "../server/types.js" */
/** @import { Cover } from "./cover.js" */
/** @import { Turn } from "./moving.js" */
/** @import { TableState } from "./state.js" */

/** @param {Table} table */
const moverAt = (table) => playersWhoMay(table, "move").at(0);

/**
 * @param {Table} table
 * @returns {Turn}
 */
function turnAt(table) {
  const { step, picture, offers, moves, sides, turn, players } = table;
  const mover = moverAt(table);
  const seat = mover && sides[mover.index].seat;
  const whyWait = turn === null ? undefined : `It is ${players[turn].name}'s turn.`;
  return { step, picture, offers, moves, seat, whyWait };
}

/**
 * @param {TableState} state
 * @param {Cover} cover
 */
export function movingAt(state, cover) {
  /** @param {string} move */
  async function play(move) {
    const mover = moverAt(state.table);
    if (!mover) return;
    const { discovery, turn } = await state.act(
      { action: "move", move, step: state.table.step },
      mover.account,
    );
    if (discovery?.player === mover.index && turn !== mover.index) cover.tellMover(discovery.text);
  }
  return new Moving(() => turnAt(state.table), play);
}

/**
 * @param {TableState} state
 * @param {Moving} moving
 * @param {Account} account
 */
export async function showHint(state, moving, account) {
  const { id, step } = state.table;
  moving.advice = "Thinking…";
  const { move, reason } = await api.hint(id, account);
  if (step !== state.table.step) return;
  const taps = moving.suggest(move);
  moving.advice = `Try ${taps}. ${reason}`;
}
