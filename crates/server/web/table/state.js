// A table as the server last described it, and asking the server to change it.
//
// Under rules with secrets, each account is told of a table in its own way, and has its own count of steps and
// versions. So the table that is held is always one account's: the reader's.

import { currentAccount } from "../app/accounts.js";
import { session } from "../app/session.js";
import * as api from "../server/api.js";
import { refusalOnly } from "../server/refusal.js";
import { byLatestKey } from "../server/resource.js";
import { redraw } from "../ui/screen.js";
import { playersWhoMay, viewerHere } from "./seating.js";

/** @import { Account, Table, TableRequest } from "../server/types.js" */
/** @typedef {TableRequest extends infer R ? (R extends unknown ? Omit<R, "hold_clock"> : never) : never} Action */

const RETRY_MS = 1000;
const OVERTAKING_MS = 2000;

/** @type {(ms: number) => Promise<void>} */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class TableState {
  #receivedAt = performance.now();
  #isOutOfTouch = false;
  #isReportingSeen = false;
  #rules;
  #reader = currentAccount();
  /** The table is still an earlier reader's, so nothing in it can be compared with this one's. */
  #isOfEarlierReader = false;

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
    if (!isOvertaken || this.#isOfEarlierReader) this.#take(table);
    this.#isOutOfTouch = false;
  }

  disconnect() {
    this.#isOutOfTouch = true;
  }

  /** On a shared device, has the stream bring the table of whoever should see it now. */
  followViewer() {
    const wanted = viewerHere(this.table)?.account ?? currentAccount();
    if (wanted?.secret === this.#reader?.secret) return;
    this.#reader = wanted;
    this.#isOfEarlierReader = true;
    session.followAs(wanted);
  }

  /**
   * Whether a table that was sent to this account is as good as the one that is held.
   * @param {Account | undefined} account
   * @param {Table} table
   */
  #isInterchangeable(account, table) {
    if (!table.rules.has_secrets && !this.table.rules.has_secrets) return true;
    return account?.secret === this.#reader?.secret && !this.#isOfEarlierReader;
  }

  /** @param {Table} table */
  #take(table) {
    this.table = table;
    this.#isOfEarlierReader = false;
    this.#receivedAt = performance.now();
    redraw();
  }

  /**
   * @param {Table} table in reply to a request, which the stream may have overtaken
   * @param {Account} account that it was sent to
   */
  #takeIfNewer(table, account) {
    if (this.#isInterchangeable(account, table) && table.version > this.table.version) this.#take(table);
  }

  /**
   * @param {Account} account
   * @param {number} step of the table that is held
   * @returns {Promise<number>} the step as that account counts it
   */
  async #stepFor(account, step) {
    if (this.#isInterchangeable(account, this.table)) return step;
    const theirs = await api.table(this.table.id, account);
    return theirs.step;
  }

  /**
   * @param {Action} action
   * @param {Account} account
   */
  async act(action, account) {
    const request = { ...action, hold_clock: true };
    if ("step" in request) request.step = await this.#stepFor(account, request.step);
    const reply = await api.act(this.table.id, request, account);
    this.#takeIfNewer(reply, account);
    return reply;
  }

  /** Call it only while the board is in front of the players, since it starts their clocks. */
  async reportSeen() {
    const { id, has_secrets, viewer } = this.table;
    // With secrets, the others at this device are looking away.
    const player = playersWhoMay(this.table, "seen").find(({ index }) => !has_secrets || index === viewer);
    if (!player || this.#isReportingSeen) return;
    this.#isReportingSeen = true;
    try {
      const step = await this.#stepFor(player.account, this.table.step);
      const reply = await api.markSeen(id, step, player.account);
      this.#takeIfNewer(reply, player.account);
      // If the reply cannot be used, the stream needs a moment to say that this is done.
      if (!this.#isInterchangeable(player.account, reply)) await pause(RETRY_MS);
    } catch (error) {
      refusalOnly(error);
      await pause(RETRY_MS);
    }
    this.#isReportingSeen = false;
    redraw();
  }
}
