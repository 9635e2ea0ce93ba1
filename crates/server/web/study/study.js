// A study: its tree of moves, and the position in it that is on the board.

import { entryId, restate } from "../app/address.js";
import { storedRecent } from "../app/storage.js";
import { Resource } from "../server/resource.js";
import { studyAddress } from "./address.js";
import { positionFetcher } from "./positions.js";
import { randomOutcome } from "./rolling.js";
import { MoveNode } from "./tree.js";

/** @import { ShownPosition } from "../server/types.js" */
/** @import { StudyLink } from "./address.js" */

/** @typedef {{ node: MoveNode, position: ShownPosition }} Shown */
/** @typedef {{ lines: string[][], current: string[] }} Kept */

export class Study {
  root = new MoveNode();
  #fetchPosition;
  /** The variations are not in the address, so the tab keeps them for a reload or for Back. */
  #kept = storedRecent("noughts.studies", entryId(), /** @type {Kept | undefined} */ (undefined));
  #hasLeft = false;

  /** @param {StudyLink} link */
  constructor(link) {
    this.link = link;
    this.#fetchPosition = positionFetcher(link.subject);
    const { lines, current } = this.#kept.get() ?? {
      lines: [link.moves],
      current: link.moves.slice(0, link.at),
    };
    for (const line of lines) this.root.follow(line);
    /** @type {Resource<MoveNode, Shown>} */
    this.shown = new Resource(
      async (node) => ({ node, position: await this.#fetchPosition(node.moves) }),
      this.root.follow(current),
    );
  }

  /** The position that is on the board, or on its way there. */
  get current() {
    return this.shown.key;
  }

  get mainLine() {
    return this.root.end.moves;
  }

  /** @param {MoveNode | undefined} node */
  async goTo(node) {
    if (!node) return;
    await this.shown.choose(node);
    this.#keep();
  }

  /** @param {number} depth */
  goToMainLine(depth) {
    return this.goTo(this.root.end.path[depth]);
  }

  /**
   * Adds a move once the server has allowed it, and shows it.
   * @param {MoveNode} from
   * @param {string} move
   */
  async play(from, move) {
    const before = this.current;
    const position = await this.#fetchPosition([...from.moves, move]);
    await this.#add(from, position, before);
  }

  /**
   * Rolls until a side is to move, which takes a whole deal in one go.
   * @param {MoveNode} from
   */
  async roll(from) {
    const before = this.current;
    let position = await this.#fetchPosition(from.moves);
    while (position.chance && !this.#hasLeft) {
      position = await this.#fetchPosition([...position.moves, randomOutcome(position)]);
    }
    await this.#add(from, position, before);
  }

  /**
   * @param {MoveNode} from
   * @param {ShownPosition} position that follows it
   * @param {MoveNode} before what was on the board when the position was asked for
   */
  async #add(from, { moves }, before) {
    // The server's spelling is used, so that a move is never in the tree twice.
    const node = from.follow(moves.slice(from.depth));
    const hasGoneElsewhere = this.current !== before;
    await this.goTo(hasGoneElsewhere ? this.current : node);
  }

  /** @param {MoveNode} node */
  promote(node) {
    node.promote();
    this.#keep();
  }

  /** @param {MoveNode} node */
  async remove(node) {
    // If the position before cannot be had, nothing is removed.
    await this.#fetchPosition(node.moves.slice(0, -1));
    node.remove();
    await this.goTo(node.parent);
  }

  leave() {
    this.#hasLeft = true;
  }

  #keep() {
    if (this.#hasLeft) return;
    this.#kept.set({ lines: this.root.lines, current: this.current.moves });
    restate(studyAddress({ ...this.link, moves: this.mainLine, at: this.current.lastOnMainLine.depth }));
  }
}
