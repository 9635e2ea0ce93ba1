// Requests to the server.

import { currentAccount, forget, hostAccount } from "./accounts.js";
import { h } from "./dom.js";

/** @import { Diagnostic } from "./types.js" */
/** @typedef {{ secret: string } | undefined} Caller */

const PATIENCE_MS = 30_000;

/** The server said no, or could not be reached. The message is fit to show. */
export class Refusal extends Error {
  /** @param {{ error: string, code: string, diagnostics?: Diagnostic[] }} reply */
  constructor({ error, code, diagnostics = [] }) {
    super(error);
    this.code = code;
    this.diagnostics = diagnostics;
  }
}

/**
 * @param {string} method
 * @param {string} path under `api/`
 * @param {{ body?: unknown, caller?: Caller, signal?: AbortSignal }} options
 */
export async function request(method, path, { body, caller = currentAccount(), signal } = {}) {
  const headers = new Headers(caller && { Authorization: `Bearer ${caller.secret}` });
  if (body !== undefined) headers.set("Content-Type", "application/json");
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  const options = { method, headers, body: JSON.stringify(body), signal: signal ?? patience.signal };
  const response = await fetch(`api/${path}`, { ...options, cache: "no-store" }).catch(() => undefined);
  clearTimeout(timer);
  if (response?.ok) return response;
  const error = "The server cannot be reached. Check that you are on its network, and try again.";
  const reply = await response?.json().catch(() => undefined);
  const refusal = new Refusal(reply?.error ? reply : { error, code: "unreachable" });
  if (refusal.code === "unknown-secret" && caller) forget(caller.secret);
  throw refusal;
}

/** @type {(path: string, caller?: Caller) => Promise<any>} */
export const get = async (path, caller) => (await request("GET", path, { caller })).json();

/** @type {(path: string, body?: unknown, caller?: Caller) => Promise<any>} */
export const post = async (path, body = {}, caller = undefined) =>
  (await request("POST", path, { body, caller })).json();

/** @type {(path: string, caller?: Caller) => Promise<unknown>} */
export const remove = (path, caller) => request("DELETE", path, { caller });

/** The host if this device holds that secret, and otherwise whoever is using it. */
export const mostTrusted = () => hostAccount() ?? currentAccount();

/**
 * Saves a reply as a file. A plain link could not carry the secret.
 * @param {string} path
 * @param {string} name used if the server suggests none
 */
export async function download(path, name) {
  const response = await request("GET", path);
  const suggested = /filename="([^"]+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: suggested ?? name }).click();
  setTimeout(() => URL.revokeObjectURL(href), PATIENCE_MS);
}
