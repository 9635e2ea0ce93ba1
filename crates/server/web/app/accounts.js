// The secrets that this device holds, and whose turn it is to use it.

import { toast } from "../ui/toast.js";
import { stored } from "./storage.js";

/** @import { Account } from "../server/types.js" */

const KEY = "noughts.accounts";

/** The one used last comes first. It is undefined if the browser has never had it, or has deleted it. */
const accounts = stored("localStorage", KEY, /** @type {Account[] | undefined} */ (undefined));
const chosen = stored("sessionStorage", "noughts.chosen", "");
const chosenLast = stored("localStorage", "noughts.chosenLast", "");

/** @type {(() => void)[]} */
const listeners = [];
/** A secret that is being replaced, so that its refusal is no news in any tab. */
const outgoing = stored("localStorage", "noughts.outgoing", { secret: "", until: 0 });
const LONGEST_REPLACEMENT_MS = 10 * 60_000;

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
  const wanted = chosen.get() || chosenLast.get();
  // When someone signs out, the host's tools must not fall to whoever is holding the device.
  const fallback = wanted ? all.find((other) => !hasHostPowers(other)) : all.at(0);
  const account = all.find((other) => identity(other) === wanted) ?? fallback;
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
export function hasHostPowers({ id, group, is_host }) {
  return (
    id === null || (is_host && allAccounts().some((other) => other.group === group && other.id === null))
  );
}

/** The host's account, if it is the host who is using this tab. Sharing the host's device is not enough. */
export function hostAccount() {
  const current = currentAccount();
  return current && hasHostPowers(current) ? accountOf(null) : undefined;
}

/** The other members who take their turns on this device. */
export function companions() {
  const current = currentAccount();
  return allAccounts().filter(
    ({ group, id, plays_here }) => plays_here && group === current?.group && id !== current.id,
  );
}

/** Every member who plays in this tab: whoever is using it, and their companions. */
export function membersHere() {
  const current = currentAccount();
  return current && current.id !== null ? [current, ...companions()] : companions();
}

/**
 * Whom to ask as for the computer's help. The server withholds it by member, during a game with hints off,
 * so the host's secret is only for a device that has no member.
 */
export function studyingAccount() {
  const current = currentAccount();
  if (current?.id !== null) return current;
  const members = allAccounts().filter(({ group, id }) => group === current.group && id !== null);
  return members.find(({ is_host }) => is_host) ?? members.at(0) ?? current;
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
  chosenLast.set(identity(account));
  setAccounts([account, ...allAccounts().filter((other) => identity(other) !== identity(account))]);
}

/** @param {(account: Account) => boolean} isUnwanted */
export function forget(isUnwanted) {
  setAccounts(allAccounts().filter((account) => !isUnwanted(account)));
}

/** @param {string} secret that the server no longer knows */
export function forgetRefused(secret) {
  const isExpected = outgoing.get().secret === secret && Date.now() < outgoing.get().until;
  const refused = allAccounts().find((account) => account.secret === secret);
  if (isExpected || !refused) return;
  const remedy = refused.id === null ? "the new host link" : "a pass";
  toast(`${refused.label} has been signed out on this device. Coming back takes ${remedy}.`);
  forget((account) => account.secret === secret);
}

/** @param {string} secret that is about to be replaced, or empty once it has been */
export function expectRefusalOf(secret) {
  outgoing.set({ secret, until: Date.now() + LONGEST_REPLACEMENT_MS });
}
