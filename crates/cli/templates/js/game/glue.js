// Connects rules.js to the game world of noughts.wit.

import { log } from "noughts:plugin/host@1.0.0";

import { fromBytes, logTo, reported, toBytes } from "./plugin.js";
import { about, create } from "./rules.js";

/** @import { Game, Pick } from "./game.d.ts" */

logTo(log);

/** @type {Game<any>} */
let rules;

export const plugin = reported({
  about: () => JSON.stringify(about),

  /** @param {string} json */
  configure(json) {
    const settings = JSON.parse(json);
    rules = create(settings);
    return JSON.stringify({
      rules: rules.rules,
      easy: rules.easyRules ?? rules.rules,
      sides: rules.sides ?? settings.marks.slice(0, 2),
      can_repeat: rules.canRepeat ?? false,
    });
  },
});

export const game = reported({
  start: () => position(rules.start()),

  /** @type {(bytes: Uint8Array, move: bigint) => object} */
  play(bytes, move) {
    const state = fromBytes(bytes);
    rules.play(state, Number(move));
    return position(state);
  },

  /** @type {(bytes: Uint8Array, move: bigint) => object} */
  describe(bytes, move) {
    const state = fromBytes(bytes);
    const name = rules.name(state, Number(move));
    const gestures = rules.gestures?.(state, Number(move)) ?? [[{ cell: name }]];
    return { name, gestures: gestures.map((picks) => picks.map(pick)) };
  },

  /** @type {(bytes: Uint8Array, text: string) => bigint} */
  parse(bytes, text) {
    const state = fromBytes(bytes);
    for (const move of position(state).moves) {
      if (rules.name(state, Number(move)).toLowerCase() === text.toLowerCase()) return move;
    }
    throw rules.refusal?.(state, text) ?? `${text} is not a move that you can make now.`;
  },

  /** @type {(bytes: Uint8Array, last?: bigint) => string} */
  view: (bytes, last) =>
    JSON.stringify(rules.view(fromBytes(bytes), last === undefined ? last : Number(last))),
});

/** @param {unknown} state */
function position(state) {
  const status = rules.status(state);
  const playing = "turn" in status;
  return {
    state: toBytes(state),
    status: playing
      ? { tag: "turn", val: status.turn }
      : { tag: "over", val: Uint8Array.from(status.winners) },
    moves: BigUint64Array.from(playing ? rules.moves(state) : [], BigInt),
  };
}

/** @param {Pick} click */
function pick(click) {
  return "cell" in click ? { tag: "cell", val: click.cell } : { tag: "choice", val: click.choice };
}
