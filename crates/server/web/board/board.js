// The board: draws any Picture in the room that it is given, and says which cell was chosen.

import { classes, h, svg } from "../ui/dom.js";
import { afterDraw, redraw } from "../ui/screen.js";
import { isMotionWanted, MoveAnimation, shiftsPieces } from "./animation.js";
import { drawCameraButtons } from "./camera-buttons.js";
import { Camera } from "./camera.js";
import { cellDrawer } from "./cell.js";
import { lastMoveIn } from "./contents.js";
import { middleOf, rowsIn } from "./geometry.js";
import { drawGrid, pixels } from "./grid.js";
import { Layout } from "./layout.js";
import { findCell, nearest, neighbour } from "./navigation.js";
import { drawOverlay } from "./overlay.js";
import { Pool } from "./pool.js";

/** @import { Picture } from "../server/types.js" */
/** @import { Attributes } from "../ui/dom.js" */
/** @import { Marking } from "./cell.js" */
/** @import { Place } from "./geometry.js" */
/** @import { KeyStep } from "./navigation.js" */
/** @import { CentreOf } from "./overlay.js" */
/** @import { Choosing } from "./pool.js" */

/**
 * @typedef {object} Progress
 * @property {number} [moves] how many have been played. When it rises, the last is shown happening.
 * @property {number} [meaning] it changes when a tap would mean something new
 */

/**
 * What was last drawn.
 * @typedef {object} Scene
 * @property {Picture} picture
 * @property {number | undefined} moves
 * @property {Camera} camera
 * @property {Layout} layout
 * @property {Map<string, Place>} places of the cells in sight, by name
 */

/**
 * For a board that is more than looked at.
 * @typedef {object} Handlers
 * @property {(name: string, isClumsy: boolean) => void} onCell `isClumsy` if a finger could have missed
 * @property {() => void} [onEscape]
 * @property {(name: string) => string} [landing] the cell that a click on this one really means
 */

/** A finger is not sure to hit a cell that is smaller than this many pixels. */
const FINGERTIP = 26;
const PHONE_WIDTH = 600;
const KEY_STEPS = new Map([
  ["ArrowLeft", { right: -1, up: 0, boards: 0 }],
  ["ArrowRight", { right: 1, up: 0, boards: 0 }],
  ["ArrowUp", { right: 0, up: 1, boards: 0 }],
  ["ArrowDown", { right: 0, up: -1, boards: 0 }],
  ["PageUp", { right: 0, up: 0, boards: -1 }],
  ["PageDown", { right: 0, up: 0, boards: 1 }],
]);

export class Board {
  #handlers;
  #room = { width: 0, height: 0 };
  /** @type {Element | undefined} */
  #element;
  /** @type {Scene | undefined} */
  #scene;
  #pool = new Pool();
  /** Rises when pieces start to shift, since a tap would then be meant for where they seem to be. */
  #shifts = 0;
  #cursor = "";
  #pointed = "";
  #press = { x: 0, y: 0, isFinger: false, isDrag: false };

  /** @param {Handlers} [handlers] */
  constructor(handlers) {
    this.#handlers = handlers;
  }

  /**
   * @param {Picture} picture
   * @param {Marking & Progress} marking
   * @param {Choosing} [choosing] for the pieces in the pool
   */
  draw(picture, marking = {}, choosing = undefined) {
    const isReady = this.#room.width > 0 && picture.boards.length > 0;
    const onmount = (/** @type {Element} */ element) => this.#measure(element);
    if (!isReady) return h("div", { class: "board", onmount });
    // Outside a game, each picture is of other rules.
    if (marking.moves === undefined) this.#pool.clear();
    const grids = this.#drawGrids(picture, marking, this.#pool.fit(picture, this.#room));
    const kind = classes({ "board-parts": true, abreast: this.#pool.isBeside });
    const parts = h("div", { class: kind }, grids, this.#pool.draw(picture, choosing));
    return h("div", { class: "board", onmount }, parts);
  }

  /** Call it after `draw`. */
  drawCameraButtons() {
    const scene = this.#scene;
    return scene && drawCameraButtons(scene.camera, scene.picture.boards.length, scene.layout.count);
  }

  /** @param {string} name of a cell to bring into sight */
  reveal(name) {
    const cell = this.#scene && findCell(this.#scene.picture, name);
    if (cell) this.#scene?.camera.reveal(cell.place);
  }

  /** @param {string} name of a cell that is in sight */
  placeOf(name) {
    return this.#scene?.places.get(name);
  }

  focus() {
    afterDraw(() => {
      const cell = this.#element?.querySelector("[data-focus]");
      if (cell instanceof HTMLElement) cell.focus({ preventScroll: true });
    });
  }

  /** @param {Element} element */
  #measure(element) {
    this.#element = element;
    const measure = () => {
      if (!element.isConnected) return observer.disconnect();
      this.#room = { width: element.clientWidth, height: element.clientHeight };
      redraw();
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
  }

  /**
   * @param {Picture} picture
   * @param {Marking & Progress} marking
   * @param {{ width: number, height: number }} room
   */
  #drawGrids(picture, marking, room) {
    const before = this.#scene;
    const kept = before?.camera;
    const camera = kept?.suits(picture) ? kept : new Camera(picture, this.#room.width < PHONE_WIDTH);
    if (picture !== before?.picture) camera.follow(picture);
    const { frames } = camera;
    const layout = new Layout(picture, frames, room, Boolean(this.#handlers));
    const first = camera.board - (camera.board % layout.count);
    const shown = frames.slice(first, first + layout.count);
    const boards = shown.map((frame, index) => rowsIn(picture, first + index, frame));
    const places = new Map(boards.flat(2).map(({ name, place }) => [name, place]));
    this.#scene = { picture, moves: marking.moves, camera, layout, places };

    if (!places.has(this.#cursor)) {
      const middle = nearest(picture, { board: first, ...middleOf(frames[first]) });
      const inSight = [lastMoveIn(picture), middle].find((cell) => cell && places.has(cell.name));
      this.#cursor = inSight?.name ?? "";
    }
    const pointing = this.#handlers && {
      cursor: this.#cursor,
      pointed: places.get(this.#pointed),
      landing: this.#handlers.landing?.(this.#pointed),
    };
    const drawCell = cellDrawer(picture, { ...marking, ...pointing });
    const centreOf = (/** @type {Place} */ place) => layout.centreOf(place, first);
    if (before) this.#animate(before, this.#scene, centreOf);

    const { cell, across, slot, trim } = layout;
    const lengths = { cell, "slot-width": slot.width, "slot-height": slot.height, ...trim };
    const style = Object.fromEntries(
      Object.entries(lengths).map(([name, length]) => [`--${name}`, pixels(length)]),
    );
    return h(
      "div",
      {
        class: classes({
          grids: true,
          [picture.look]: picture.look !== "marks",
          column: across === 1,
          bare: layout.isBare,
          dense: cell < 34,
          tiny: cell < 16,
          cropped: camera.isCropped && this.#handlers,
        }),
        style: { ...style, "--across": String(across) },
        "data-shows": [first, shown[0].left, shown[0].bottom, cell, marking.meaning, this.#shifts].join(),
        ...(this.#handlers && this.#listeners()),
      },
      boards.map((rows, index) => drawGrid(picture, first + index, rows, layout, drawCell)),
      svg("svg", { class: "overlay", "aria-hidden": true }, drawOverlay(picture, centreOf, cell)),
      h("div", { class: "stage", "aria-hidden": true }),
    );
  }

  /**
   * @param {Scene} before
   * @param {Scene} now
   * @param {CentreOf} centreOf
   */
  #animate(before, { picture, moves, layout }, centreOf) {
    const isNewMove = moves !== undefined && before.moves !== undefined && moves > before.moves;
    const element = this.#element;
    if (!isNewMove || !element || !isMotionWanted()) return;
    if (shiftsPieces(picture)) this.#shifts++;
    afterDraw(() => new MoveAnimation(element, picture, centreOf, layout.cell).play(before.picture));
  }

  /** @returns {Attributes} */
  #listeners() {
    return {
      onclick: (event) => this.#click(event),
      onkeydown: (event) => this.#key(event),
      onpointerdown: ({ clientX: x, clientY: y, pointerType }) => {
        this.#press = { x, y, isFinger: pointerType === "touch", isDrag: false };
        return false;
      },
      onpointermove: (event) => this.#drag(event),
      onpointerover: (event) => event.pointerType === "mouse" && this.#point(cellNameAt(event)),
      onpointerleave: () => this.#point(""),
    };
  }

  /** @param {string} name */
  #point(name) {
    const isNew = name !== this.#pointed;
    this.#pointed = name;
    return isNew;
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (event.buttons === 0 || !this.#scene?.camera.isCropped) return false;
    const press = this.#press;
    const { cell } = this.#scene.layout;
    const right = Math.trunc((press.x - event.clientX) / cell);
    const down = Math.trunc((press.y - event.clientY) / cell);
    if (right === 0 && down === 0) return false;
    // The cell that was pressed may pan out of the page, and would take the pointer with it.
    if (event.currentTarget instanceof Element) event.currentTarget.setPointerCapture(event.pointerId);
    press.x -= right * cell;
    press.y -= down * cell;
    press.isDrag = true;
    this.#scene.camera.pan(right, -down);
    return true;
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const name = cellNameAt(event);
    const { isDrag, isFinger } = this.#press;
    this.#press = { ...this.#press, isDrag: false, isFinger: false };
    if (!name || isDrag || !this.#scene) return;
    this.#cursor = name;
    this.#handlers?.onCell(name, isFinger && this.#scene.layout.cell < FINGERTIP);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const name = cellNameAt(event);
    const place = this.#scene?.places.get(name);
    if (!place || event.altKey || event.ctrlKey || event.metaKey) return;
    const step = KEY_STEPS.get(event.key);
    if (step) {
      this.#moveCursor(place, step);
    } else if (event.key === "Enter" || event.key === " ") {
      this.#cursor = name;
      this.#handlers?.onCell(name, false);
    } else if (event.key === "Escape" && this.#handlers?.onEscape) {
      this.#handlers.onEscape();
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * @param {Place} from
   * @param {KeyStep} step
   */
  #moveCursor(from, step) {
    const to = this.#scene && neighbour(this.#scene.picture, from, step);
    if (!to || !this.#scene) return;
    this.#cursor = to.name;
    this.#pointed = this.#cursor;
    this.#scene.camera.reveal(to.place);
    this.focus();
  }
}

/**
 * The name of the cell at which an event happened, or else nothing.
 * @param {Event} event
 */
function cellNameAt({ target }) {
  return (target instanceof Element && target.closest("[data-cell]")?.getAttribute("data-cell")) || "";
}
