// Live events, which carry on after the network drops, the server restarts or the device sleeps.

import { currentAccount, membersHere, watchAccounts } from "../app/accounts.js";
import { query } from "./api.js";
import { refusalOnly } from "./refusal.js";
import { open, orUnreachable } from "./request.js";
import { hasStreamSlot, watchStreamSlot } from "./stream-slots.js";

/** @import { Account, Changed, NoticeList, Table } from "./types.js" */

/**
 * @typedef {{ name: "changed", data: Changed } | { name: "notices", data: NoticeList }
 *   | { name: "table", data: Table } | { name: "closed" } | { name: "tournament", data: Changed }} LiveEvent
 */

/**
 * With `quiet`, other tables are no news. The `caller` is by default whoever is using this tab.
 * @typedef {{ table?: number, tournament?: number, quiet?: boolean, caller?: Account }} Subject
 */

/**
 * @typedef {object} Listener
 * @property {(event: LiveEvent) => void} onEvent
 * @property {(trouble: string) => void} onConnection with why it is lost, or empty once it works
 */

/** The server writes every 4 seconds, so a longer silence is a dead connection. */
const SILENCE_MS = 9000;
const POLL_MS = 1500;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;

export class Live {
  #listener;
  /** @type {Subject | undefined} */
  #subject;
  #connection = new AbortController();
  #isStreaming = false;
  /** The other members whose notices this connection brings. */
  #also = "";
  #timer = 0;
  #failures = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    watchStreamSlot(() => this.#isStreaming !== hasStreamSlot() && this.reconnect());
    watchAccounts(() => this.#also !== othersHere(this.#subject?.caller) && this.reconnect());
    // A device that wakes cannot tell whether its connection has survived.
    document.addEventListener("visibilitychange", () => !document.hidden && this.reconnect());
    window.addEventListener("online", () => this.reconnect());
    window.addEventListener("offline", () => this.reconnect());
  }

  /** @param {Subject} subject to follow as well as the group */
  follow(subject) {
    this.#subject = subject;
    this.reconnect();
  }

  stop() {
    this.#subject = undefined;
    this.reconnect();
  }

  reconnect() {
    clearTimeout(this.#timer);
    this.#connection.abort();
    this.#connection = new AbortController();
    if (this.#subject) void this.#listen(this.#subject, this.#connection);
  }

  /**
   * @param {number} delay
   * @param {() => void} task in place of any that was waiting
   */
  #after(delay, task) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(task, delay);
  }

  /**
   * @param {Subject} subject
   * @param {AbortController} connection
   */
  async #listen({ caller, ...subject }, connection) {
    const isStreaming = hasStreamSlot();
    this.#isStreaming = isStreaming;
    this.#also = othersHere(caller);
    const expectMore = () => this.#after(SILENCE_MS, () => connection.abort());
    let trouble = "Reconnecting…";
    try {
      expectMore();
      const path = `live?${query({ ...subject, also: this.#also, once: !isStreaming })}`;
      for await (const events of readEvents(await open("GET", path, connection.signal, { caller }))) {
        if (connection !== this.#connection) return;
        expectMore();
        this.#failures = 0;
        this.#listener.onConnection("");
        events.forEach(this.#listener.onEvent);
      }
      if (!isStreaming) trouble = "";
    } catch (error) {
      const refusal = refusalOnly(error);
      if (refusal.code !== "unreachable") trouble = refusal.message;
    }
    if (connection !== this.#connection) return;
    this.#listener.onConnection(trouble);
    const backOff = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    this.#after(trouble ? backOff * (1 + Math.random() / 2) : POLL_MS, () => this.reconnect());
  }
}

/** The ids of the members at this device, besides the one whose secret opens the stream. */
function othersHere(caller = currentAccount()) {
  return membersHere()
    .filter(({ id }) => id !== caller?.id)
    .map(({ id }) => id)
    .join();
}

/**
 * Yields each time that anything arrives, with the events that it completes.
 * @param {Response} response
 */
async function* readEvents(response) {
  const reader = response.body?.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  while (reader) {
    const { done, value } = await orUnreachable(reader.read());
    if (done) return;
    const blocks = (unfinished + decoder.decode(value, { stream: true })).split("\n\n");
    unfinished = blocks.pop() ?? "";
    yield blocks.flatMap((block) => {
      const [, name, data] = /^event: (\w+)\ndata: (.*)$/s.exec(block) ?? [];
      return name
        ? [/** @type {LiveEvent} */ ({ name, data: /** @type {unknown} */ (JSON.parse(data)) })]
        : [];
    });
  }
}
