// Setting a position up by its marks, for the analysis board.

import { entryId, goLater } from "../app/address.js";
import { storedRecent } from "../app/storage.js";
import { Board } from "../board/board.js";
import { findCell } from "../board/navigation.js";
import { drawPiece, MARK_PIECES } from "../board/pieces.js";
import { drawMissing } from "../pages/parts.js";
import * as api from "../server/api.js";
import { Resource } from "../server/resource.js";
import { drawFrame } from "../table/frame.js";
import { attempt, button, linkButton, note, row, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { damagedAddressPage, readStudyAddress, studyAddress } from "./address.js";

/** @import { PageMaker } from "../app/page.js" */
/** @import { Place } from "../board/geometry.js" */
/** @import { Picture, Piece, ShownPosition } from "../server/types.js" */
/** @import { StudyLink } from "./address.js" */

/** @typedef {{ name: string, place: Place, mark: string }} Placed */
/** @typedef {{ placed: Placed[], side: number }} Draft */

const TITLE = "Set up a position";
export const NO_MARKS =
  "In this game, marks do not tell the whole story. Reach a position by playing its moves.";
const ERASER = "";

/** @type {(mark: string) => Piece} */
const pieceOf = (mark) => MARK_PIECES.find(({ text }) => text === mark) ?? { text: mark, figure: "text" };

/** @type {PageMaker} */
export function setupPage(route) {
  const link = readStudyAddress(route);
  if (!link) return damagedAddressPage(TITLE);
  const kept = storedRecent("noughts.setups", entryId(), /** @type {Draft | undefined} */ (undefined));
  const loaded = Resource.of(async () => {
    const position = await api.position(link.subject, link.moves);
    if (Object.keys(position.marks).length === 0) return null;
    const empty = await api.position({ ...link.subject, start: { marks: {}, side: 1 } }, []);
    return new Setup(link, empty, kept.get() ?? draftOf(position, empty), kept.set);
  });
  const noMarks = [note(NO_MARKS), row(linkButton("Open the board", studyAddress(link), "primary"))];
  return {
    title: () => TITLE,
    isQuiet: true,
    isFullScreen: () => Boolean(loaded.value),
    draw: () =>
      loaded.value?.draw() ??
      drawMissing(
        TITLE,
        loaded.draw(() => noMarks),
      ),
  };
}

/**
 * @param {ShownPosition} position
 * @param {ShownPosition} empty its sides have their usual seats, by which a start names them
 * @returns {Draft}
 */
function draftOf({ marks, picture, sides, turn }, empty) {
  const placed = Object.entries(marks).flatMap(([mark, names]) =>
    names.flatMap((name) => {
      const cell = findCell(picture, name);
      return cell ? [{ name, place: cell.place, mark }] : [];
    }),
  );
  const mover = sides.find(({ seat }) => seat === turn)?.side;
  const side = empty.sides.find(({ side }) => side === mover)?.seat ?? turn ?? 1;
  return { placed, side };
}

/** The marks are drawn here and not by the server, since a half-made position need not be a possible one. */
class Setup {
  #link;
  #empty;
  #draft;
  #keep;
  /** @type {Draft[]} */
  #earlier = [];
  #tool;
  #refusal = "";
  #board = new Board({ onCell: (name) => this.#tap(name) });

  /**
   * @param {StudyLink} link
   * @param {ShownPosition} empty the board with no marks
   * @param {Draft} draft
   * @param {(draft: Draft) => void} keep
   */
  constructor(link, empty, draft, keep) {
    this.#link = link;
    this.#empty = empty;
    this.#draft = draft;
    this.#keep = keep;
    this.#tool = Object.keys(empty.marks)[0];
  }

  /** @param {Draft} draft */
  #show(draft) {
    this.#draft = draft;
    this.#refusal = "";
    this.#keep(draft);
  }

  /** @param {Partial<Draft>} changes */
  #change(changes) {
    this.#earlier.push(this.#draft);
    this.#show({ ...this.#draft, ...changes });
  }

  #undo() {
    this.#show(this.#earlier.pop() ?? this.#draft);
  }

  /** @param {string} name */
  #tap(name) {
    const place = this.#board.placeOf(name);
    const { placed } = this.#draft;
    const mark = this.#tool;
    const others = placed.filter((other) => other.name !== name);
    const isErasing = mark === ERASER || placed.some((other) => other.name === name && other.mark === mark);
    if (place) this.#change({ placed: isErasing ? others : [...others, { name, place, mark }] });
  }

  async #analyse() {
    const { placed, side } = this.#draft;
    /** @type {Record<string, string[]>} */
    const marks = {};
    for (const { mark, name } of placed) marks[mark] = [...(marks[mark] ?? []), name];
    const subject = { ...this.#link.subject, start: { marks, side } };
    const goOn = goLater();
    await api.position(subject, []);
    goOn(studyAddress({ subject }));
  }

  /** @returns {Picture} */
  get #picture() {
    const { picture } = this.#empty;
    const walls = picture.contents.filter(({ shows }) => shows.blocked);
    /** @type {Picture["contents"]} */
    const marks = this.#draft.placed.map(({ mark, place: { board, x, y } }) => {
      return { shows: { pieces: [pieceOf(mark)] }, places: [[board, x, y]] };
    });
    return { ...picture, contents: [...walls, ...marks], scores: [] };
  }

  draw() {
    const picture = this.#picture;
    const board = this.#board.draw(picture);
    const isErasing = this.#tool === ERASER;
    const instruction = isErasing
      ? "Tap a mark to take it off."
      : `Tap to put down ${this.#tool}, or to take it off.`;
    return drawFrame({
      title: `Set up: ${this.#empty.name}`,
      back: { label: "Back to the analysis board", href: studyAddress(this.#link) },
      picture,
      players: this.#drawPalette(),
      prompt: [h("p", { class: "advice" }, this.#refusal), !this.#refusal && h("p", {}, instruction)],
      board,
      controls: [h("div", { class: "board-tools" }, this.#board.drawCameraButtons()), this.#drawActions()],
      details: () => [
        h("p", {}, "Put down any marks, and choose who is to move. No game need lead to the position."),
        h("p", {}, "Play starts from there, past any opening that the rules have."),
      ],
    });
  }

  #drawPalette() {
    const { marks, picture } = this.#empty;
    const tools = [...Object.keys(marks), ERASER].map((tool) => {
      const face = tool === ERASER ? "Erase" : drawPiece(pieceOf(tool), picture.look);
      const attributes = {
        "aria-label": tool !== ERASER && tool,
        "aria-pressed": String(tool === this.#tool),
      };
      return button(face, () => (this.#tool = tool), attributes);
    });
    const undo = button("Undo", this.#earlier.length > 0 && (() => this.#undo()));
    return h("div", { class: "palette", role: "group", "aria-label": "What a tap puts down" }, tools, undo);
  }

  #drawActions() {
    const { placed, side } = this.#draft;
    const options = this.#empty.sides.map(({ seat, side }) => ({
      value: String(seat),
      label: `${side} to move`,
    }));
    const chooseSide = (/** @type {string} */ seat) => this.#change({ side: Number(seat) });
    const complain = (/** @type {string} */ text) => (this.#refusal = text);
    return h(
      "div",
      { class: "actions" },
      select(options, String(side), chooseSide, { "aria-label": "Who is to move" }),
      button("Clear", placed.length > 0 && (() => this.#change({ placed: [] }))),
      button("Analyse", () => attempt(() => this.#analyse(), complain), { class: "primary" }),
    );
  }
}
