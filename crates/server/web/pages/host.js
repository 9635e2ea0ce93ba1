// The host's tools.

import { accountOf, expectRefusalOf, forget, hostAccount, updateAccount } from "../app/accounts.js";
import { address, go } from "../app/address.js";
import { session } from "../app/session.js";
import { drawRatingsSwitch } from "../ratings/links.js";
import * as api from "../server/api.js";
import {
  attempt,
  button,
  card,
  copyable,
  entries,
  field,
  linkButton,
  named,
  note,
  row,
  select,
  stack,
} from "../ui/controls.js";
import { carefulButton, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { afterDraw } from "../ui/screen.js";
import { toast } from "../ui/toast.js";
import { roughly } from "../ui/words.js";
import { drawMissing, tableNames } from "./parts.js";
import { addSomeone, rename, showPass } from "./people.js";

/** @import { PageMaker } from "../app/page.js" */
/** @import { Account, Erased, Group, ListedTable, Person } from "../server/types.js" */

/** A move is no news to the group, so this page asks how long each table has been idle. */
const REFRESH_MS = 20_000;
const IDLE_SECONDS = 120;

/** @type {PageMaker} */
export function hostPage() {
  /**
   * The choice that is on its way to the server.
   * @type {string | undefined}
   */
  let pendingTonight;
  const timer = setInterval(() => void session.refresh(), REFRESH_MS);
  void session.refresh();

  /** @param {string} tonight */
  async function pickTonight(tonight) {
    pendingTonight = tonight;
    await attempt(async () => {
      try {
        await api.changeGroup({ tonight });
        await session.refresh();
      } finally {
        if (pendingTonight === tonight) pendingTonight = undefined;
      }
    });
  }

  /** @param {Group} group */
  function drawHouseRules({ presets, proposals, tonight }) {
    const options = [
      { value: "", label: "None" },
      ...presets.map(({ name }) => ({ value: name, label: name })),
    ];
    const picker = field(
      "Our rules for tonight",
      select(options, pendingTonight ?? tonight ?? "", pickTonight),
    );
    const waiting = proposals.map(({ id, name, by }) => {
      const what = h("span", {}, h("strong", {}, name), h("small", {}, `Proposed by ${by}`));
      return h(
        "li",
        { key: id, class: "entry" },
        what,
        linkButton("Look at it", address("proposal", id), "primary"),
      );
    });
    return card(
      "House rules",
      presets.length > 0 ? picker : note("This group has no house rules yet."),
      entries(waiting),
      row(
        linkButton("Make house rules", address("edit")),
        tonight && linkButton("Sheet to print", address("sheet", tonight)),
      ),
    );
  }

  return {
    title: () => "Host",
    leave: () => clearInterval(timer),
    draw(group) {
      const host = hostAccount();
      if (!host)
        return drawMissing(
          "Host",
          note("These tools are for whoever has opened the host's link, which the server printed."),
        );
      const people = entries(group.people.map((person) => drawPerson(person, host)));
      const tables = entries(group.tables.map((table) => drawTable(table, host)));
      const columns = [
        stack(
          drawHouseRules(group),
          drawJoining(group, host),
          card("People", people || note("Nobody has joined yet.")),
        ),
        stack(
          card(
            "Tables",
            tables || note("No table is open."),
            note("To void a result, open the game under Standings."),
          ),
          drawRatingsSwitch(group),
          drawGroupTools(group, host),
        ),
      ];
      return stack(h("h1", {}, "Host"), h("div", { class: "columns" }, columns));
    },
  };
}

/**
 * @param {Group} group
 * @param {Account} host
 */
function drawJoining({ joining, join }, host) {
  const toggle = () => api.changeGroup({ joining: !joining }).then(() => session.refresh());
  const warning = "The old link and code will stop working. People who have joined stay in.";
  return card(
    "Joining",
    joining
      ? [h("p", { class: "code" }, join.code), copyable(join.link)]
      : note("Joining is closed. Passes still work, and you can still add players."),
    row(
      button(joining ? "Close joining" : "Open joining", toggle),
      carefulButton("Replace the code", warning, api.replaceJoinCode),
      button("Add someone", () => addSomeone(host)),
    ),
  );
}

/**
 * @param {Person} person
 * @param {Account} host
 */
function drawPerson(person, host) {
  const signOut = async () => {
    const held = accountOf(person.id);
    await (held ? api.dropOtherSecrets(person.id, held) : api.replaceSecret(person.id));
    toast(`${person.label} is signed out of every ${held ? "other " : ""}device.`);
  };
  const erase = async () => {
    const erased = await api.erasePerson(person.id);
    forget((account) => account.group === host.group && account.id === person.id);
    warnIfNotWiped(erased);
  };
  const tools = row(
    button("Rename", () => rename(person, host)),
    button("Give a pass", () => showPass(person, host)),
    carefulButton("Sign out", `${person.label} will need a pass to come back.`, signOut),
    carefulButton("Erase", `${person.label} and their standings will be gone for good.`, erase),
  );
  return h("li", { key: person.id }, h("details", {}, h("summary", {}, named(person.label)), tools));
}

/**
 * @param {ListedTable} table
 * @param {Account} host
 */
function drawTable(table, host) {
  const { id, rules, phase, idle_seconds, tournament } = table;
  const stage = { agreeing: "not started", playing: "playing", over: "finished" }[phase];
  const activity = idle_seconds < IDLE_SECONDS ? "active just now" : `nothing for ${roughly(idle_seconds)}`;
  const what = h(
    "a",
    { href: address("table", id) },
    h("strong", {}, tableNames(table)),
    h("small", {}, `${rules}, ${stage}, ${activity}`),
  );
  // An event's game is ended by a ruling on the event's page, and its table then closes by itself.
  if (tournament) {
    return h(
      "li",
      { key: id, class: "entry" },
      what,
      linkButton("Its event", address("event", tournament.id)),
    );
  }
  const close = carefulButton(
    "Close table",
    [tableNames(table), `, ${rules}. An unfinished game counts for nobody.`],
    () => api.closeTable(id, host),
  );
  return h("li", { key: id, class: "entry" }, what, close);
}

/**
 * @param {Group} group
 * @param {Account} host
 */
function drawGroupTools(group, host) {
  const stopHosting = () => {
    forget(({ secret }) => secret === host.secret);
    go(address(""));
  };
  const erase = async () => {
    const erased = await api.eraseGroup();
    forget((account) => account.group === group.name);
    toast("The group is erased.");
    warnIfNotWiped(erased);
  };
  return card(
    "This group",
    row(
      button("Replace the host link", () => replaceHostLink(group, host)),
      carefulButton(
        "Stop hosting here",
        "This device will need the host link to use these tools again.",
        stopHosting,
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
 * @param {Group} group
 * @param {Account} host
 */
function replaceHostLink(group, host) {
  const action = async () => {
    expectRefusalOf(host.secret);
    const { secret } = await api.replaceHostSecret();
    updateAccount(host, { secret });
    const link = new URL(`#host=${secret}`, group.join.link).href;
    const content = () => [
      copyable(link),
      note("Keep it to yourself. It is shown only now, and this device already has it."),
    ];
    afterDraw(() => openDialog({ title: "The new host link", content }));
  };
  openDialog({
    title: "Replace the host link?",
    content: () => h("p", {}, "The old host link will stop working on every device."),
    submit: { label: "Replace the host link", action, kind: "danger" },
    onClose: () => expectRefusalOf(""),
  });
}

/** @param {Erased} erased */
function warnIfNotWiped({ warning }) {
  if (warning) openDialog({ title: "Not yet wiped", content: () => h("p", {}, warning) });
}
