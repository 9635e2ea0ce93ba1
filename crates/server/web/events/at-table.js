// What an event adds to one of its tables: where the game belongs, and what comes after it.

import { address } from "../app/address.js";
import { storedRecent } from "../app/storage.js";
import * as api from "../server/api.js";
import { Resource } from "../server/resource.js";
import { playersHere } from "../table/seating.js";
import { linkButton, named } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { noteGameOver, noteSeated } from "./next-game.js";

/** @import { Progress, Table } from "../server/types.js" */

/** Following the event's stream would have a whole arena ask again after each of its results. */
const POLL_MS = 3000;

/**
 * A closed table cannot say whose it was, so the tab remembers, for a reload or Back.
 * @param {number} table
 */
const eventOfTable = (table) => storedRecent("noughts.eventOfTable", String(table), 0);

/**
 * The address of the event that a table belongs to, if this tab has seen that it does.
 * @param {number} table
 */
export function eventAddressOf(table) {
  const id = eventOfTable(table).get();
  return id ? address("event", id) : undefined;
}

/**
 * @param {Table} table
 * @param {string} [kind]
 */
export function backToEvent({ tournament }, kind) {
  return tournament && linkButton("Back to the event", address("event", tournament.id), kind);
}

/** Follows a table, and does nothing unless it is an event's. */
export class EventAtTable {
  #isRemembered = false;
  /** @type {Resource<undefined, { name: string, progress: Progress }[]> | undefined} */
  #standing;
  #poll = 0;

  /** @param {Table} table as it is now on the screen */
  follow(table) {
    const { id, tournament, phase } = table;
    if (!tournament) return;
    if (!this.#isRemembered) eventOfTable(id).set(tournament.id);
    this.#isRemembered = true;
    if (playersHere(table).length === 0) return;
    if (phase !== "over") {
      noteSeated(
        id,
        playersHere(table).map(({ account }) => account.id),
      );
    } else if (!this.#standing) {
      noteGameOver(id);
      this.#standing = Resource.of(() => fetchProgress(table, tournament.id));
      this.#poll = setInterval(() => void this.#standing?.reload(), POLL_MS);
    }
  }

  stop() {
    clearInterval(this.#poll);
  }

  /**
   * Which game this is, since each round can have another; and afterwards, where the players here stand.
   * @param {Table} table
   */
  drawRemarks({ tournament, phase, moves, players, rules }) {
    const isOpening = phase === "playing" && moves.length < players.length;
    if (tournament && isOpening) return h("p", {}, "The game is ", named(rules.name), ".");
    const all = this.#standing?.value ?? [];
    return all.map(({ name, progress }, index) => {
      const isRepeat = index > 0 && progress.next === all[0].progress.next;
      const next = !isRepeat && h("span", {}, " ", progress.next);
      return h("p", { class: "progress" }, all.length > 1 && [named(name), ": "], progress.text, next);
    });
  }
}

/**
 * @param {Table} table
 * @param {number} event
 */
function fetchProgress(table, event) {
  const requests = playersHere(table).map(async ({ name, account }) => {
    return { name, progress: await api.progress(event, account) };
  });
  return Promise.all(requests);
}
