// Live events, which carry on after the network drops, the server restarts or the device sleeps.

import { get, Refusal, request } from "./api.js";
import { byId, reload } from "./ui.js";

/** @import { Group } from "./types.js" */
/** @typedef {(event: string, data: any, first: boolean) => void} Listener `first` since connecting. */

/** The server writes every 15 seconds, so a longer silence is a dead connection. */
const SILENCE_MS = 22_000;
const LONGEST_WAIT_MS = 4000;

/**
 * Listens until `signal` fires. A hidden tab holds no connection, since browsers allow few.
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {Listener} listener
 */
export function listen(path, signal, listener) {
  if (signal.aborted) return;
  let connection = new AbortController();
  let timer = 0;
  let failures = 0;
  const stop = () => {
    clearTimeout(timer);
    connection.abort();
  };
  /** @param {number} delay */
  const connectIn = (delay) => {
    clearTimeout(timer);
    timer = setTimeout(connect, delay);
  };
  async function connect() {
    stop();
    if (document.hidden) return;
    const own = (connection = new AbortController());
    let trouble = "Reconnecting…";
    try {
      connectIn(SILENCE_MS);
      const response = await request("GET", path, { signal: own.signal });
      await readEvents(response, listener, () => {
        failures = 0;
        byId("connection").textContent = "";
        connectIn(SILENCE_MS);
      });
    } catch (error) {
      const code = error instanceof Refusal && error.code;
      if (code === "unknown-secret" || code === "not-found") return reload();
      if (error instanceof Refusal && code === "limit") trouble = error.message;
    }
    if (own.signal.aborted) return;
    byId("connection").textContent = trouble;
    connectIn(Math.min(LONGEST_WAIT_MS, 250 * 2 ** failures++) * (1 + Math.random() / 2));
  }
  document.addEventListener("visibilitychange", connect, { signal });
  window.addEventListener("online", connect, { signal });
  signal.addEventListener("abort", () => {
    stop();
    byId("connection").textContent = "";
  });
  void connect();
}

/**
 * @param {Response} response
 * @param {Listener} listener
 * @param {() => void} onAlive
 */
async function readEvents(response, listener, onAlive) {
  const reader = response.body?.getReader();
  const decoder = new TextDecoder();
  let [rest, event, first] = ["", "", true];
  while (reader) {
    const { done, value } = await reader.read();
    if (done) return;
    onAlive();
    const lines = (rest + decoder.decode(value, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      if (line.startsWith("event:")) event = line.slice("event:".length).trim();
      if (!line.startsWith("data:")) continue;
      listener(event, JSON.parse(line.slice("data:".length)), first);
      first = false;
    }
  }
}

/**
 * Runs `refresh` whenever the group may have changed: one run at a time, however many changes come.
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} refresh
 */
export function onChange(signal, refresh) {
  let queue = Promise.resolve();
  let waiting = false;
  listen("events", signal, () => {
    if (waiting) return;
    waiting = true;
    queue = queue.then(async () => {
      waiting = false;
      // A refusal here means a lost connection or secret, which the stream reports and mends.
      if (!signal.aborted) await refresh().catch((error) => error instanceof Refusal || reportError(error));
      await new Promise((resolve) => setTimeout(resolve, 200));
    });
  });
}

/**
 * Draws the group now, and again when it differs.
 * @param {Group} group
 * @param {AbortSignal} signal
 * @param {(group: Group) => void | Promise<void>} draw
 */
export async function watchGroup(group, signal, draw) {
  await draw(group);
  onChange(signal, async () => {
    const latest = await get("group");
    if (JSON.stringify(latest) !== JSON.stringify(group)) await draw(latest);
    group = latest;
  });
}
