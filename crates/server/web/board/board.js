// The board: draws any View in the room that it is given, and says which cell was chosen.

import { classes, h, svg } from "../ui/dom.js";
import { afterDraw, redraw } from "../ui/screen.js";
import { drawCameraButtons } from "./camera-buttons.js";
import { Camera, lastMoveIn } from "./camera.js";
import { cellName, locate, middleOf, neighbour } from "./geometry.js";
import { drawGrid } from "./grid.js";
import { Layout } from "./layout.js";
import { drawOverlay } from "./overlay.js";

/** @import { View } from "../server/types.js" */
/** @import { Attributes } from "../ui/dom.js" */
/** @import { Spot } from "./geometry.js" */
/** @import { Marking } from "./grid.js" */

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
  ["ArrowLeft", { right: -1, up: 0, grids: 0 }],
  ["ArrowRight", { right: 1, up: 0, grids: 0 }],
  ["ArrowUp", { right: 0, up: 1, grids: 0 }],
  ["ArrowDown", { right: 0, up: -1, grids: 0 }],
  ["PageUp", { right: 0, up: 0, grids: -1 }],
  ["PageDown", { right: 0, up: 0, grids: 1 }],
]);

export class Board {
  #handlers;
  #room = { width: 0, height: 0 };
  /** @type {Element | undefined} */
  #element;
  /** @type {{ view: View, camera: Camera, layout: Layout } | undefined} */
  #scene;
  #cursor = "";
  #pointed = "";
  #press = { x: 0, y: 0, isFinger: false, isDrag: false };

  /** @param {Handlers} [handlers] */
  constructor(handlers) {
    this.#handlers = handlers;
  }

  /**
   * @param {View} view
   * @param {Marking & { meaning?: number }} marking `meaning` changes when a tap would mean something new
   */
  draw(view, marking = {}) {
    const isReady = this.#room.width > 0 && view.grids.length > 0;
    const onmount = (/** @type {Element} */ element) => this.#measure(element);
    return h("div", { class: "board", onmount }, isReady && this.#drawGrids(view, marking));
  }

  /** Call it after `draw`. */
  drawCameraButtons() {
    const scene = this.#scene;
    return scene && drawCameraButtons(scene.camera, scene.view, scene.layout.count);
  }

  /** @param {string} name of a cell to bring into sight */
  reveal(name) {
    const spot = this.#scene && locate(this.#scene.view, name);
    if (spot) this.#scene?.camera.reveal(spot);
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
   * @param {View} view
   * @param {Marking & { meaning?: number }} marking
   */
  #drawGrids(view, marking) {
    const kept = this.#scene?.camera;
    const camera = kept?.suits(view) ? kept : new Camera(view, this.#room.width < PHONE_WIDTH);
    if (view !== this.#scene?.view) camera.follow(view);
    const { frames } = camera;
    const layout = new Layout(view.grids, frames, this.#room, Boolean(this.#handlers));
    this.#scene = { view, camera, layout };
    const first = camera.grid - (camera.grid % layout.count);
    const centreOf = (/** @type {string} */ name) => {
      const spot = locate(view, name);
      return spot && layout.centreOf(spot, first);
    };
    const middle = cellName(view, { grid: first, ...middleOf(frames[first]) });
    if (!centreOf(this.#cursor)) this.#cursor = [lastMoveIn(view)].find(centreOf) ?? middle;
    const pointing = this.#handlers && {
      cursor: this.#cursor,
      pointed: locate(view, this.#pointed),
      landing: this.#handlers.landing?.(this.#pointed),
    };
    const shown = frames.slice(first, first + layout.count);
    const { cell, across, slot, trim } = layout;
    const lengths = { cell, "slot-width": slot.width, "slot-height": slot.height, ...trim };
    const style = Object.fromEntries(
      Object.entries(lengths).map(([name, length]) => [`--${name}`, `${length}px`]),
    );
    return h(
      "div",
      {
        class: classes({
          grids: true,
          column: across === 1,
          bare: layout.isBare,
          dense: cell < 34,
          tiny: cell < 16,
          cropped: camera.isCropped && this.#handlers,
        }),
        style: { ...style, "--across": String(across) },
        "data-shows": [first, shown[0].left, shown[0].bottom, cell, marking.meaning].join(),
        ...(this.#handlers && this.#listeners()),
      },
      shown.map((frame, index) => drawGrid(view, first + index, frame, { ...marking, ...pointing })),
      svg("svg", { class: "overlay", "aria-hidden": true }, drawOverlay(view, centreOf, cell)),
    );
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
      onpointerover: (event) => event.pointerType === "mouse" && this.#point(cellAt(event)),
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
    const name = cellAt(event);
    const { isDrag, isFinger } = this.#press;
    this.#press = { ...this.#press, isDrag: false, isFinger: false };
    if (!name || isDrag || !this.#scene) return;
    this.#cursor = name;
    this.#handlers?.onCell(name, isFinger && this.#scene.layout.cell < FINGERTIP);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const name = cellAt(event);
    const spot = this.#scene && locate(this.#scene.view, name);
    if (!spot || event.altKey || event.ctrlKey || event.metaKey) return;
    const step = KEY_STEPS.get(event.key);
    if (step) {
      this.#moveCursor(spot, step);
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
   * @param {Spot} from
   * @param {{ right: number, up: number, grids: number }} step
   */
  #moveCursor(from, step) {
    const to = this.#scene && neighbour(this.#scene.view, from, step);
    if (!to || !this.#scene) return;
    this.#cursor = cellName(this.#scene.view, to);
    this.#pointed = this.#cursor;
    this.#scene.camera.reveal(to);
    this.focus();
  }
}

/**
 * The name of the cell at which an event happened, or else nothing.
 * @param {Event} event
 */
function cellAt({ target }) {
  return (target instanceof Element && target.closest("[data-cell]")?.getAttribute("data-cell")) || "";
}
