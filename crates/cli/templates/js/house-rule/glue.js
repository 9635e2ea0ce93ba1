// Connects rules.js to the house-rule world of noughts.wit.

import { log } from "noughts:plugin/host@1.0.0";

import { Board } from "./board.js";
import { fromBytes, logTo, reported, toBytes } from "./plugin.js";
import { about, create, powers } from "./rules.js";

/** @import { Geometry } from "./board.js" */
/** @import { HouseRule, Placement } from "./house-rule.d.ts" */

logTo(log);

/** @type {HouseRule<any>} */
let rule;
/** @type {Geometry} */
let geometry;

export const plugin = reported({
  about: () => JSON.stringify({ ...about, powers }),

  /** @param {string} json */
  configure(json) {
    const settings = JSON.parse(json);
    geometry = settings.board;
    rule = create(settings);
    return JSON.stringify({ rules: rule.rules });
  },
});

export const houseRule = reported({
  /** @param {Uint8Array} cells */
  setUp(cells) {
    const board = new Board(cells, geometry);
    const memory = rule.setUp?.(board);
    return { memory: toBytes(memory), edits: edits(cells, board), anotherTurn: false };
  },

  /** @type {(cells: Uint8Array, bytes: Uint8Array, candidates: Placement[]) => object} */
  forbid(cells, bytes, candidates) {
    const [board, memory] = [new Board(cells, geometry), fromBytes(bytes)];
    return objections(candidates.map((candidate) => rule.forbid?.(board, memory, candidate)));
  },

  /** @type {(cells: Uint8Array, bytes: Uint8Array, played: Placement) => object} */
  afterMove(cells, bytes, played) {
    const board = new Board(cells, geometry);
    const effect = rule.afterMove?.(board, fromBytes(bytes), played);
    return {
      memory: effect ? toBytes(effect.memory) : bytes,
      edits: edits(cells, board),
      anotherTurn: effect?.anotherTurn ?? false,
    };
  },

  /** @type {(cells: Uint8Array, bytes: Uint8Array, played: Placement, runs: Uint32Array[]) => object} */
  judge(cells, bytes, played, runs) {
    const [board, memory] = [new Board(cells, geometry), fromBytes(bytes)];
    const lines = runs.map((run) => Array.from(run));
    const reasons = lines.map((line) => rule.veto?.(board, memory, played, line));
    const counted = lines.filter((_, index) => !reasons[index]);
    const verdict = rule.decide?.(board, memory, played, counted);
    return {
      vetoes: objections(reasons),
      verdict: verdict && { winners: Uint8Array.from(verdict.winners), reason: verdict.reason },
    };
  },

  /** @param {Uint8Array} bytes */
  counters(bytes) {
    const counters = Object.entries(rule.counters?.(fromBytes(bytes)) ?? {});
    return counters.map(([label, value]) => ({ label, value }));
  },
});

/** @type {(before: Uint8Array, after: Board) => object[]} */
const edits = (before, after) =>
  after.cells.flatMap((content, cell) => (content === before[cell] ? [] : [{ cell, content }]));

/** @param {(string | undefined)[]} reasons */
const objections = (reasons) =>
  reasons.flatMap((reason, index) => (reason ? [{ index, reason }] : []));
