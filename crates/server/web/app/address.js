// Addresses within the page: `#/PAGE/ARGUMENT?FILTERS`.

import { query } from "../server/api.js";
import { randomId } from "../server/request.js";

/** @typedef {{ page: string, argument: string, filters: URLSearchParams }} Route */

/**
 * @param {string} page
 * @param {string | number} argument
 * @param {Record<string, string>} filters
 */
export function address(page, argument = "", filters = {}) {
  const parts = String(argument).split("/").filter(Boolean).map(encodeURIComponent);
  const search = query(filters);
  return `#/${[page, ...parts].join("/")}${search && "?"}${search}`;
}

/** @returns {Route} */
export function currentRoute() {
  const [path, search] = location.hash.split("?");
  const [, page = "", ...parts] = path.split("/");
  // Unlike decodeURIComponent, this never throws.
  const argument = new URLSearchParams(`argument=${parts.join("/")}`).get("argument") ?? "";
  return { page, argument, filters: new URLSearchParams(search) };
}

/** The secret that a link brought, if the address is such a link. */
export function linkIn(text = location.hash) {
  const [, kind, secret] = /#(join|host|pass)=([\w-]+)/.exec(text) ?? [];
  return kind ? { kind, secret } : undefined;
}

/** @param {string} hash */
export function go(hash) {
  location.hash = hash;
}

/** A `go` for after a request, which does nothing if the person has gone elsewhere meanwhile. */
export function goLater() {
  const from = location.hash;
  return (/** @type {string} */ hash) => void (location.hash === from && go(hash));
}

/**
 * Goes back to a page once a request has succeeded.
 * @param {Promise<unknown>} request
 * @param {string} hash
 */
export async function goAfter(request, hash) {
  const goOn = goLater();
  await request;
  goOn(hash);
}

/**
 * Goes there, and leaves no way back to here.
 * @param {string} hash
 */
export function redirect(hash) {
  location.replace(hash);
}

/**
 * Notes the page's filters in its address, for a reload to find.
 * @param {string} hash
 */
export function restate(hash) {
  const state = /** @type {unknown} */ (history.state);
  // The address changes a moment before the page does, and that change must not be undone.
  const isLeaving =
    state === null || !hash.startsWith(address(currentRoute().page)) || currentRoute().page === "";
  if (isLeaving || hash === location.hash) return;
  try {
    history.replaceState(state, "", hash);
  } catch {
    // Safari allows only 100 of these in half a minute. The address catches up at a later change.
  }
}

/** Tells this entry in the browser's history from any other with the same address. */
export function entryId() {
  const state = /** @type {unknown} */ (history.state);
  const id = typeof state === "string" ? state : randomId();
  if (id !== state) history.replaceState(id, "");
  return id;
}
