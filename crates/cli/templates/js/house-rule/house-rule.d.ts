import type { Board } from "./board.js";

export type Power = "set-up" | "forbid" | "edit" | "another-turn" | "veto" | "decide";

/** A mark put on a cell. Seat 1 is the side that opened the game, even after a swap. */
export interface Placement {
  seat: number;
  mark: number;
  cell: number;
  /** Where a sliding or flying mark comes from. */
  origin?: number;
}

/** A result. With no winners, it is a draw. */
export interface Verdict {
  winners: number[];
  reason: string;
}

/** Supply the methods that your powers call for. A memory is anything that JSON can hold. */
export interface HouseRule<Memory> {
  /** The sentences that this rule adds to the rules. */
  rules: string[];
  /** The memory before the first move. Changing `board.cells` needs "set-up". */
  setUp?(board: Board): Memory;
  /** Why a move is not allowed, in a sentence that a child can act on. Needs "forbid". */
  forbid?(board: Board, memory: Memory, candidate: Placement): string | undefined;
  /**
   * Called with the mark on the board. Changing `board.cells` needs "edit", and `anotherTurn`
   * needs "another-turn".
   */
  afterMove?(
    board: Board,
    memory: Memory,
    played: Placement,
  ): { memory: Memory; anotherTurn?: boolean };
  /** Why a completed line does not count. Needs "veto". */
  veto?(board: Board, memory: Memory, played: Placement, line: number[]): string | undefined;
  /** Ends the game, whatever the lines that count say. Needs "decide". */
  decide?(board: Board, memory: Memory, played: Placement, lines: number[][]): Verdict | undefined;
  /** Labels and values to show beside the board. */
  counters?(memory: Memory): Record<string, string>;
}
