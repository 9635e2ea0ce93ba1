// The moves of a study. Each position's first move is its main one, and any others are variations.

let nodesMade = 0;

/** A position, and the moves that have been tried from it. */
export class MoveNode {
  id = ++nodesMade;
  /** How many moves lead here. */
  depth = 0;
  /** @type {MoveNode[]} */
  children = [];

  /**
   * @param {MoveNode} [parent] the start has none
   * @param {string} move that leads here
   */
  constructor(parent = undefined, move = "") {
    this.parent = parent;
    this.move = move;
    if (parent) this.depth = parent.depth + 1;
  }

  /** The positions from the start to this one. */
  get path() {
    /** @type {MoveNode[]} */
    const nodes = [this];
    for (let node = this.parent; node; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  /** The moves that lead here. */
  get moves() {
    return this.path.slice(1).map(({ move }) => move);
  }

  /** Where the main moves from here lead. */
  get end() {
    /** @type {MoveNode} */
    let node = this;
    while (node.children.length > 0) node = node.children[0];
    return node;
  }

  get #startsVariation() {
    return this.parent !== undefined && this.parent.children[0] !== this;
  }

  /**
   * The last position of the main line on the way here, which may be this one.
   * @returns {MoveNode}
   */
  get lastOnMainLine() {
    return this.path.find((node) => node.#startsVariation)?.parent ?? this;
  }

  get isOnMainLine() {
    return this.lastOnMainLine === this;
  }

  /**
   * The position after these moves from here. Those that are new are added after any that were tried before.
   * @param {string[]} moves
   */
  follow(moves) {
    /** @type {MoveNode} */
    let node = this;
    for (const move of moves) {
      const known = node.children.find((child) => child.move === move);
      const next = known ?? new MoveNode(node, move);
      if (!known) node.children.push(next);
      node = next;
    }
    return node;
  }

  /** Makes the line through here the main one. The old one stays, as a variation. */
  promote() {
    for (const node of this.path) {
      const { parent } = node;
      if (parent) parent.children = [node, ...parent.children.filter((child) => child !== node)];
    }
  }

  /** Takes this move out of the tree, with all that follows it. */
  remove() {
    if (this.parent) this.parent.children = this.parent.children.filter((child) => child !== this);
  }

  /** Every line through here, the main one first. Following each in turn builds the same tree. */
  get lines() {
    const lines = [];
    /** @type {MoveNode[]} */
    const waiting = [this];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      if (node.children.length === 0) lines.push(node.moves);
      waiting.push(...[...node.children].reverse());
    }
    return lines;
  }
}
