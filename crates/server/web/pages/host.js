// The host's tools.

import { allAccounts, forget, hostAccount, remember } from "../accounts.js";
import { post, remove, request } from "../api.js";
import { h, part } from "../dom.js";
import { watchGroup } from "../live.js";
import {
  address,
  attempt,
  button,
  card,
  carefulButton,
  dialog,
  field,
  go,
  linkButton,
  named,
  note,
  reload,
  row,
  select,
} from "../ui.js";
import { copyable } from "./parts.js";
import { rename, replaceSecret, showPass } from "./player.js";

/** @import { Account } from "../accounts.js" */
/** @import { Group, Page } from "../types.js" */

/** @type {Page} */
export async function hostPage({ group, signal }) {
  const host = hostAccount();
  if (!host) return note("Open the host's link, which the server printed, to use these tools.");
  const [rules, door, members, games] = [part(), part(), part(), part()];
  await watchGroup(group, signal, async (group) => {
    await rules.update([group.presets, group.proposals, group.tonight], () => houseRules(group, host));
    await door.update([group.joining, group.join], () => joining(group, host));
    await members.update(group.people, () => people(group, host));
    await games.update(group.tables, () => tables(group, host));
  });
  const tools = h(
    "div",
    { class: "columns" },
    h("div", { class: "stack" }, rules.element, door.element, members.element),
    h("div", { class: "stack" }, games.element, secrets(group, host)),
  );
  return h("div", { class: "stack" }, h("h1", {}, "Host"), tools);
}

/** @typedef {(group: Group, host: Account) => HTMLElement} Tool */

/** @type {Tool} */
function houseRules({ presets, proposals, tonight }, host) {
  const choice = select(
    [["", "None"], ...presets.map(({ name }) => /** @type {[string, string]} */ ([name, name]))],
    tonight ?? "",
  );
  choice.addEventListener(
    "change",
    attempt(() => post("group", { tonight: choice.value }, host)),
  );
  const waiting = proposals.map(({ id, name, by }) => {
    const what = h("span", {}, h("strong", {}, name), h("small", {}, `Proposed by ${by}`));
    return h("li", { class: "entry" }, what, linkButton("Look at it", address("proposal", id), "primary"));
  });
  return card(
    "House rules",
    presets.length > 0 ? field("Our rules for tonight", choice) : note("This group has no house rules yet."),
    h("ul", { class: "entries" }, waiting),
    row(
      linkButton("Make house rules", address("edit")),
      tonight && linkButton("Sheet to print", address("sheet", tonight)),
    ),
  );
}

/** @type {Tool} */
function joining({ joining, join }, host) {
  const warning = "The old link and code will stop working. People who have joined stay in.";
  return card(
    "Joining",
    joining
      ? [h("p", { class: "code" }, join.code), copyable(join.link)]
      : note("Joining is closed. Passes still work."),
    row(
      button(joining ? "Close joining" : "Open joining", () => post("group", { joining: !joining }, host)),
      carefulButton("Replace the code", warning, () => post("group/join-code", {}, host)),
    ),
  );
}

/** @type {Tool} */
function people({ people }, host) {
  const entries = people.map((person) => {
    const path = `people/${person.id}`;
    const tools = row(
      button("Rename", () => rename(person, host)),
      button("Give a pass", () => showPass(person, host)),
      carefulButton("Sign out", `${person.label} will need a pass to come back.`, () =>
        replaceSecret(person, host),
      ),
      carefulButton("Erase", `${person.label} and their standings will be gone for good.`, () =>
        eraseAt(path, host),
      ),
    );
    return h("li", {}, h("details", {}, h("summary", {}, named(person.label)), tools));
  });
  return card(
    "People",
    people.length > 0 ? h("ul", { class: "entries" }, entries) : note("Nobody has joined yet."),
  );
}

/** @type {Tool} */
function tables({ tables }, host) {
  const entries = tables.map(({ id, rules, phase, players }) => {
    const names = players.map(({ kind, name }) => (kind === "open" ? "anyone" : name)).join(" v ");
    const what = h(
      "a",
      { href: address("table", id) },
      h("strong", {}, names),
      h("small", {}, `${rules}, ${phase}`),
    );
    const close = () => remove(`tables/${id}`, host);
    return h(
      "li",
      { class: "entry" },
      what,
      carefulButton("Close table", "An unfinished game counts for nobody.", close),
    );
  });
  return card(
    "Tables",
    tables.length > 0 ? h("ul", { class: "entries" }, entries) : note("No table is open."),
    note("To void a result, open the game under Standings."),
  );
}

/** @type {Tool} */
function secrets(group, host) {
  const replace = async () => {
    const { secret } = await post("group/host-secret", {}, host);
    remember({ ...host, secret });
    const link = new URL(`#host=${secret}`, group.join.link).href;
    const warning = note("Keep it to yourself. It is shown only now, and this device already has it.");
    dialog("The new host link", [copyable(link), warning]);
    reload();
  };
  const leave = () => {
    forget(host.secret);
    go(address(""));
  };
  const erase = async () => {
    await eraseAt("group", host);
    allAccounts().forEach((account) => account.group === group.name && forget(account.secret));
    go(address(""));
  };
  return card(
    "This group",
    row(
      carefulButton("Replace the host link", "The old host link will stop working on every device.", replace),
      carefulButton(
        "Stop hosting here",
        "This device will need the host link to use these tools again.",
        leave,
      ),
      carefulButton(
        "Erase the group",
        `Every person, house rule and game in “${group.name}” will be gone for good.`,
        erase,
      ),
    ),
  );
}

/**
 * Erases a person or the group, and passes on the server's word if its files still hold them.
 * @param {string} path
 * @param {Account} host
 */
async function eraseAt(path, host) {
  const { warning } = await (await request("DELETE", path, { caller: host })).json();
  if (warning) dialog("Not yet wiped", h("p", {}, warning));
}
