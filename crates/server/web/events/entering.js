// The part of an event's page that is about the people at this device: entering, leaving, and where they stand.

import { allAccounts, currentAccount, hostAccount, membersHere, updateAccount } from "../app/accounts.js";
import { address } from "../app/address.js";
import { JoinForm } from "../pages/join-form.js";
import { Refusal } from "../server/refusal.js";
import { button, checkbox, linkButton, named, note, row } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { standingOf } from "./state.js";

/** @import { Account, Group, Tournament } from "../server/types.js" */
/** @import { EventState, Reading } from "./state.js" */
/** @import { Terms } from "./terms.js" */

/**
 * @param {EventState} state
 * @param {Reading} reading
 * @param {Terms} terms
 * @param {Group} group
 */
export function drawOwnPart(state, reading, terms, group) {
  const { tournament } = reading;
  const isOver = tournament.status === "finished";
  const members = membersHere().filter(({ id }) => !isOver || standingOf(tournament, id));
  if (members.length === 0) return null;
  return h(
    "section",
    { class: "card own-part", "aria-label": "You in this event" },
    members.map((account) => drawMember(state, reading, terms, account)),
    !isOver && !tournament.paper && drawSharing(state, group),
  );
}

/**
 * @param {EventState} state
 * @param {Reading} reading
 * @param {Terms} terms
 * @param {Account} account
 */
function drawMember(state, { tournament, progress }, terms, account) {
  const standing = standingOf(tournament, account.id);
  const own = progress.get(account.id);
  const isOver = tournament.status === "finished";
  const isIn = standing?.state === "playing" || standing?.state === "waiting";
  const enter = () => askToAgree(state, tournament, terms, account);
  const withdraw = () => askToWithdraw(state, tournament, account);
  const controls = [
    own?.table && linkButton("Go to your game", address("table", own.table), "primary large"),
    !standing && tournament.open && button("Enter", enter, { class: "primary large" }),
    isIn && !standing.agreed && !own?.table && !tournament.paper && button("Read and agree", enter),
    standing?.state === "withdrawn" && button("Come back", enter),
    isIn && button("Withdraw", withdraw, { class: "quiet" }),
  ];
  const outside = tournament.open ? "You have not entered yet." : "You are not in this event. Ask the host.";
  return h(
    "div",
    { key: account.id ?? 0, class: "stack", role: "group", "aria-label": account.label },
    h(
      "div",
      { role: "status" },
      membersHere().length > 1 && h("p", { class: "eyebrow" }, named(account.label)),
      h("p", { class: "headline" }, own?.text ?? outside),
      own?.next && h("p", {}, own.next),
    ),
    !isOver && row(controls),
  );
}

/**
 * @param {EventState} state
 * @param {Tournament} tournament
 * @param {Terms} terms
 * @param {Account} account
 */
export function askToAgree(state, tournament, terms, account) {
  const action = () => {
    // People agree to what they were shown.
    if (!terms.hasLoaded(tournament)) throw Refusal.saying("Wait until the rules have loaded.");
    return state.act({ action: "enter", revision: tournament.revision }, account);
  };
  openDialog({
    title: `Enter as ${account.label}?`,
    content: () => terms.drawInFull(tournament),
    submit: { label: "Agree and enter", action },
  });
}

/**
 * @param {EventState} state
 * @param {Tournament} tournament
 * @param {Account} account
 */
function askToWithdraw(state, tournament, account) {
  const { id, label } = account;
  if (id !== null) confirmWithdrawal(state, tournament, { id, label }, account);
}

/**
 * @param {EventState} state
 * @param {Tournament} tournament
 * @param {{ id: number, label: string }} person
 * @param {Account | undefined} caller
 */
export function confirmWithdrawal(state, { paper }, { id, label }, caller) {
  const canStopAGame = paper || caller?.id === null;
  const forfeit = canStopAGame
    ? "Any pairing that they are in is forfeited."
    : "A game under way must be finished or resigned first. Until both have moved, it is forfeited.";
  // The event may start while the question is open.
  const cost = () => state.tournament?.status === "playing" && ` ${forfeit} Earlier results stay.`;
  const action = () => state.act({ action: "withdraw", person: id }, caller);
  openDialog({
    title: "Withdraw?",
    content: () => h("p", {}, named(label), " will not be paired again.", cost()),
    submit: { label: "Withdraw", action, kind: "danger" },
  });
}

/**
 * A switch for each other member whom this device knows, and a way to add one.
 * @param {EventState} state
 * @param {Group} group
 */
function drawSharing(state, group) {
  const others = allAccounts().filter(
    (account) => account.group === group.name && account.id !== null && account.id !== group.me?.id,
  );
  const switches = others.map((account) => {
    const change = (/** @type {boolean} */ plays_here) => {
      updateAccount(account, { plays_here });
      state.refresh();
    };
    return checkbox([named(account.label), " is playing on this device too"], account.plays_here, change);
  });
  // A newcomer takes over the tab, which would put the host's tools away in the middle of the event.
  const add = !hostAccount() && button("Add a player on this device", () => addCompanion(group));
  if (others.length === 0 && !add) return null;
  return h("details", {}, h("summary", {}, "Sharing this device?"), switches, row(add));
}

/** @param {Group} group */
function addCompanion(group) {
  const form = new JoinForm();
  const action = async () => {
    const first = currentAccount();
    if (!(await form.submit(group.join.code))) return;
    for (const account of [first, currentAccount()])
      if (account) updateAccount(account, { plays_here: true });
  };
  const content = () => [form.draw(false, "Name"), note("You will play your games one after the other.")];
  openDialog({ title: "Add a player", content, submit: { label: "Add", action } });
}
