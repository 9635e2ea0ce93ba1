// Obstruction: each mark closes the squares around it, and whoever makes the last move wins.

import { cellName } from "./plugin.js";

/** @import { About, Settings } from "./plugin.js" */
/** @import { Game, View } from "./game.d.ts" */

const OPEN = 0;
const CLOSED = -1;

/** @typedef {{ squares: number[], turn: number }} State A square is OPEN, CLOSED or a seat. */

/** @type {About} */
export const about = {
  name: "{{name}}",
  version: "0.1.0",
  summary: "Each mark closes the squares around it.",
  options: [
    {
      name: "size",
      type: "integer",
      default: 5,
      min: 3,
      max: 9,
      help: "The length of the board's side.",
    },
  ],
};

/**
 * @param {Settings} settings
 * @returns {Game<State>}
 */
export function create({ options: { size }, marks }) {
  const places = Array.from({ length: size * size }, (_, at) => [at % size, Math.floor(at / size)]);
  const names = places.map(([x, y]) => cellName(x, y));

  return {
    rules: [
      "Take turns to mark an open square. That closes the squares around it.",
      "Whoever makes the last move wins.",
    ],

    start: () => ({ squares: places.map(() => OPEN), turn: 1 }),

    status: ({ squares, turn }) => (squares.includes(OPEN) ? { turn } : { winners: [3 - turn] }),

    moves: ({ squares }) => [...squares.keys()].filter((square) => squares[square] === OPEN),

    play(state, move) {
      const [column, row] = places[move];
      places.forEach(([x, y], square) => {
        if (Math.abs(x - column) <= 1 && Math.abs(y - row) <= 1) state.squares[square] = CLOSED;
      });
      state.squares[move] = state.turn;
      state.turn = 3 - state.turn;
    },

    name: (_, move) => names[move],

    refusal: (_, text) =>
      names.includes(text.toLowerCase())
        ? `${text} is not open. Pick a square that touches no mark.`
        : `${text} is not on the board. Pick a square such as b2.`,

    view({ squares }, last) {
      /** @type {View["cells"]} */
      const cells = {};
      squares.forEach((content, square) => {
        const pieces = content > OPEN ? [{ text: marks[content - 1], seat: content }] : [];
        cells[names[square]] = { pieces, last: square === last, blocked: content === CLOSED };
      });
      return { grids: [{ width: size, height: size }], cells };
    },
  };
}
