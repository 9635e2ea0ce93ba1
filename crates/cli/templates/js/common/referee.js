// Tests a sequence of moves with the real engine, and no build.

import { MessageChannel, Worker, receiveMessageOnPort } from "node:worker_threads";

import { EXPORTS, about, start } from "./calls.js";
import { Refused } from "./plugin.js";

/**
 * What `noughts referee --json` says.
 * @typedef {object} Ruling
 * @property {"playing" | "won" | "draw" | "illegal"} status
 * @property {string} reason
 * @property {number | null} [turn]
 * @property {boolean} [chance] Whether a roll is next. Then `legal` has its outcomes.
 * @property {number[]} [winners]
 * @property {string[]} [legal]
 * @property {number} [index] The number of the illegal move, from 1.
 */

/**
 * Judges moves with rules.js as it is now.
 * @param {string} moves
 * @param {{ set?: string[], variant?: string }} [changes] Each of `set` is as for `--set`.
 * @returns {Ruling}
 */
export function referee(moves, { set = [], variant = "{{name}}.toml" } = {}) {
  const assignments = set.map((assignment) => `--set=${assignment}`);
  const noughts = run([
    "referee",
    "--stand-in",
    "--json",
    "--moves",
    moves,
    variant,
    ...assignments,
  ]);
  /** @type {Map<number, any>} */
  const instances = new Map();
  /** @type {(name: string, ...args: unknown[]) => any} */
  const ask = (name, ...args) => noughts.exchange({ ask: { name, arguments: args } }).answer;

  /** @type {(message: { call: string, instance: number, arguments: any[] }) => unknown} */
  function answer({ call, instance, arguments: args }) {
    if (call === "about") return about();
    try {
      if (call === "configure") {
        instances.set(instance, start(args[0], ask));
        return { Ok: instances.get(instance).reply };
      }
      const name = call.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
      const reply = instances.get(instance)[name](...args);
      return call === "parse" ? { Ok: reply } : reply;
    } catch (error) {
      if (error instanceof Refused) return { Err: error.message };
      throw error;
    }
  }

  try {
    let message = noughts.exchange({ exports: EXPORTS });
    while ("call" in message) message = noughts.exchange({ reply: answer(message) ?? null });
    return message;
  } finally {
    noughts.close();
  }
}

/**
 * Starts noughts. A rule's question must be answered before the rule goes on, and Node.js can wait
 * for a program only from another thread.
 * @param {string[]} args
 */
function run(args) {
  const { port1: port, port2 } = new MessageChannel();
  const arrivals = new Int32Array(new SharedArrayBuffer(4));
  const workerData = { args, port: port2, arrivals };
  new Worker(new URL("./referee-thread.js", import.meta.url), {
    workerData,
    transferList: [port2],
  });
  let taken = 0;
  return {
    /** @param {unknown} message */
    exchange(message) {
      port.postMessage(JSON.stringify(message, withoutSpecialTypes));
      Atomics.wait(arrivals, 0, taken++);
      const { line, errors } = receiveMessageOnPort(port)?.message;
      if (line === undefined) throw new Error(`noughts gave no ruling:\n${errors}`);
      return JSON.parse(line);
    },
    close: () => port.close(),
  };
}

/** @type {(key: string, value: any) => unknown} */
function withoutSpecialTypes(_, value) {
  if (typeof value === "bigint") return Number(value);
  return ArrayBuffer.isView(value) ? Array.from(/** @type {Uint8Array} */ (value)) : value;
}
