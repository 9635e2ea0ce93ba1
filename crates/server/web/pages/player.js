// Who is playing on this device, and how they get to another one.

import { currentAccount, forget, identity } from "../app/accounts.js";
import { address, go } from "../app/address.js";
import { soundSwitch } from "../app/sound.js";
import { ratingsLink } from "../ratings/links.js";
import * as api from "../server/api.js";
import { button, card, named, note, row } from "../ui/controls.js";
import { carefulButton } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { addPlayer, drawSwitches, rename, showPass } from "./people.js";

/** @import { PageMaker } from "../app/page.js" */
/** @import { Account, Group, Person } from "../server/types.js" */

/** @type {PageMaker} */
export function playerPage() {
  return { title: () => "Players", draw };
}

/** @param {Group} group */
function draw(group) {
  const current = currentAccount();
  return h(
    "div",
    { class: "stack narrow" },
    h("h1", {}, named(group.me?.label ?? "Players")),
    card(
      "On this device",
      note("Several people can share it, each with their own results."),
      row(
        drawSwitches(),
        button("Add a player", () => addPlayer(group, false)),
      ),
      soundSwitch(),
    ),
    group.me && current && drawOwnTools(group.me, current, group),
  );
}

/**
 * @param {Person} me
 * @param {Account} account
 * @param {Group} group
 */
function drawOwnTools(me, account, group) {
  const signOutElsewhere = async () => {
    await api.dropOtherSecrets(me.id, account);
    toast("Signed out of every other device.");
  };
  const signOutHere = () => {
    forget((other) => identity(other) === identity(account));
    go(address(""));
  };
  return card(
    "You",
    row(
      ratingsLink(group, "Your rating"),
      button("Change name", () => rename(me, account)),
      button("Play on another device", () => showPass(me, account)),
      carefulButton("Sign out elsewhere", "Only this device will be able to play as you.", signOutElsewhere),
      carefulButton(
        "Sign out here",
        "Your results stay. To come back as yourself, you will need a pass.",
        signOutHere,
      ),
    ),
  );
}
