// The strip along the top: the event's name, how far it has got, and the code for latecomers.

import { finalRound, knockoutRoundName } from "../events/bracket.js";
import { onClockFace } from "../table/players.js";
import { named } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @import { Projection, Tournament } from "../server/types.js" */
/** @import { Feed } from "./feed.js" */

/**
 * @param {Projection} projection
 * @param {Feed} feed
 */
export function drawHeader({ tournament, join }, feed) {
  const latecomers =
    join &&
    tournament.status === "playing" &&
    h(
      "p",
      { class: "latecomers" },
      h("span", {}, new URL(join.link).host),
      h("strong", { class: "code" }, join.code),
    );
  const isPaused = tournament.paused && tournament.status === "playing";
  const warning = feed.isOutOfTouch ? "Reconnecting…" : isPaused && "Paused";
  return h(
    "header",
    {},
    h("h1", {}, named(tournament.name)),
    h("p", { class: "interruption", role: "status" }, warning),
    h("p", { class: "stage-reached" }, describeStage(tournament, feed)),
    latecomers,
  );
}

/**
 * @param {Tournament} tournament
 * @param {Feed} feed
 */
function describeStage(tournament, feed) {
  const { status, format, round, rounds, seconds_left, paused } = tournament;
  if (status === "planned") return "";
  if (status === "finished") return "Finished";
  if (format === "knockout") return knockoutRoundName(round, finalRound(tournament));
  if (seconds_left === null) return `Round ${round} of ${rounds}`;
  if (seconds_left === 0) return "Time is up";
  const isRunning = !paused && !feed.isOutOfTouch;
  const elapsed = isRunning ? performance.now() - feed.receivedAt : 0;
  return `${onClockFace(Math.max(0, seconds_left * 1000 - elapsed))} left`;
}
