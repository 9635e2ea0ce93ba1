// Rolling on the analysis board, where the server leaves each outcome to the person.

/** @import { ShownPosition } from "../server/types.js" */

/**
 * One of the outcomes on offer, each as likely as its odds say.
 * @param {ShownPosition} position in which a roll is next
 */
export function randomOutcome({ offers, odds }) {
  const total = odds.reduce((sum, weight) => sum + weight, 0);
  let left = Math.random() * total;
  for (const [index, weight] of odds.entries()) {
    left -= weight;
    if (left < 0) return offers[index].name;
  }
  // Only rounding leads here.
  return offers[offers.length - 1].name;
}
