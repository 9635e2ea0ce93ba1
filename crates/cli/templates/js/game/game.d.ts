/** Who moves next, or who has won. With no winners, it is a draw. */
export type Status = { turn: number } | { winners: number[] };

/** One click or tap: a cell of the view by name, or a button with this label. */
export type Pick = { cell: string } | { choice: string };

export interface Piece {
  text: string;
  seat?: number;
  size?: number;
  tentative?: boolean;
  fading?: boolean;
  colour?: number;
  figure?: "text" | "cross" | "ring" | "fork" | "zigzag" | "round" | "square";
  tiny?: boolean;
  hollow?: boolean;
  nested?: boolean;
  description?: string;
  choice?: string;
}

export interface CellView {
  pieces?: Piece[];
  last?: boolean;
  closed?: boolean;
  blocked?: boolean;
  forbidden?: string;
  marker?: { sign: string; meaning: string };
}

/** One thing that the last move did. */
export type Motion =
  | { kind: "moved" | "entered"; from: string; to: string }
  | { kind: "removed"; at: string; piece: Piece }
  | { kind: "flipped"; at: string }
  | { kind: "turned"; from: string; to: string; clockwise: boolean };

/** A position as data, from which the terminal, the web page and SVG all draw. */
export interface View {
  grids?: { width: number; height: number; title?: string; prefix?: string; boxes?: number[] }[];
  /** In place of `grids`, the keys of a ruleset's [board]. */
  board?: Record<string, unknown>;
  cells: Record<string, CellView>;
  lines?: string[][];
  claims?: { from: string; to: string; piece: Piece }[];
  reserves?: { seat: number; pieces: Piece[] }[];
  pool?: Piece[];
  motions?: Motion[];
  scores?: { label: string; value: string }[];
  status?: string;
}

/**
 * A game with dice or hidden information says so in rules.js, since the build must know:
 * `export const abilities = ["chance", "secrets"];`
 */
export type Ability = "chance" | "secrets";

/** Who sees a move that not everyone does. */
export interface Secret {
  /** The seats that see it. So does the mover, unless it is a roll. */
  witnesses: number[];
  /**
   * By default the rest see a "?" in its place. If false, they are not told that it was made. Then
   * it must not be a roll or lead to one, have another witness, pass the turn, end the game or
   * change what anyone else knows.
   */
  noticed?: boolean;
}

/** A state is anything that JSON can hold, with no history. A move is a whole number from 0. */
export interface Game<State> {
  /** The rules in words, a sentence or two at a time. */
  rules: string[];
  /** A few short sentences to read aloud to a small child. */
  easyRules?: string[];
  /** What each seat is called, for two to four seats. By default, two seats and their marks. */
  sides?: string[];
  /** Whether a position can come round again, as it can when pieces move. */
  canRepeat?: boolean;
  /** The position before the first move. */
  start(): State;
  status(state: State): Status;
  /** Every legal move. Called only while the game is on, when there must be one. */
  moves(state: State): number[];
  /** Plays a legal move, by changing `state`. */
  play(state: State, move: number): void;
  /** What a player types for a legal move. No spaces or commas. */
  name(state: State, move: number): string;
  /** The sequences of clicks that make a legal move. By default, the cell with the move's name. */
  gestures?(state: State, move: number): Pick[][];
  /** Why `text`, which names no legal move, is refused. */
  refusal?(state: State, text: string): string;
  /** What to draw. `last` is the move that led to `state`. */
  view(state: State, last?: number): View;
  /** The same where the state `before` the last move is known, to show what it changed. */
  viewAfter?(before: State, last: number, state: State): View;

  /**
   * For "chance". Empty if a seat chooses the next move. Otherwise a roll is next: `moves` lists
   * its outcomes, named as in `roll=4`, and this gives their weights, from 1 to 1,000,000, in the
   * same order. noughts draws one and calls `play` with it.
   */
  odds?(state: State): number[];
  /** A sentence that tells of an outcome, in the state before it is played. */
  tell?(state: State, outcome: number): string;

  /**
   * For "secrets". The state with everything blanked out that `seat` does not know; null is a
   * spectator. It may change `state`, which is a copy. Pictures, and the names and refusals of a
   * seat's moves, come only from such states. So keep the `status`, and on that seat's turn the
   * `moves`.
   */
  known?(state: State, seat: number | null): State;
  /** For "secrets". Null if everyone sees this move or outcome, which is yet to be played. */
  secrecy?(state: State, move: number): Secret | null;
}
