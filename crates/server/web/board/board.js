// The board: draws any View, and turns taps, clicks and keys into moves.

import { classes, fill, h, refill, set, svg } from "../dom.js";
import { Camera } from "./camera.js";
import { arrange, cellName, locate } from "./geometry.js";
import { Grid } from "./grid.js";
import { drawOverlay } from "./overlay.js";
import { Picks } from "./picks.js";

/** @import { Spot } from "./geometry.js" */
/** @import { Offer, Pick, View } from "./types.js" */

/** On cells smaller than this many pixels, a finger aims with one tap and plays with a second. */
const FINGERTIP = 26;
const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowUp", [0, 1]],
  ["ArrowDown", [0, -1]],
  ["ArrowRight", [1, 0]],
]);

/**
 * @typedef {object} Options
 * @property {() => number} height the most pixels that the grids should take
 * @property {(move: string) => void} [onMove] leave it out for a board that is only looked at
 * @property {(text: string) => void} [onAdvice]
 */

export class Board {
  #options;
  #stage = h("div", { class: "grids" });
  #overlay = svg("svg", { class: "overlay", "aria-hidden": "true" });
  #choices = h("div", { class: "choices", role: "group", "aria-label": "Choices" });
  #controls = h("div", { class: "camera", role: "group", "aria-label": "Move and zoom the board" });
  element = h("div", { class: "board" }, this.#stage, this.#choices, this.#controls);

  /** @type {{ view: View, camera: Camera } | undefined} */
  #scene;
  /** @type {Grid[]} */
  #grids = [];
  #shape = "";
  #position = "";
  #picks = new Picks([]);
  #cursor = "";
  #aimed = "";
  /** @type {string[]} */
  #suggested = [];
  #cellSize = 0;
  #press = { x: 0, y: 0, touch: false, down: false, dragged: false };

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
    set(this.#stage, {
      onclick: (event) => this.#click(event),
      onkeydown: (event) => this.#key(event),
      onpointerdown: ({ clientX: x, clientY: y, pointerType }) => {
        this.#press = { x, y, touch: pointerType === "touch", down: true, dragged: false };
      },
      onpointermove: (event) => this.#drag(event),
      onpointerup: () => (this.#press.down = false),
      onpointerleave: () => this.#echo(undefined),
      onpointerover: (event) => event.pointerType === "mouse" && this.#echo(this.#cellAt(event)),
      onfocusin: (event) => event.target.matches(":focus-visible") && this.#echo(this.#cellAt(event)),
      onfocusout: () => this.#echo(undefined),
    });
    set(this.#choices, { onkeydown: (event) => event.key === "Escape" && this.#cancel() });
    // The board's own height changes as it is drawn, so watch something that has only a width.
    const ruler = h("div", { class: "ruler" });
    this.element.append(ruler);
    new ResizeObserver(() => this.#draw()).observe(ruler);
  }

  /**
   * Draws a position. A half-made move survives if the position is the same.
   * @param {View} view
   * @param {Offer[]} offers the moves that this person may make now
   */
  show(view, offers = []) {
    const position = JSON.stringify([view, offers]);
    if (position === this.#position || view.grids.length === 0) return;
    this.#position = position;
    const kept =
      JSON.stringify(this.#scene?.view.grids) === JSON.stringify(view.grids) && this.#scene?.camera;
    const camera = kept || new Camera(view, document.documentElement.clientWidth < 600);
    camera.follow(view);
    this.#scene = { view, camera };
    this.#picks = new Picks(offers);
    this.#aimed = "";
    this.#suggested = [];
    this.#draw();
  }

  /**
   * Points out the cells of an offered move.
   * @param {string} move
   */
  suggest(move) {
    const picks = this.#picks.gestures.find(({ offer }) => offer.name === move)?.picks ?? [];
    this.#suggested = picks.flatMap((pick) => pick.cell ?? []);
    const spot = this.#scene && locate(this.#scene.view, this.#suggested[0] ?? "");
    if (spot) this.#scene?.camera.reveal(spot);
    this.#draw();
  }

  get #cells() {
    return this.#grids.flatMap((grid) => grid.cells);
  }

  /** @param {Event} event */
  #cellAt({ target }) {
    return this.#cells.find(({ element }) => target instanceof Node && element.contains(target));
  }

  #draw() {
    if (!this.#scene) return;
    const { view, camera } = this.#scene;
    const { frames } = camera;
    const shape = JSON.stringify([view.grids, frames.map(({ columns, rows }) => [columns, rows])]);
    if (shape !== this.#shape) {
      this.#shape = shape;
      this.#grids = view.grids.map((grid, index) => new Grid(index, grid.title, frames[index]));
      fill(this.#stage, ...this.#grids.map((grid) => grid.element), this.#overlay);
    }
    const room = { width: this.element.clientWidth, height: this.#options.height() };
    const { across, cell } = arrange(view.grids, frames, room, Boolean(this.#options.onMove));
    this.#cellSize = cell;
    this.#stage.className = classes({
      grids: true,
      column: across === 1,
      dense: cell < 34,
      tiny: cell < 16,
      cropped: camera.cropped,
    });
    this.#stage.style.setProperty("--cell", `${cell}px`);
    this.#stage.style.setProperty("--across", String(across));

    const next = this.#picks.next();
    const marking = {
      open: next.cells,
      picked: new Set([this.#aimed, ...this.#picks.made.flatMap((pick) => pick.cell ?? [])]),
      suggested: new Set(this.#suggested),
      inLine: new Set(view.lines.flat()),
      guiding: this.#picks.made.length > 0,
      cursor: this.#options.onMove && this.#cursor,
    };
    this.#grids.forEach((grid, index) => grid.draw(view, frames[index], marking));
    const cells = new Map(this.#cells.map(({ name, element }) => [name, element]));
    if (this.#options.onMove && !cells.has(this.#cursor)) {
      const own = this.#grids[0].cells;
      const middle = own[Math.floor(own.length / 2)];
      this.#cursor = middle.name;
      middle.element.tabIndex = 0;
    }
    /** @param {string} name */
    const centreOf = (name) => {
      const element = cells.get(name);
      return element && { x: element.offsetLeft + cell / 2, y: element.offsetTop + cell / 2 };
    };
    fill(this.#overlay, drawOverlay(view, centreOf, cell));
    this.#drawChoices(next.choices);
    this.#drawControls(view, camera);
  }

  /** @param {string[]} choices */
  #drawChoices(choices) {
    const hadFocus = this.#choices.contains(document.activeElement);
    const { made } = this.#picks;
    refill(
      this.#choices,
      made.map(({ choice }) => choice && h("span", { class: "chosen" }, choice)),
      choices.map((choice) =>
        h("button", { class: "choice", onclick: () => this.#pick({ choice }) }, choice),
      ),
      made.length > 0 && h("button", { class: "quiet", onclick: () => this.#cancel() }, "Cancel"),
    );
    if (hadFocus && !this.#choices.contains(document.activeElement)) this.#focus();
  }

  /**
   * @param {View} view
   * @param {Camera} camera
   */
  #drawControls(view, camera) {
    /** @type {(face: string, label: string, able: unknown, change: () => void) => HTMLElement} */
    const control = (face, label, able, change) => {
      const onclick = () => {
        change();
        this.#draw();
      };
      return h("button", { "aria-label": label, title: label, disabled: !able, onclick }, face);
    };
    /** @type {(face: string, label: string, span: number | undefined) => HTMLElement} */
    const zoom = (face, label, span) =>
      control(face, label, span, () => {
        if (!camera.cropped) camera.follow(view, true);
        camera.span = span ?? camera.span;
      });
    const stride = Math.floor(camera.span / 3);
    const pans = [...ARROWS].map(([key, [right, up]], index) => {
      const label = `Look ${key.replace("Arrow", "").toLowerCase()}`;
      return control("←↑↓→"[index], label, true, () => camera.pan(right * stride, up * stride));
    });
    refill(
      this.#controls,
      camera.movable && [zoom("−", "Zoom out", camera.further), zoom("+", "Zoom in", camera.closer)],
      camera.cropped && [...pans, control("◎", "Go to the last move", true, () => camera.follow(view, true))],
    );
  }

  /**
   * Shows where a click would land, and the same square on the other layers.
   * @param {{ name: string, spot: Spot } | undefined} over
   */
  #echo(over) {
    const landing = over && this.#picks.landing(over.name);
    for (const { element, name, spot } of this.#cells) {
      const twin = spot.x === over?.spot.x && spot.y === over.spot.y && spot.grid !== over.spot.grid;
      element.classList.toggle("echo", twin);
      element.classList.toggle("landing", name === landing);
    }
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const press = this.#press;
    if (!press.down || event.buttons === 0 || !this.#scene?.camera.cropped) return;
    const right = Math.trunc((press.x - event.clientX) / this.#cellSize);
    const down = Math.trunc((press.y - event.clientY) / this.#cellSize);
    if (right === 0 && down === 0) return;
    press.x -= right * this.#cellSize;
    press.y -= down * this.#cellSize;
    press.dragged = true;
    this.#scene.camera.pan(right, -down);
    this.#draw();
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const cell = this.#cellAt(event);
    const { dragged, touch } = this.#press;
    this.#press.dragged = this.#press.touch = false;
    if (!cell || dragged) return;
    this.#cursor = cell.name;
    if (touch && this.#cellSize < FINGERTIP && this.#aimed !== cell.name && this.#picks.gestures.length > 0) {
      this.#aimed = cell.name;
      this.#options.onAdvice?.(`Tap ${cell.name} again to play there.`);
      this.#draw();
    } else {
      this.#pick({ cell: cell.name });
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const cell = this.#cellAt(event);
    if (!cell || !this.#scene || event.altKey || event.ctrlKey || event.metaKey) return;
    const { view } = this.#scene;
    const { grid, x, y } = cell.spot;
    const arrow = ARROWS.get(event.key);
    if (arrow) {
      this.#moveCursor(step(view, cell.spot, arrow[0], arrow[1]));
    } else if (event.key === "PageUp" || event.key === "PageDown") {
      this.#moveCursor({ grid: grid + (event.key === "PageUp" ? -1 : 1), x, y });
    } else if (event.key === "Enter" || event.key === " ") {
      this.#cursor = cell.name;
      this.#pick({ cell: cell.name });
      const choice = this.#choices.querySelector(".choice");
      if (this.#picks.made.length > 0 && choice instanceof HTMLElement) choice.focus();
    } else if (event.key === "Escape") {
      this.#cancel();
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {Spot} spot */
  #moveCursor(spot) {
    const grid = this.#scene?.view.grids[spot.grid];
    if (!grid || !this.#scene) return;
    if (!grid.unbounded && (spot.x < 0 || spot.x >= grid.width || spot.y < 0 || spot.y >= grid.height))
      return;
    this.#cursor = cellName(this.#scene.view, spot);
    this.#scene.camera.reveal(spot);
    this.#draw();
    this.#focus();
  }

  #focus() {
    this.#cells.find(({ name }) => name === this.#cursor)?.element.focus();
  }

  #cancel() {
    this.#picks.made = [];
    this.#aimed = "";
    this.#draw();
  }

  /** @param {Pick} pick */
  #pick(pick) {
    this.#aimed = "";
    const { move, stray } = this.#picks.add(pick);
    this.#options.onAdvice?.(stray ? "That does not finish your move. Finish it, or cancel." : "");
    this.#draw();
    if (move !== undefined) this.#options.onMove?.(move);
  }
}

/**
 * The cell beside `spot`. Sideways, the next grid carries on where one ends.
 * @param {View} view
 * @param {Spot} spot
 * @param {number} right
 * @param {number} up
 * @returns {Spot}
 */
function step(view, { grid, x, y }, right, up) {
  const { width, unbounded } = view.grids[grid];
  if (!unbounded && x + right === width) return { grid: grid + 1, x: 0, y };
  if (!unbounded && x + right < 0 && grid > 0)
    return { grid: grid - 1, x: view.grids[grid - 1].width - 1, y };
  return { grid, x: x + right, y: y + up };
}
