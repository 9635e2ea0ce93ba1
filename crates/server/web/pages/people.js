// Adding, renaming and switching people, for them or for the host.

import {
  allAccounts,
  currentAccount,
  hasHostPowers,
  hostAccount,
  identity,
  switchTo,
} from "../app/accounts.js";
import { address, go } from "../app/address.js";
import { session } from "../app/session.js";
import * as api from "../server/api.js";
import { button, copyable, field, input, note } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { JoinForm } from "./join-form.js";

/** @import { Account, Group, Person } from "../server/types.js" */
/** @import { Child } from "../ui/dom.js" */

/**
 * @param {Group} group
 * @param {boolean} isHost the new player is the person who holds the host's link
 */
export function addPlayer(group, isHost) {
  const form = new JoinForm();
  const action = async () => {
    const { code } = (session.group?.value ?? group).join;
    // Someone who is added here has no other device, so this is where they take their turns.
    if (await form.submit(code, { is_host: isHost, plays_here: true })) go(address(""));
  };
  const title = isHost ? "Add yourself as a player" : "Add a player";
  openDialog({ title, content: () => form.draw(false, "Name"), submit: { label: "Add", action } });
}

/**
 * Adds a member who will play on a device of their own.
 * @param {Account} host
 */
export function addSomeone(host) {
  let name = "";
  /** @type {Person | undefined} */
  let added;
  const content = () => [
    nameField(name, (typed) => (name = typed)),
    note("You will get a pass for them to type."),
  ];
  const action = async () => {
    // If only the pass failed, trying again must not add them twice.
    added ??= (await api.addPerson(name)).person;
    await showPass(added, host);
  };
  openDialog({ title: "Add someone", content, submit: { label: "Add", action } });
}

/** @type {(name: string, change: (name: string) => void) => Child} */
const nameField = (name, change) => field("Name", input(name, change, { required: true, maxlength: 60 }));

/**
 * @param {Person} person
 * @param {Account} caller
 */
export function rename(person, caller) {
  let { name } = person;
  const content = () => nameField(name, (typed) => (name = typed));
  const action = () => api.rename(person.id, name, caller);
  openDialog({ title: "Change name", content, submit: { label: "Save", action } });
}

/**
 * @param {Person} person
 * @param {Account} caller
 */
export async function showPass(person, caller) {
  const { code, link } = await api.issuePass(person.id, caller);
  const content = () => [
    h("p", {}, `On the other device, open ${new URL(link).host} and type:`),
    h("p", { class: "code" }, code),
    copyable(link),
    note("It works once, within a day. Whoever uses it plays under this name."),
    caller.is_host && note("It does not bring the host's tools, which need the host link."),
  ];
  openDialog({ title: `A pass for ${person.label}`, content });
}

/** A button for everyone else whom this device knows. */
export function drawSwitches() {
  const all = allAccounts();
  const hasSeveralGroups = all.some(({ group }) => group !== all[0].group);
  /** Once the host has a name, that is the one to switch to. */
  const isNamedHost = (/** @type {Account} */ { id, group }) =>
    id === null && all.some((other) => other.group === group && other.is_host);
  const others = all.filter(
    (account) => account.secret !== currentAccount()?.secret && !isNamedHost(account),
  );
  return others.map((account) => {
    const action = () => {
      switchTo(account);
      go(address(""));
    };
    const content = () =>
      h("p", {}, "The host can change the rules and erase people. Go on only if that is you.");
    const ask = () =>
      openDialog({ title: "Are you the host?", content, submit: { label: "I am the host", action } });
    const gainsPowers = hasHostPowers(account) && hostAccount()?.group !== account.group;
    const label = `Switch to ${account.label}${hasSeveralGroups ? ` in ${account.group}` : ""}`;
    return button(label, gainsPowers ? ask : action, { key: identity(account) });
  });
}
