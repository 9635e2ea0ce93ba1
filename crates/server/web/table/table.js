// A table, live.

import { address, redirect } from "../app/address.js";
import { Board } from "../board/board.js";
import { linkButton, note, row } from "../ui/controls.js";
import { isDialogOpen } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { afterDraw, focusPage, redraw } from "../ui/screen.js";
import { toast } from "../ui/toast.js";
import { drawAgreement } from "./agreement.js";
import { drawGame } from "./game.js";
import { timeLeft } from "./players.js";
import { playersWhoMay } from "./seating.js";
import { TableState } from "./state.js";
import { movingAt } from "./turn.js";

/** @import { PageMaker } from "../app/page.js" */
/** @import { Table } from "../server/types.js" */
/** @import { Moving } from "./moving.js" */

/** @type {PageMaker} */
export function tablePage({ argument }) {
  /** @type {{ state: TableState, moving: Moving } | undefined} */
  let live;
  let isGone = false;
  let wasOutOfTouch = false;
  let tick = 0;
  const board = new Board();
  const isOurTurn = () => live !== undefined && playersWhoMay(live.state.table, "move").length > 0;
  const hasBoard = () => live !== undefined && live.state.table.phase !== "agreeing";

  /** @param {Table} table */
  function receive(table) {
    const state = live?.state ?? new TableState(table);
    live ??= { state, moving: movingAt(state) };
    state.hear(table);
    if (wasOutOfTouch) live.moving.retractUnreachable();
    wasOutOfTouch = false;
  }

  function disconnect() {
    wasOutOfTouch = true;
    live?.state.disconnect();
  }

  function close() {
    isGone = true;
    if (!live) return;
    toast("That table has been closed.");
    redirect(address(""));
  }

  /** Draws again when the running clock next shows another second. */
  function scheduleTick() {
    clearTimeout(tick);
    if (!live) return;
    const { table, age } = live.state;
    const left =
      table.turn !== null && table.clock_is_running && age !== undefined && timeLeft(table, table.turn, age);
    if (left) tick = setTimeout(redraw, (left % 1000) + 1);
  }

  let hadBoard = false;
  return {
    table: { id: Number.parseInt(argument) || 0, receive, disconnect, close },
    isQuiet: true,
    isFullScreen: hasBoard,
    leave: () => clearTimeout(tick),
    isUrgent: isOurTurn,
    title: () => `${isOurTurn() ? "Your turn in " : ""}${live?.state.table.rules.name ?? "Table"}`,
    draw(group) {
      if (!live) return isGone ? drawGone() : [h("h1", { class: "spoken" }, "Table"), note("Loading…")];
      live.moving.catchUp();
      return hasBoard() ? drawGame(live.state, live.moving) : drawAgreement(live.state, group, board);
    },
    afterDraw() {
      scheduleTick();
      const isInSight = hasBoard() && !document.hidden && !isDialogOpen();
      if (isInSight) void live?.state.reportSeen();
      if (hasBoard() && !hadBoard) afterDraw(focusPage);
      hadBoard = hasBoard();
    },
  };
}

function drawGone() {
  return h(
    "div",
    { class: "card narrow" },
    h("h1", {}, "This table is closed"),
    h("p", {}, "Games that were finished at it are under Standings."),
    row(linkButton("Back to the tables", address(""), "primary")),
  );
}
