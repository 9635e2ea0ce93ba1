// A past game, move by move.

import { hostAccount } from "../app/accounts.js";
import { address, restate } from "../app/address.js";
import { Die, drawAnnouncements } from "../board/announcements.js";
import { Board } from "../board/board.js";
import { describeMotions } from "../board/traces.js";
import * as api from "../server/api.js";
import { Resource } from "../server/resource.js";
import { studyAddress } from "../study/address.js";
import { drawFrame, drawMoves } from "../table/frame.js";
import { drawPlayers } from "../table/players.js";
import { legend } from "../table/prompts.js";
import { button, input, linkButton, note, row, symbolButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { drawMissing, namesBySeat } from "./parts.js";
import { outcome, particulars } from "./standings.js";

/** @import { PageMaker } from "../app/page.js" */
/** @import { Replay } from "../server/types.js" */
/** @import { Child } from "../ui/dom.js" */

/** @type {PageMaker} */
export function replayPage({ argument, filters }) {
  const id = Number.parseInt(argument) || 0;
  const given = /^\d{1,9}$/.exec(filters.get("at") ?? "");
  // With no number of moves, it is the end.
  const replay = new Resource(
    (/** @type {number | undefined} */ at) => api.replay(id, at),
    given ? Number(given[0]) : undefined,
  );
  const board = new Board();
  const die = new Die();

  /** @param {Replay} shown */
  function drawTransport({ moves, at }) {
    const wanted = Math.min(replay.key ?? at, moves.length);
    /** @type {(face: string, label: string, to: number) => Child} */
    const jump = (face, label, to) => {
      const isUseful = to !== wanted && to >= 0 && to <= moves.length;
      return symbolButton(face, label, isUseful, () => replay.choose(to));
    };
    const range = { type: "range", "aria-label": "Moves played", min: 0, max: moves.length };
    return h(
      "div",
      { class: "actions transport" },
      jump("«", "To the start", 0),
      jump("‹", "Back a move", wanted - 1),
      input(String(wanted), (value) => void replay.choose(Number(value)), range),
      jump("›", "On a move", wanted + 1),
      jump("»", "To the end", moves.length),
    );
  }

  /** @param {Replay} shown */
  function drawDetails({ game, moves }) {
    const toggleVoid = () => api.setVoid(id, !game.void).then(() => replay.reload());
    return [
      note(particulars(game)),
      game.void && h("p", {}, "The host made this result void, so it is not in the standings."),
      drawMoves(moves),
      row(
        button("Save the game", () => api.download(`games/${id}/record`, `game-${id}.toml`)),
        hostAccount() && button(game.void ? "Count it again" : "Void the result", toggleVoid),
      ),
    ];
  }

  return {
    title: () => (replay.value ? outcome(replay.value.game) : "A past game"),
    isQuiet: true,
    isFullScreen: () => replay.value !== undefined,
    refresh: () => void replay.reload(),
    afterDraw: () => restate(address("game", id, { at: String(replay.key ?? "") })),
    draw() {
      const shown = replay.value;
      if (!shown) return drawMissing("A past game", replay.drawTrouble());
      const { game, moves, at, picture, headline, sides } = shown;
      const isEnd = at === moves.length;
      const cards = game.players.flatMap(({ name, seat, result }) => {
        const side = sides.find((side) => side.seat === seat);
        return side ? [{ name, side, hasWon: isEnd && result === "won" }] : [];
      });
      const place = at === 0 ? "The start." : `Move ${at} of ${moves.length}: ${moves[at - 1]}.`;
      return drawFrame({
        title: outcome(game),
        back: { label: "Back to the standings", href: address("standings") },
        picture,
        players: drawPlayers(cards, picture),
        // Before the end, the status tells the player what to do, and nobody is playing now.
        prompt: [
          h("p", { class: "headline" }, headline),
          h("p", {}, `${place} ${isEnd ? picture.status : legend(picture)}`),
          drawAnnouncements(picture),
          h("span", { class: "spoken" }, describeMotions(picture)),
        ],
        roll: die.draw(picture, at),
        board: board.draw(picture, { moves: at }),
        controls: [
          h(
            "div",
            { class: "board-tools" },
            linkButton("Analyse", analysisAddress(shown)),
            board.drawCameraButtons(),
          ),
          drawTransport(shown),
        ],
        details: () => drawDetails(replay.value ?? shown),
      });
    },
  };
}

/** @param {Replay} shown */
export function analysisAddress({ game, moves, at }) {
  const names = namesBySeat(game.players);
  const remarks = [`${outcome(game)}.`];
  return studyAddress({ subject: { game: game.id }, moves, at, names, remarks });
}
