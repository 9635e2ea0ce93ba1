// Sending one request, and giving up on it in good time.

import { currentAccount, forgetRefused } from "../app/accounts.js";
import { Refusal } from "./refusal.js";

/** @import { RefusalBody } from "./types.js" */
/** @typedef {{ secret: string } | undefined} Caller */

/**
 * @typedef {object} Options
 * @property {unknown} [body]
 * @property {Caller} [caller] by default, whoever is using this tab
 * @property {keyof typeof PATIENCE_MS} [pace]
 * @property {boolean} [onlyOnce] if it is sent again after going unanswered, it must not be done twice
 */

/** A move has a clock running, and is safe to send again. What is slow may compile a plugin, or wait its turn. */
const PATIENCE_MS = { move: 4000, usual: 8000, slow: 40_000 };

/**
 * The key of each `onlyOnce` request whose fate is unknown.
 * @type {Map<string, string>}
 */
const unanswered = new Map();

/** For when the person gives up, so that to ask the same thing again is a new wish. */
export const forgetUnanswered = () => unanswered.clear();

export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Sends a request, and resolves when a successful reply begins.
 * @param {string} method
 * @param {string} path under `api/`
 * @param {AbortSignal} signal
 * @param {{ text?: string, caller?: Caller, key?: string }} parts
 */
export async function open(method, path, signal, { text, caller = currentAccount(), key }) {
  const headers = new Headers();
  if (caller) headers.set("Authorization", `Bearer ${caller.secret}`);
  if (text !== undefined) headers.set("Content-Type", "application/json");
  if (key) headers.set("Idempotency-Key", key);
  const response = await orUnreachable(
    fetch(`api/${path}`, { method, headers, body: text, signal, cache: "no-store" }),
  );
  if (response.ok) return response;
  // A proxy's own page of errors is not JSON.
  const body = /** @type {Partial<RefusalBody> | null} */ (await orUnreachable(response.json()));
  if (!body?.error || !body.code) throw Refusal.unreachable();
  if (body.code === "unknown-secret" && caller) forgetRefused(caller.secret);
  throw new Refusal({ ...body, error: body.error, code: body.code });
}

/**
 * @template T
 * @param {Promise<T>} transfer
 */
export function orUnreachable(transfer) {
  return transfer.catch(() => Promise.reject(Refusal.unreachable()));
}

/**
 * Sends a request and reads all of its reply, within one time limit.
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {Options} options
 * @param {(response: Response) => Promise<T>} read
 */
export async function request(method, path, { body, caller, pace = "usual", onlyOnce }, read) {
  const text = body === undefined ? undefined : JSON.stringify(body);
  const identity = `${path} ${text}`;
  const key = onlyOnce ? (unanswered.get(identity) ?? randomId()) : undefined;
  if (key) unanswered.set(identity, key);
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS[pace]);
  try {
    const reply = await orUnreachable(read(await open(method, path, patience.signal, { text, caller, key })));
    unanswered.delete(identity);
    return reply;
  } finally {
    clearTimeout(timer);
  }
}
