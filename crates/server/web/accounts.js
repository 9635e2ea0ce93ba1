// The secrets that this device holds, and whose turn it is to use it.

/**
 * @typedef {object} Account
 * @property {string} secret
 * @property {string} group
 * @property {number | null} id null for the group's host
 * @property {string} label
 */

/** Stands in for storage that the browser refuses, until the page is closed. */
const fallback = new Map();

/**
 * A value kept in the browser: for every tab, or with `sessionStorage` for this one.
 * @template T
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 * @param {T} initial
 * @returns {{ get: () => T, set: (value: T) => void }}
 */
export function kept(area, key, initial) {
  return {
    get() {
      try {
        return fallback.get(key) ?? JSON.parse(window[area].getItem(key) ?? "null") ?? initial;
      } catch {
        return initial;
      }
    },
    set(value) {
      try {
        window[area].setItem(key, JSON.stringify(value));
      } catch {
        fallback.set(key, value);
      }
    },
  };
}

/** The one used last comes first. */
const stored = kept("localStorage", "noughts.accounts", /** @type {Account[]} */ ([]));
const chosen = kept("sessionStorage", "noughts.chosen", "");

/** @param {Account} account */
const identity = ({ group, id }) => `${id}:${group}`;

export const allAccounts = stored.get;

/**
 * Who is using this tab. A switch of player in another tab does not change it.
 * @returns {Account | undefined}
 */
export function currentAccount() {
  const account = allAccounts().find((other) => identity(other) === chosen.get()) ?? allAccounts()[0];
  if (account) chosen.set(identity(account));
  return account;
}

/**
 * This device's account for a person in the current group, or with null for its host.
 * @param {number | null} id
 */
export function accountOf(id) {
  const group = currentAccount()?.group;
  return allAccounts().find((account) => account.group === group && account.id === id);
}

export const hostAccount = () => accountOf(null);

/**
 * Keeps an account, in place of any older one for the same person.
 * @param {Account} account
 */
export function remember(account) {
  stored.set([account, ...allAccounts().filter((other) => identity(other) !== identity(account))]);
}

/** @param {Account} account */
export function switchTo(account) {
  remember(account);
  chosen.set(identity(account));
}

/** @param {string} secret */
export function forget(secret) {
  stored.set(allAccounts().filter((account) => account.secret !== secret));
}
