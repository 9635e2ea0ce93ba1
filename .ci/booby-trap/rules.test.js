// The example's rolls and secrets, over the stand-in pipe.

import assert from "node:assert/strict";
import { test } from "node:test";

import { referee } from "./referee.js";

test("both traps are dealt, and a shift keeps the turn", () => {
  assert.equal(referee("trap=a1").chance, true);
  assert.equal(referee("trap=a1 trap=c3 shift=b2").turn, 1);
});
