// The secrets that this device holds, and whose turn it is to use it.

import { toast } from "../ui/toast.js";
import { stored } from "./storage.js";

/** @import { Account } from "../server/types.js" */

const KEY = "noughts.accounts";

/** The one used last comes first. It is undefined if the browser has never had it, or has deleted it. */
const accounts = stored("localStorage", KEY, /** @type {Account[] | undefined} */ (undefined));
const chosen = stored("sessionStorage", "noughts.chosen", "");

/** @type {(() => void)[]} */
const listeners = [];
/** A secret that is being replaced, so that its refusal is no news. */
let outgoingSecret = "";

/** @param {Account} account */
export const identity = ({ group, id }) => `${id}:${group}`;

export const hasStoredAccounts = () => accounts.get() !== undefined;

/** @returns {Account[]} */
export function allAccounts() {
  // The first release stored neither flag.
  const withFlags = (/** @type {Account} */ account) => ({
    ...account,
    is_host: Boolean(account.is_host),
    plays_here: Boolean(account.plays_here),
  });
  return (accounts.get() ?? []).map(withFlags);
}

/** @param {Account[]} all */
export function setAccounts(all) {
  accounts.set(all);
  listeners.forEach((listener) => listener());
}

/** @param {() => void} listener called after any change, in this tab or another */
export function watchAccounts(listener) {
  listeners.push(listener);
  window.addEventListener("storage", (event) => event.key === KEY && listener());
}

/**
 * Who is using this tab. A switch of player in another tab does not change it.
 * @returns {Account | undefined}
 */
export function currentAccount() {
  const all = allAccounts();
  const account = all.find((other) => identity(other) === chosen.get()) ?? all.at(0);
  if (account && identity(account) !== chosen.get()) chosen.set(identity(account));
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

/** @param {Account} account */
export const hasHostPowers = (account) => account.id === null || account.is_host;

/** The host's account, if it is the host who is using this tab. Sharing the host's device is not enough. */
export function hostAccount() {
  const current = currentAccount();
  return current && hasHostPowers(current) ? accountOf(null) : undefined;
}

/**
 * Changes what is kept of someone.
 * @param {Account} account
 * @param {Partial<Account>} changes
 */
export function updateAccount(account, changes) {
  setAccounts(
    allAccounts().map((other) => (identity(other) === identity(account) ? { ...other, ...changes } : other)),
  );
}

/**
 * Makes this the account that is using this tab, in place of any older one for the same person.
 * @param {Account} account
 */
export function switchTo(account) {
  chosen.set(identity(account));
  setAccounts([account, ...allAccounts().filter((other) => identity(other) !== identity(account))]);
}

/** @param {(account: Account) => boolean} isUnwanted */
export function forget(isUnwanted) {
  setAccounts(allAccounts().filter((account) => !isUnwanted(account)));
}

/**
 * @param {string} secret that the server no longer knows
 * @param {string} reason
 */
export function forgetRefused(secret, reason) {
  if (secret === outgoingSecret || !allAccounts().some((account) => account.secret === secret)) return;
  toast(reason);
  forget((account) => account.secret === secret);
}

/** @param {string} secret that is about to be replaced, or empty once it has been */
export function expectRefusalOf(secret) {
  outgoingSecret = secret;
}
