// A table as the server last described it, and asking the server to change it.

import * as api from "../server/api.js";
import { refusalOnly } from "../server/refusal.js";
import { byLatestKey } from "../server/resource.js";
import { redraw } from "../ui/screen.js";
import { playersWhoMay } from "./seating.js";

/** @import { Account, Table, TableRequest } from "../server/types.js" */
/** @typedef {TableRequest extends infer R ? (R extends unknown ? Omit<R, "hold_clock"> : never) : never} Action */

const RETRY_MS = 1000;
const OVERTAKING_MS = 2000;

export class TableState {
  #receivedAt = performance.now();
  #isOutOfTouch = false;
  #isReportingSeen = false;
  #rules;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.#rules = byLatestKey((/** @type {string} */ _revision) => api.tableRules(table.id));
  }

  /** The rules in words, for the revision that is at the table. */
  get rules() {
    return this.#rules(this.table.rules.revision);
  }

  /** How long ago the table's clock was read, or undefined if there is no telling what it says now. */
  get age() {
    return this.#isOutOfTouch ? undefined : performance.now() - this.#receivedAt;
  }

  /**
   * From the stream. A reply can overtake it for a moment. After that it is right whatever its version,
   * which a power cut can lower.
   * @param {Table} table
   */
  hear(table) {
    const isOvertaken = table.version < this.table.version && (this.age ?? Infinity) < OVERTAKING_MS;
    if (!isOvertaken) this.#take(table);
    this.#isOutOfTouch = false;
  }

  disconnect() {
    this.#isOutOfTouch = true;
  }

  /** @param {Table} table */
  #take(table) {
    this.table = table;
    this.#receivedAt = performance.now();
    redraw();
  }

  /** @param {Table} table in reply to a request, which the stream may have overtaken */
  #takeIfNewer(table) {
    if (table.version > this.table.version) this.#take(table);
  }

  /**
   * @param {Action} action
   * @param {Account} account
   */
  async act(action, account) {
    this.#takeIfNewer(await api.act(this.table.id, { ...action, hold_clock: true }, account));
  }

  /** Call it only while the board is in front of the players, since it starts their clocks. */
  async reportSeen() {
    const player = playersWhoMay(this.table, "seen").at(0);
    if (!player || this.#isReportingSeen) return;
    this.#isReportingSeen = true;
    try {
      this.#takeIfNewer(await api.markSeen(this.table.id, this.table.step, player.account));
    } catch (error) {
      refusalOnly(error);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    this.#isReportingSeen = false;
    redraw();
  }
}
