// Forfeiting a pairing and withdrawing its absentees, without the next round being paired in between.

import { knownPairings } from "./state.js";

/** @import { Pairing } from "../server/types.js" */
/** @import { EventState } from "./state.js" */

/**
 * @param {EventState} state
 * @param {Pairing} pairing
 * @param {number[]} absent counted from 0
 */
export async function forfeitAndWithdraw(state, pairing, absent) {
  const people = absent.map((index) => pairing.people[index]).filter((person) => person !== null);
  await state.reading.reload();
  const present = state.tournament && knownPairings(state.tournament).find(({ id }) => id === pairing.id);
  if (absent.length === 1 && present?.result === null) {
    // A withdrawal forfeits the pairing in the same step.
    await state.act({ action: "withdraw", person: people[0] });
    return;
  }
  // Withdrawing one of two would make the other the winner, so the forfeit has to come first.
  await whilePaused(state, async () => {
    await state.act({ action: "forfeit", pairing: pairing.id, absent });
    for (const person of people) {
      if (state.tournament?.status === "playing") await state.act({ action: "withdraw", person });
    }
  });
}

/**
 * @param {EventState} state
 * @param {() => Promise<void>} work
 */
async function whilePaused(state, work) {
  if (state.tournament?.paused) return work();
  await state.act({ action: "pause" });
  try {
    await work();
  } finally {
    if (state.tournament?.status === "playing") await state.act({ action: "resume" });
  }
}
