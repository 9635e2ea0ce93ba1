// Who is playing on this device, and how they get to another one.

import { accountOf, allAccounts, currentAccount, forget, remember, switchTo } from "../accounts.js";
import { post } from "../api.js";
import { h } from "../dom.js";
import {
  address,
  button,
  card,
  carefulButton,
  dialog,
  field,
  go,
  named,
  nameInput,
  note,
  reload,
  row,
  toast,
} from "../ui.js";
import { codeInput, join } from "./join.js";
import { copyable } from "./parts.js";

/** @import { Account } from "../accounts.js" */
/** @import { Group, Page, Person } from "../types.js" */

/** @type {Page} */
export async function playerPage({ group }) {
  const current = currentAccount();
  const several = new Set(allAccounts().map((account) => account.group)).size > 1;
  const others = allAccounts().filter((account) => account.secret !== current?.secret);
  const switches = others.map((account) =>
    button(`Switch to ${account.label}${several ? ` in ${account.group}` : ""}`, () => {
      switchTo(account);
      go(address(""));
    }),
  );
  return h(
    "div",
    { class: "stack narrow" },
    h("h1", {}, named(group.me?.label ?? "Players")),
    card(
      "On this device",
      note("Several people can share it, each with their own results."),
      row(
        switches,
        button("Add a player", () => addPlayer(group)),
        button("Type a pass", typePass),
      ),
    ),
    group.me && current && ownTools(group.me, current),
  );
}

/**
 * @param {Person} me
 * @param {Account} account
 */
function ownTools(me, account) {
  const leave = () => {
    forget(account.secret);
    go(address(""));
  };
  return card(
    "You",
    row(
      button("Change name", () => rename(me, account)),
      button("Play on another device", () => showPass(me, account)),
      carefulButton("Sign out elsewhere", "Only this device will be able to play as you.", () =>
        replaceSecret(me, account),
      ),
      carefulButton(
        "Sign out here",
        "Your results stay. To come back as yourself, you will need a pass.",
        leave,
      ),
    ),
  );
}

/** @param {Group} group */
export function addPlayer(group) {
  const name = nameInput();
  const action = () => join(group.join.code, name.value).then(() => go(address("")));
  dialog("Add a player", field("Name", name), { label: "Add", action });
}

function typePass() {
  const code = codeInput();
  const action = () => join(code.value).then(() => go(address("")));
  dialog("Type a pass", field("Pass", code), { label: "Use it", action });
}

/**
 * @param {Person} person
 * @param {Account} caller
 */
export function rename(person, caller) {
  const name = nameInput(person.name);
  const action = () => post(`people/${person.id}`, { name: name.value }, caller).then(reload);
  dialog("Change name", field("Name", name), { label: "Save", action });
}

/**
 * @param {Person} person
 * @param {Account} caller
 */
export async function showPass(person, caller) {
  const { code, link } = await post(`people/${person.id}/pass`, {}, caller);
  dialog(`A pass for ${person.label}`, [
    h("p", {}, `On the other device, open ${new URL(link).host} and type:`),
    h("p", { class: "code" }, code),
    copyable(link),
    note("It works once, within a day. Whoever uses it plays under this name."),
  ]);
}

/**
 * Signs a person out of every device but this one.
 * @param {Person} person
 * @param {Account} caller
 */
export async function replaceSecret(person, caller) {
  const held = accountOf(person.id);
  const { secret } = await post(`people/${person.id}/secret`, {}, caller);
  if (held) remember({ ...held, secret });
  toast("Signed out of every other device.");
}
