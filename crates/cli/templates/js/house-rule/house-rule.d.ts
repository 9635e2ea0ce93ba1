import type { Board, Line } from "./board.js";

export type Power = "set-up" | "forbid" | "edit" | "another-turn" | "veto" | "decide";

/** A move of the ruleset or of any house rule. Seat 1 opened the game, even after a swap. */
export interface Move {
  seat: number;
  /** place, move, rotate, pop, insert, take, pass, the name of one of this rule's, or other. */
  kind: string;
  /** The letter that it puts down, or else the mover's usual one. */
  mark: number;
  /** The first cell, if it names two. */
  origin?: number;
  /** The last cell that it names. For a box that turns, its bottom left. */
  cell?: number;
  /** The cells that it names, in order. */
  cells: number[];
  /** The cell on which the mover's mark comes to stand, if it places one or moves one. */
  filled?: number;
  clockwise: boolean;
}

/** A kind of move that a rule adds. One named "rub" is typed rub=b2, or made with its button. */
export interface MoveKind {
  name: string;
  label: string;
  /** How many cells it names, from 0 to 2. */
  cells?: number;
  /** Its two cells may be given in either order, and may reach the rule in either. */
  anyOrder?: boolean;
  /** It stands for any one step of a turn. Otherwise it takes a whole turn. */
  anyStep?: boolean;
  /** It keeps a game going that has no room left, or nothing left to place. */
  onFullBoard?: boolean;
}

/** One of a rule's own moves: the name of its kind, and as many cells as that kind has. */
export interface Offer {
  kind: string;
  cells?: number[];
}

/** What to remember after a move, and whether the same seat moves again. */
export interface Effect<Memory> {
  memory: Memory;
  anotherTurn?: boolean;
}

/** A result. With no winners, it is a draw. */
export interface Verdict {
  winners: number[];
  reason: string;
}

/** What a rule adds to the picture, besides its counters. */
export interface Notes {
  status?: string;
  /** One character on some cells, and in a few words what it means. */
  markers?: { sign: string; meaning: string; cells: number[] }[];
  lines?: number[][];
}

/** The moves that pass every test that is given. The manual has their meanings. */
export interface When {
  seats?: number[];
  rows?: string[];
  ownMarks?: { count: number; reach: number };
  noExactLine?: boolean;
}

/** Supply the methods that you need. A memory is anything that JSON can hold. */
export interface HouseRule<Memory> {
  /** The sentences that this rule adds to the rules. */
  rules: string[];
  /** What to add to the rules that are read aloud to a small child. */
  easyRules?: string[];
  /** The kinds of move that it adds. */
  ownMoves?: MoveKind[];
  /** When it need not be asked. This makes games faster, and changes no result. */
  depends?: { forbid?: When; forbidWithin?: number; afterMove?: When };
  /** The memory before the first move, which is otherwise null. Changing `board.cells` needs "set-up". */
  setUp?(board: Board): Memory;
  /** The moves of its own that `seat` has now. */
  moves?(board: Board, memory: Memory, seat: number): Offer[];
  /** Why a move of its own is not among those, in a sentence that a child can act on. */
  refusal?(board: Board, memory: Memory, tried: Move): string | undefined;
  /** Makes a move of its own, by changing `board.cells`. */
  play?(board: Board, memory: Memory, played: Move): Effect<Memory>;
  /** Why a move is not allowed, in a sentence that a child can act on. Needs "forbid". */
  forbid?(board: Board, memory: Memory, candidate: Move): string | undefined;
  /**
   * Called once any move is made. Changing `board.cells` needs "edit", and `anotherTurn` needs
   * "another-turn".
   */
  afterMove?(board: Board, memory: Memory, played: Move): Effect<Memory>;
  /** Why a line that the move made does not count. Needs "veto". */
  veto?(board: Board, memory: Memory, played: Move, line: Line): string | undefined;
  /** Ends the game, whatever the lines that count say. Needs "decide". */
  decide?(board: Board, memory: Memory, played: Move, lines: Line[]): Verdict | undefined;
  /** Labels and values to show beside the board. */
  counters?(memory: Memory): Record<string, string | number>;
  /** What else to add to the picture. `turn` is the seat to move, while the game is on. */
  notes?(board: Board, memory: Memory, turn?: number): Notes;
}
