// In a game with secrets, keeps each player's board from the others who share the screen.

import { accountOf, currentAccount } from "../app/accounts.js";
import { button, named, note } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { afterDraw, focusPage, redraw } from "../ui/screen.js";
import { playersWhoMay, viewerHere } from "./seating.js";

/** @import { Table } from "../server/types.js" */
/** @import { Local } from "./seating.js" */

/** Passing a device takes longer than this, so an earlier tap is from whoever has just moved. */
const PASSING_MS = 1000;

/**
 * The player whose board is due on this screen, if someone else could be holding it.
 * @param {Table} table
 */
function playerToProtect(table) {
  const viewer = viewerHere(table);
  if (!viewer) return undefined;
  // Players can also take turns by switching accounts, so every secret that the device holds counts.
  const known = table.players.filter(({ by }) => by !== null && accountOf(by));
  const isShared = known.length > 1 || viewer.account.id !== currentAccount()?.id;
  return isShared ? viewer : undefined;
}

/** It is never stored, so a reload finds the board covered. */
export class Cover {
  isClosed = false;
  /** @type {Local | undefined} */
  #player;
  /** Another player here has an offer to answer, and must not see this board as they do. */
  #isAskingOther = false;
  #hasAskedToSee = false;
  #isBeingPassed = false;
  #timer = 0;
  /** What the last mover has yet to read, before they pass the device on. */
  #discovery = "";

  /**
   * Call it before each draw.
   * @param {Table} table
   */
  catchUp(table) {
    const player = playerToProtect(table);
    const isAskingOther = playersWhoMay(table, "agree").some(({ index }) => index !== player?.index);
    const hasChanged = player?.index !== this.#player?.index || isAskingOther !== this.#isAskingOther;
    if (hasChanged) this.#hasAskedToSee = false;
    if (hasChanged && this.#player) this.#waitForPassing();
    this.#player = player;
    this.#isAskingOther = isAskingOther;

    const wasClosed = this.isClosed;
    // With two accounts, the table is the last player's until the next one's has arrived.
    this.isClosed = player !== undefined && !(this.#hasAskedToSee && table.viewer === player.index);
    if (this.isClosed !== wasClosed) afterDraw(focusPage);
    if (!this.isClosed) this.#discovery = "";
  }

  /** @param {string} discovery what came of the move that has just been made here, and is its player's secret */
  tellMover(discovery) {
    this.#discovery = discovery;
    afterDraw(focusPage);
    redraw();
  }

  #waitForPassing() {
    this.#isBeingPassed = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#isBeingPassed = false;
      redraw();
    }, PASSING_MS);
  }

  /** What stands in place of the board. */
  draw() {
    return h("div", { key: "cover", class: "cover" }, this.#drawContents());
  }

  #drawContents() {
    if (this.#isAskingOther) return note("The board is covered until the offer is answered.");
    if (this.#discovery) return this.#drawDiscovery();
    const name = named(this.#player?.name ?? "");
    const askToSee = () => (this.#hasAskedToSee = true);
    const label = h("span", {}, "I am ", name, ": show my board");
    return [
      h("h2", {}, "Pass to ", name),
      note(this.#hasAskedToSee ? "Fetching your board…" : "Everyone else, look away."),
      button(label, !this.#isBeingPassed && askToSee, { class: "primary large", "data-focus": true }),
    ];
  }

  #drawDiscovery() {
    const passOn = () => {
      this.#discovery = "";
      this.#waitForPassing();
    };
    return [
      h("h2", {}, "For your eyes only"),
      h("p", { role: "status" }, this.#discovery),
      button("Done", !this.#isBeingPassed && passOn, { class: "primary large", "data-focus": true }),
    ];
  }
}
