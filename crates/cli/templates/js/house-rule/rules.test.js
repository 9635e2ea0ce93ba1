import assert from "node:assert/strict";
import { test } from "node:test";

import { Board, X } from "./board.js";
import { create } from "./rules.js";

function allowed(rows, played, cell) {
  const rule = create({ options: { moves: 4 }, marks: ["X", "O"] });
  const board = Board.fromRows(rows);
  return rule.forbid(board, played, { seat: 1, mark: X, cell: board.cell(cell) }) === undefined;
}

test("the edge opens after four moves", () => {
  assert.ok(allowed(".../.../...", 0, "b2"));
  assert.ok(!allowed(".../.../...", 3, "a1"));
  assert.ok(allowed(".../.../...", 4, "a1"));
});

test("the edge opens when the middle is full", () => {
  assert.ok(allowed(".../.O./...", 1, "a1"));
});
