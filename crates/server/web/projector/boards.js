// The live boards, each with its players and their clocks.

import { drawClock, drawSide } from "../table/players.js";
import { classes, h } from "../ui/dom.js";
import { drawName } from "./rows.js";

/** @import { FeaturedGame } from "./featured.js" */

/**
 * @param {FeaturedGame[]} games
 * @param {boolean} isOutOfTouch
 */
export function drawBoards(games, isOutOfTouch) {
  if (games.length === 0) return null;
  const boards = games.map((game) => drawGame(game, isOutOfTouch));
  return h("section", { key: "boards", class: "live-boards", "aria-label": "Live boards" }, boards);
}

/**
 * @param {FeaturedGame} game
 * @param {boolean} isOutOfTouch
 */
function drawGame(game, isOutOfTouch) {
  const { table, receivedAt, board } = game;
  const age = isOutOfTouch ? undefined : performance.now() - receivedAt;
  const isDrawn = table.winners?.length === 0;
  const players = table.players.map(({ name }, index) => {
    const hasWon = table.winners?.includes(index);
    return h(
      "p",
      { class: classes({ "live-player": true, won: hasWon, "to-move": table.turn === index }) },
      drawSide(table.sides[index], table.picture.look),
      drawName(name),
      hasWon && h("strong", {}, "wins"),
      isDrawn && h("strong", {}, "draw"),
      table.phase === "playing" && drawClock(table, index, age),
    );
  });
  const picture = board.draw(table.picture, { moves: table.moves.length });
  const caption = (table.rules.has_chance || table.rules.has_secrets) && drawCaption(game);
  return h(
    "div",
    { key: table.id, class: "live-game" },
    players,
    caption,
    h("div", { class: "live-board" }, picture),
  );
}

/**
 * The latest roll or the like, or else why the room sees less than the players do.
 * @param {FeaturedGame} game
 */
function drawCaption({ table, die }) {
  const { picture, moves, has_secrets } = table;
  const latest = picture.announcements.at(-1)?.text;
  const whyUnseen = has_secrets && "Secret moves are hidden until the end.";
  const words = h("p", { role: "status" }, latest ?? whyUnseen);
  return h("div", { class: "live-caption" }, die.draw(picture, moves.length), words);
}
