// A past game, move by move.

import { hostAccount } from "../accounts.js";
import { download, get, post } from "../api.js";
import { Board } from "../board/board.js";
import { fill, h, set } from "../dom.js";
import { boardHeight, drawScores } from "../table/players.js";
import { attempt, button, note, reload, row } from "../ui.js";
import { outcome, particulars } from "./standings.js";

/** @import { Page, Replay } from "../types.js" */

/** @type {Page} */
export async function replayPage({ argument: id }) {
  const path = `games/${Number(id)}`;
  /** @type {Replay} */
  const end = await get(path);
  const { game, moves } = end;
  const board = new Board({ height: boardHeight });
  const commentary = h("div", { class: "commentary", role: "status" });
  const scores = h("div");
  const slider = h("input", {
    type: "range",
    "aria-label": "Moves played",
    min: 0,
    max: moves.length,
    value: moves.length,
  });
  let shown = end.at;

  /** @param {Replay} replay */
  const draw = ({ at, view, headline }) => {
    shown = at;
    board.show(view);
    const place = at === 0 ? "The start" : `Move ${at} of ${moves.length}: ${moves[at - 1]}`;
    set(slider, { "aria-valuetext": place });
    fill(
      commentary,
      h("p", { class: "headline" }, headline),
      h("p", { class: "status" }, `${place}. ${view.status}`),
    );
    fill(scores, drawScores(view));
  };
  // One request at a time, however fast the slider is dragged.
  const catchUp = attempt(async () => {
    for (let wanted = shown; wanted !== slider.valueAsNumber;) {
      wanted = slider.valueAsNumber;
      draw(await get(`${path}?at=${wanted}`));
    }
  });
  slider.addEventListener("input", () => catchUp());
  /** @type {(face: string, label: string, by: number) => HTMLElement} */
  const jump = (face, label, by) => {
    const onclick = () => {
      slider.valueAsNumber += by;
      void catchUp();
    };
    return h("button", { "aria-label": label, title: label, onclick }, face);
  };
  draw(end);

  const host = hostAccount();
  const toggleVoid = () => post(path, { void: !game.void }, host).then(reload);
  const transport = h(
    "div",
    { class: "transport" },
    jump("«", "To the start", -moves.length),
    jump("‹", "Back a move", -1),
    slider,
    jump("›", "On a move", 1),
    jump("»", "To the end", moves.length),
  );
  const about = h(
    "section",
    { class: "card" },
    h("h1", {}, outcome(game)),
    note(particulars(game)),
    game.void && h("p", {}, "The host made this result void, so it is not in the standings."),
    row(
      button("Save the game", () => download(`${path}/record`, `game-${game.id}.toml`)),
      host && button(game.void ? "Count it again" : "Void the result", toggleVoid),
    ),
  );
  const play = h("div", { class: "play" }, commentary, board.element, scores, transport);
  return h("div", { class: "table" }, play, h("div", { class: "aside stack" }, about));
}
