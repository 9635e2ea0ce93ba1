// Takes the people at this device to their next game in an event.

import { currentAccount, membersHere } from "../app/accounts.js";
import { address, go, redirect } from "../app/address.js";
import { session } from "../app/session.js";
import { stored } from "../app/storage.js";
import { named } from "../ui/controls.js";
import { isDialogOpen, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/screen.js";
import { allOf } from "../ui/words.js";

/** @import { Page } from "../app/page.js" */

const MOST_REMEMBERED = 20;
/** A round's tables open one by one, and each member's news comes by itself. This is time for the rest of it. */
const REST_OF_NEWS_MS = 750;

/** Someone who walks away from their table means to, and Back must not bring them to it, or to another. */
const passedOver = stored("sessionStorage", "noughts.passedTables", /** @type {number[]} */ ([]));

/** The members who last sat down to an event's game in this tab, and so are taken to be holding the device. */
const lastSeated = stored("sessionStorage", "noughts.lastSeated", /** @type {(number | null)[]} */ ([]));

/** The table that they sat down at, until its game is seen to be over. It may end while the tab is asleep. */
const seatedAt = stored("sessionStorage", "noughts.seatedAt", 0);

/** The waiting tables as they were last heard of, and whether that was long enough ago to act on. */
let news = { tables: "", isComplete: true, timer: 0 };

/** @param {number | null} member */
function tablesWaitingFor(member) {
  const notices = session.notices.get(member ?? 0) ?? [];
  const waiting = notices.filter(({ tournament, kind }) => tournament !== null && kind !== "ended");
  return waiting.map(({ table }) => table);
}

/** The tables at which an event is waiting for someone here. */
const waitingTables = () => membersHere().flatMap(({ id }) => tablesWaitingFor(id));

/** @param {number} table */
const playersAt = (table) => membersHere().filter(({ id }) => tablesWaitingFor(id).includes(table));

/** @param {number} table */
const namesAt = (table) => allOf(playersAt(table).map(({ label }) => label));

/**
 * @param {number} table at which this device has a game to play
 * @param {(number | null)[]} members who play it here
 */
export function noteSeated(table, members) {
  lastSeated.set(members);
  seatedAt.set(table);
  const tables = new Set([table, ...waitingTables(), ...passedOver.get()]);
  passedOver.set([...tables].slice(0, MOST_REMEMBERED));
}

/** @param {number} table whose game is over, or which has closed. If it was played here, any other is due again. */
export function noteGameOver(table) {
  if (seatedAt.get() !== table) return;
  seatedAt.set(0);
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

/** A shared device must know of all its members' games before it picks one. */
function hasAllNews() {
  const tables = waitingTables().join();
  if (tables !== news.tables) {
    clearTimeout(news.timer);
    const complete = () => {
      news.isComplete = true;
      redraw();
    };
    news = { tables, isComplete: false, timer: setTimeout(complete, REST_OF_NEWS_MS) };
  }
  return news.isComplete;
}

/** @param {Page} page that is on the screen */
export function goToNextGame(page) {
  if (!page.canBeLeftForGame?.() || document.hidden || isBusy()) return;
  if (membersHere().length > 1 && !hasAllNews()) return;
  const table = dueTable();
  if (table === undefined || table === page.table?.id) return;
  // The last table is about to close, so it is nothing to go back to.
  const goThere = () => (page.table ? redirect : go)(address("table", table));
  if (playersAt(table).some(({ id }) => isHoldingDevice(id))) goThere();
  else askToPass(table, goThere);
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
 * @param {() => void} goThere
 */
function askToPass(table, goThere) {
  const askedAt = location.hash;
  const name = namesAt(table);
  // Late news can bring an earlier game, or a second player for this one.
  const applies = () => dueTable() === table && namesAt(table) === name;
  openDialog({
    title: `Pass to ${name}`,
    content: () => h("p", {}, "The next game is for ", named(name), ". Tap when you are ready to play."),
    submit: { label: "I am ready", action: goThere },
    closeLabel: "Not now",
    applies,
    onClose() {
      // It also closes when it no longer applies, or the page changes with the last table. Neither is an answer.
      const isDeclined = applies() && location.hash === askedAt;
      if (isDeclined) passedOver.set([table, ...passedOver.get()].slice(0, MOST_REMEMBERED));
    },
  });
}
