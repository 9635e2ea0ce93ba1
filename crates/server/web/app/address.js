// Addresses within the page: `#/PAGE/ARGUMENT?FILTERS`.

import { query } from "../server/api.js";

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
  if (hash !== location.hash) history.replaceState(/** @type {unknown} */ (history.state), "", hash);
}
