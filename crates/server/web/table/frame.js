// One fixed screen round a board, for a game, a replay or a study. Each part has its own box, which never
// changes size with what is in it.

import { classes, h } from "../ui/dom.js";
import { openDialog } from "../ui/dialog.js";
import { button } from "../ui/controls.js";

/** @import { Picture } from "../server/types.js" */
/** @import { Child } from "../ui/dom.js" */

/** With this much room the details stand beside the board, as table.css has it. */
const ROOMY = matchMedia("(min-width: 860px) and (min-height: 600px)");

export const isRoomy = () => ROOMY.matches;

/**
 * @typedef {object} Parts
 * @property {string} title
 * @property {{ label: string, href: string }} back
 * @property {Picture} picture
 * @property {Child} players
 * @property {Child} prompt
 * @property {Child} [roll] a die or a coin, to stand beside the prompt
 * @property {Child} board
 * @property {Child} controls
 * @property {() => Child} details
 * @property {boolean} [hasKeypad] the board leaves room for one
 * @property {number} [key] it changes when another board takes the place of this one
 * @property {string} [kind] a class, for a page that changes the layout
 */

/** @param {Parts} parts */
export function drawFrame({
  title,
  back,
  picture,
  players,
  prompt,
  roll,
  board,
  controls,
  details,
  hasKeypad,
  key,
  kind = "",
}) {
  const markers = picture.contents.flatMap(({ shows }) => shows.marker ?? []);
  const signs = new Set(markers.map(({ sign, meaning }) => `${sign} ${meaning}`));
  const scores = [...signs, ...picture.scores.map(({ label, value }) => `${label}: ${value}`)].join(" · ");
  const showDetails = () => openDialog({ title, content: details, applies: () => !ROOMY.matches });
  const bar = h(
    "div",
    { class: "table-bar" },
    h("a", { class: "button quiet", href: back.href, "aria-label": back.label }, "‹"),
    h("h1", {}, title),
    !ROOMY.matches && button("More", showDetails, { class: "quiet" }),
  );
  return h(
    "div",
    { key, class: classes({ table: true, [kind]: kind, "with-roll": roll, "with-keypad": hasKeypad }) },
    bar,
    players,
    h(
      "div",
      { class: "prompt", role: "status", tabindex: 0, "aria-label": "What is happening" },
      prompt,
      scores && h("p", { class: "scores" }, scores),
    ),
    roll && h("div", { class: "table-roll" }, roll),
    h("div", { class: "table-board" }, board),
    h("div", { class: "table-controls" }, controls),
    ROOMY.matches &&
      h("section", { class: "card table-details", tabindex: 0, "aria-label": "Details" }, details()),
  );
}

/** What the server sends for a move that is kept from whoever is looking. */
const UNSEEN = "?";

/** @param {string} move */
export const moveInWords = (move) => (move === UNSEEN ? "hidden" : move);

/** @param {string[]} moves */
export function drawMoves(moves) {
  const items = moves.map((move) => h("li", { class: move === UNSEEN && "unseen" }, moveInWords(move)));
  return moves.length > 0 && h("ol", { class: "moves", "aria-label": "Moves" }, items);
}
