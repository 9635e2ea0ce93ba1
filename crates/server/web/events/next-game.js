// Takes the people at this device to their next game in an event.

import { membersHere } from "../app/accounts.js";
import { address, go, redirect } from "../app/address.js";
import { session } from "../app/session.js";
import { stored } from "../app/storage.js";
import { isDialogOpen } from "../ui/dialog.js";

/** @import { Page } from "../app/page.js" */

const MOST_REMEMBERED = 20;

/** Someone who walks away from their table means to, and Back must not bring them to it, or to another. */
const passedOver = stored("sessionStorage", "noughts.passedTables", /** @type {number[]} */ ([]));

/** The tables at which an event is waiting for someone here. */
function waitingTables() {
  const notices = membersHere().flatMap(({ id }) => session.notices.get(id ?? 0) ?? []);
  const waiting = notices.filter(({ tournament, kind }) => tournament !== null && kind !== "ended");
  return waiting.map(({ table }) => table);
}

/** @param {number} table at which this device has a game to play */
export function noteSeated(table) {
  const tables = new Set([table, ...waitingTables(), ...passedOver.get()]);
  passedOver.set([...tables].slice(0, MOST_REMEMBERED));
}

/** @param {number} table whose game has just ended, so that any other is due again */
export function noteGameOver(table) {
  passedOver.set([table]);
}

/** The one that has waited longest. Two shared devices then pick the same, and neither waits on the other. */
function dueTable() {
  const tables = waitingTables().filter((table) => !passedOver.get().includes(table));
  return tables.sort((a, b) => a - b).at(0);
}

function isBusy() {
  const isTyping = document.activeElement?.matches("textarea, input:not([type=checkbox])");
  return isTyping || isDialogOpen();
}

/** @param {Page} page that is on the screen */
export function goToNextGame(page) {
  if (!page.canBeLeftForGame?.() || document.hidden || isBusy()) return;
  const table = dueTable();
  if (table === undefined || table === page.table?.id) return;
  // The last table is about to close, so it is nothing to go back to.
  if (page.table) redirect(address("table", table));
  else go(address("table", table));
}
