// Booby trap: a mark on the other player's hidden trap is theirs.

import { Layout } from "./layout.js";

/** @import { Settings } from "./plugin.js" */
/** @import { Ability, Game } from "./game.d.ts" */

/**
 * @typedef {{ square: number | null, hasShifted: boolean }} Trap Each seat's secret.
 * @typedef {{ owners: number[], turn: number, isDealing: boolean, traps: Trap[] }} State
 */

const BOARD = Layout.grid(3, 3);
const LINES = BOARD.lines(3);
const SQUARES = BOARD.cells.length;
const EMPTY = 0;

// A move is its kind times the number of squares, plus its square.
const MARK = 0;
const DEAL = 1;
const SHIFT = 2;
const PREFIXES = ["", "trap=", "shift="];
const kindOf = (/** @type {number} */ move) => Math.floor(move / SQUARES);
const squareOf = (/** @type {number} */ move) => move % SQUARES;

/** @returns {Trap} */
const blankTrap = () => ({ square: null, hasShifted: false });

export const about = {
  name: "booby-trap",
  version: "0.1.0",
  summary: "A mark on a hidden trap changes sides.",
};

/** @type {Ability[]} */
export const abilities = ["chance", "secrets"];

/**
 * @param {Settings} settings
 * @returns {Game<State>}
 */
export function create({ marks }) {
  return {
    rules: [
      "Each player is dealt a secret trap on one square. Take turns to mark an empty square.",
      "A mark on the other player's trap becomes theirs. Three in a row wins.",
      "Once a game, before you mark, you may secretly shift your trap to an empty square.",
    ],

    start: () => ({
      owners: BOARD.cells.map(() => EMPTY),
      turn: 1,
      isDealing: true,
      traps: [blankTrap(), blankTrap()],
    }),

    status({ owners, turn }) {
      for (const line of LINES) {
        const owner = owners[line[0]];
        const isWhole = owner !== EMPTY && line.every((square) => owners[square] === owner);
        if (isWhole) return { winners: [owner] };
      }
      return owners.includes(EMPTY) ? { turn } : { winners: [] };
    },

    moves({ owners, turn, isDealing, traps }) {
      const empty = BOARD.cells.filter((square) => owners[square] === EMPTY);
      if (isDealing) return empty.map((square) => DEAL * SQUARES + square);
      const trap = traps[turn - 1];
      const shifts = trap.hasShifted ? [] : empty.filter((square) => square !== trap.square);
      return [
        ...empty.map((square) => MARK * SQUARES + square),
        ...shifts.map((square) => SHIFT * SQUARES + square),
      ];
    },

    play(state, move) {
      const square = squareOf(move);
      const mover = state.turn;
      const other = 3 - mover;
      if (kindOf(move) === SHIFT) {
        // A move that is not noticed must keep the turn.
        state.traps[mover - 1] = { square, hasShifted: true };
        return;
      }
      if (kindOf(move) === DEAL) {
        state.traps[mover - 1].square = square;
        state.isDealing = mover === 1;
      } else {
        const isTrapped = state.traps[other - 1].square === square;
        state.owners[square] = isTrapped ? other : mover;
      }
      state.turn = other;
    },

    name: (_, move) => PREFIXES[kindOf(move)] + BOARD.names[squareOf(move)],

    gestures(_, move) {
      const cell = { cell: BOARD.names[squareOf(move)] };
      return kindOf(move) === SHIFT ? [[{ choice: "Shift" }, cell]] : [[cell]];
    },

    view({ owners, traps }, last) {
      const view = BOARD.view();
      owners.forEach((owner, square) => {
        const pieces = owner === EMPTY ? [] : [{ text: marks[owner - 1], seat: owner }];
        view.cells[BOARD.names[square]] = { pieces, last: last === MARK * SQUARES + square };
      });
      traps.forEach(({ square }, index) => {
        if (square === null) return;
        view.cells[BOARD.names[square]].marker = { sign: "!", meaning: `${marks[index]}'s trap` };
      });
      return view;
    },

    odds: ({ isDealing }) => (isDealing ? BOARD.cells.map(() => 1) : []),

    tell: ({ turn }, outcome) =>
      `${marks[turn - 1]}'s trap is on ${BOARD.names[squareOf(outcome)]}.`,

    known: (state, seat) => ({
      ...state,
      traps: state.traps.map((trap, index) => (index + 1 === seat ? trap : blankTrap())),
    }),

    secrecy({ turn }, move) {
      if (kindOf(move) === DEAL) return { witnesses: [turn] };
      if (kindOf(move) === SHIFT) return { witnesses: [], noticed: false };
      return null;
    },
  };
}
