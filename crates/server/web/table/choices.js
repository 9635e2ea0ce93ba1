// The buttons for the choices in a move. One that stands for a piece shows it.

import { describePiece, drawPiece, sizeInWords, sizeOf } from "../board/pieces.js";
import { button } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { capital } from "../ui/words.js";

/** @import { Picture } from "../server/types.js" */
/** @import { Choosing } from "../board/pool.js" */

const MOST_IN_FULL = 4;
/** Few people can tell these two words apart at a glance. */
const ARROWS = new Map([
  ["Clockwise", "↻"],
  ["Anticlockwise", "↺"],
]);

/** @param {string[]} choices */
export const areNumbers = (choices) => choices.length > 0 && choices.every((choice) => /^\d+$/.test(choice));

/**
 * The piece in the pool that a choice picks, if there is one.
 * @param {Picture} picture
 * @param {string} choice
 */
export const pooledPiece = ({ pool }, choice) => pool.find((piece) => piece.choice === choice);

/**
 * The size that a choice picks, in words, if it picks one.
 * @param {Picture} picture
 * @param {string} choice
 */
export function sizePicked({ reserves }, choice) {
  const piece = reserves.flatMap(({ pieces }) => pieces).find((piece) => piece.choice === choice);
  return piece ? sizeInWords(piece) : "";
}

/**
 * What to call a choice in a sentence.
 * @param {Picture} picture
 * @param {string} choice
 */
export function choiceInWords(picture, choice) {
  const piece = pooledPiece(picture, choice);
  return piece ? `the ${describePiece(piece)} piece` : sizePicked(picture, choice) || choice;
}

/**
 * Those for pieces in the pool are left out, since the piece itself is tapped.
 * @param {string[]} choices
 * @param {Picture} picture
 * @param {number | undefined} seat of the player to move
 * @param {Choosing} choosing
 * @param {boolean} canStayPicked
 */
export function drawChoices(choices, picture, seat, choosing, canStayPicked) {
  const inHand = picture.reserves.find((reserve) => reserve.seat === seat)?.pieces ?? [];
  const offered = choices
    .filter((choice) => !pooledPiece(picture, choice))
    .map((choice) => ({ choice, piece: inHand.find((piece) => piece.choice === choice) }));
  offered.sort((a, b) => (a.piece ? sizeOf(a.piece) : 0) - (b.piece ? sizeOf(b.piece) : 0));
  const lead = sharedLead(offered.map(({ choice }) => choice));
  const buttons = offered.map(({ choice, piece }) => {
    const arrow =
      ARROWS.has(choice) && h("span", { class: "arrow", "aria-hidden": true }, ARROWS.get(choice));
    const label = capital(sizePicked(picture, choice)) || choice.slice(lead.length);
    const isLetter = piece?.text === choice;
    const face = [
      arrow,
      piece && drawPiece(piece, picture.look),
      h("span", { class: isLetter && "spoken" }, label),
    ];
    const kind = classes({
      choice: true,
      brief: lead || areNumbers(choices),
      pictured: piece || arrow,
      suggested: choosing.isSuggested(choice),
    });
    return button(face, choosing.isOpen(choice) && (() => choosing.pick(choice)), {
      key: choice,
      "aria-label": lead !== "" && choice,
      class: kind,
      "aria-pressed": canStayPicked && String(choosing.isPicked(choice)),
    });
  });
  return [lead && h("span", { class: "lead", "aria-hidden": true }, lead), buttons];
}

/**
 * The word that begins every one of many choices, as in "Offer 1" to "Offer 8". Written once, it lets them fit.
 * @param {string[]} choices
 */
function sharedLead(choices) {
  const lead = /^\S+ /.exec(choices.at(0) ?? "")?.[0] ?? "";
  return choices.length > MOST_IN_FULL && choices.every((choice) => choice.startsWith(lead)) ? lead : "";
}
