import assert from "node:assert/strict";
import { test } from "node:test";

import { create } from "./rules.js";

const game = create({ options: { size: 5 }, marks: ["X", "O"] });
const legal = (state) => game.moves(state).map((move) => game.name(state, move));

function after(moves) {
  const state = game.start();
  for (const name of moves.split(" ")) {
    game.play(state, game.moves(state)[legal(state).indexOf(name)]);
  }
  return state;
}

test("a mark closes the squares around it", () => {
  assert.deepEqual(legal(after("b2 b4 d2")), ["d4", "e4", "d5", "e5"]);
});

test("the last move wins", () => {
  assert.deepEqual(game.status(after("b2 b4 d2 d4")), { winners: [2] });
});
