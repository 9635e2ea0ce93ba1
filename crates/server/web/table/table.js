// A table, live.

import { address, redirect } from "../app/address.js";
import { Board } from "../board/board.js";
import { EventAtTable, eventAddressOf } from "../events/at-table.js";
import { explainClosing, TABLE_CLOSED } from "../events/closed-table.js";
import { noteGameOver } from "../events/next-game.js";
import { linkButton, note, row } from "../ui/controls.js";
import { isDialogOpen } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { afterDraw, focusPage, redraw } from "../ui/screen.js";
import { toast } from "../ui/toast.js";
import { drawAgreement } from "./agreement.js";
import { Cover } from "./cover.js";
import { drawGame } from "./game.js";
import { timeLeft } from "./players.js";
import { playersHere, playersWhoMay } from "./seating.js";
import { TableState } from "./state.js";
import { movingAt } from "./turn.js";

/** @import { PageMaker } from "../app/page.js" */
/** @import { Group, Table } from "../server/types.js" */
/** @import { Moving } from "./moving.js" */

/** How long a result stays in sight before an event takes its players to their next game. */
const RESULT_MS = 4000;

/** @type {PageMaker} */
export function tablePage({ argument }) {
  const id = Number.parseInt(argument) || 0;
  /** @type {{ state: TableState, moving: Moving } | undefined} */
  let live;
  let isGone = false;
  let wasOutOfTouch = false;
  let tick = 0;
  let resultTimer = 0;
  let hasShownResult = false;
  const board = new Board();
  const cover = new Cover();
  const event = new EventAtTable();
  const isOurTurn = () => live !== undefined && playersWhoMay(live.state.table, "move").length > 0;
  const hasBoard = () => live !== undefined && live.state.table.phase !== "agreeing";

  /** @param {Table} table */
  function receive(table) {
    const state = live?.state ?? new TableState(table);
    live ??= { state, moving: movingAt(state, cover) };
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
    noteGameOver(id);
    const eventAddress = eventAddressOf(id);
    const isExpected = eventAddress && live?.state.table.phase === "over";
    const place = live?.state.table.tournament;
    if (place && !isExpected) void explainClosing(place).then(toast);
    else if (live && !isExpected) toast(TABLE_CLOSED);
    if (live || eventAddress) redirect(eventAddress ?? address(""));
  }

  function canBeLeftForGame() {
    if (!live) return isGone;
    const { table } = live.state;
    const isOnlyWatching = table.phase !== "agreeing" && playersHere(table).length === 0;
    return isOnlyWatching || (table.phase === "over" && hasShownResult);
  }

  /** Call it only while the board is in front of the players. */
  function timeResult() {
    if (live?.state.table.phase !== "over") {
      clearTimeout(resultTimer);
      resultTimer = 0;
      hasShownResult = false;
      return;
    }
    resultTimer ||= setTimeout(() => {
      hasShownResult = true;
      redraw();
    }, RESULT_MS);
  }

  function leave() {
    clearTimeout(tick);
    clearTimeout(resultTimer);
    event.stop();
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
    table: { id, receive, disconnect, close },
    isQuiet: true,
    isFullScreen: hasBoard,
    leave,
    canBeLeftForGame,
    isUrgent: isOurTurn,
    title: () => `${isOurTurn() ? "Your turn in " : ""}${live?.state.table.rules.name ?? "Table"}`,
    draw(group) {
      if (!live) return isGone ? drawGone(group) : [h("h1", { class: "spoken" }, "Table"), note("Loading…")];
      const wasCovered = cover.isClosed;
      cover.catchUp(live.state.table);
      // A hint, a half-made move and the place that the board was zoomed to would each give something away.
      if (cover.isClosed && !wasCovered) live.moving = movingAt(live.state, cover);
      live.moving.catchUp();
      if (!hasBoard()) return drawAgreement(live.state, group, board);
      return drawGame(live.state, live.moving, cover, event.drawRemarks(live.state.table));
    },
    afterDraw() {
      scheduleTick();
      live?.state.followViewer();
      const isInSight = hasBoard() && !cover.isClosed && !document.hidden && !isDialogOpen();
      if (isInSight) void live?.state.reportSeen();
      if (isInSight) timeResult();
      if (live && !isGone) event.follow(live.state.table);
      if (hasBoard() && !hadBoard) afterDraw(focusPage);
      hadBoard = hasBoard();
    },
  };
}

/** @param {Group} group */
function drawGone({ tournaments }) {
  // It may have been the table of any event that is on.
  const events = tournaments
    .filter(({ status }) => status === "playing")
    .map(({ id, name }) => linkButton(`Go to ${name}`, address("event", id)));
  return h(
    "div",
    { class: "card narrow" },
    h("h1", {}, "This table is closed"),
    h("p", {}, "Games that were finished at it are under Standings."),
    row(linkButton("Back to the tables", address(""), "primary"), events),
  );
}
