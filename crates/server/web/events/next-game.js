// Takes the people at this device to their next game in an event.

import { currentAccount, membersHere } from "../app/accounts.js";
import { address, go, redirect } from "../app/address.js";
import { session } from "../app/session.js";
import { stored } from "../app/storage.js";
import { named } from "../ui/controls.js";
import { isDialogOpen, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { allOf } from "../ui/words.js";

/** @import { Page } from "../app/page.js" */

const MOST_REMEMBERED = 20;

/** Someone who walks away from their table means to, and Back must not bring them to it, or to another. */
const passedOver = stored("sessionStorage", "noughts.passedTables", /** @type {number[]} */ ([]));

/** The members who last sat down to an event's game in this tab, and so are taken to be holding the device. */
const lastSeated = stored("sessionStorage", "noughts.lastSeated", /** @type {(number | null)[]} */ ([]));

/** @param {number | null} member */
function tablesWaitingFor(member) {
  const notices = session.notices.get(member ?? 0) ?? [];
  const waiting = notices.filter(({ tournament, kind }) => tournament !== null && kind !== "ended");
  return waiting.map(({ table }) => table);
}

/** The tables at which an event is waiting for someone here. */
const waitingTables = () => membersHere().flatMap(({ id }) => tablesWaitingFor(id));

/**
 * @param {number} table at which this device has a game to play
 * @param {(number | null)[]} members who play it here
 */
export function noteSeated(table, members) {
  lastSeated.set(members);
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
  const goThere = () => (page.table ? redirect : go)(address("table", table));
  const players = membersHere().filter(({ id }) => tablesWaitingFor(id).includes(table));
  if (players.some(({ id }) => isHoldingDevice(id))) goThere();
  else askToPass(table, allOf(players.map(({ label }) => label)), goThere);
}

/** @param {number | null} member */
function isHoldingDevice(member) {
  const members = membersHere().map(({ id }) => id);
  if (members.length === 1) return true;
  const seated = lastSeated.get().filter((id) => members.includes(id));
  return seated.length > 0 ? seated.includes(member) : member === currentAccount()?.id;
}

/**
 * Showing the board starts its player's clock, so that waits until they have the device.
 * @param {number} table
 * @param {string} name
 * @param {() => void} goThere
 */
function askToPass(table, name, goThere) {
  const askedAt = location.hash;
  openDialog({
    title: `Pass to ${name}`,
    content: () => h("p", {}, "The next game is for ", named(name), ". Tap when you are ready to play."),
    submit: { label: "I am ready", action: goThere },
    closeLabel: "Not now",
    applies: () => waitingTables().includes(table),
    onClose() {
      // It also closes when the page changes, as it does when the last table closes. That is no answer.
      if (location.hash === askedAt) passedOver.set([table, ...passedOver.get()].slice(0, MOST_REMEMBERED));
    },
  });
}
