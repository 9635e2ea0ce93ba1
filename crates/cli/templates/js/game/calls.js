// The `game` interface over rules.js, whether the calls come into the sandbox or to a test.

import { Refused, checkFields, created, fromBytes, toBytes, toJson } from "./plugin.js";
import * as source from "./rules.js";

/** @import { Ability, Game, Pick } from "./game.d.ts" */

/** @typedef {ArrayLike<number>} Bytes */

/** @type {Ability[]} */
const abilities = Reflect.get(source, "abilities") ?? [];

export const EXPORTS = ["plugin", "game", "pictures", ...abilities];
const REQUIRED = ["rules", "start", "status", "moves", "play", "name", "view"];
const OPTIONAL = ["easyRules", "sides", "canRepeat", "gestures", "refusal", "viewAfter"];

/** The methods of each optional interface. */
const ABILITIES = {
  chance: { required: ["odds"], optional: ["tell"] },
  secrets: { required: ["known", "secrecy"], optional: [] },
};

export const about = () => toJson(source.about, "`about`");

/**
 * A game that has been configured.
 * @param {string} json
 * @param {unknown} [_ask] Only a house rule has questions.
 */
export function start(json, _ask) {
  const settings = JSON.parse(json);
  /** @type {Game<any>} */
  const game = created(source.create, settings);
  checkMethods(game);
  const configured = {
    rules: game.rules,
    easy: game.easyRules,
    sides: game.sides ?? settings.marks.slice(0, 2),
    can_repeat: game.canRepeat,
  };

  return {
    reply: toJson(configured, "the game's description"),

    start: () => position(game, game.start()),

    /** @type {(bytes: Bytes, move: bigint) => object} */
    play(bytes, move) {
      const state = fromBytes(bytes);
      const before = JSON.stringify(state);
      /** @type {unknown} */
      const returned = game.play(state, Number(move));
      if (returned !== undefined && JSON.stringify(state) === before) {
        throw new TypeError("`play` must change the state in place; what it returns is not used");
      }
      return position(game, state);
    },

    /** @type {(bytes: Bytes, move: bigint) => object} */
    describe(bytes, move) {
      const state = fromBytes(bytes);
      const name = game.name(state, Number(move));
      if (typeof name !== "string")
        throw new TypeError(`\`name\` must return a string, not ${name}`);
      const gestures = game.gestures?.(state, Number(move)) ?? [[{ cell: name }]];
      return { name, gestures: gestures.map((picks) => picks.map(pick)) };
    },

    /** @type {(bytes: Bytes, text: string) => bigint} */
    parse(bytes, text) {
      const state = fromBytes(bytes);
      const moves = "winners" in game.status(state) ? [] : game.moves(state);
      const named = moves.find(
        (move) => game.name(state, move).toLowerCase() === text.toLowerCase(),
      );
      if (named !== undefined) return BigInt(named);
      const usual = `${text} is not a move that you can make now.`;
      throw new Refused(game.refusal?.(state, text) ?? usual);
    },

    /** @type {(bytes: Bytes, last?: bigint | null, before?: Bytes | null) => string} */
    picture(bytes, last, before) {
      const state = fromBytes(bytes);
      if (last === undefined || last === null) return toJson(game.view(state), "the view");
      const after = before && game.viewAfter?.(fromBytes(before), Number(last), state);
      return toJson(after ?? game.view(state, Number(last)), "the view");
    },

    /** @type {(bytes: Bytes) => Uint32Array} */
    odds(bytes) {
      const weights = wholeNumbers(game.odds?.(fromBytes(bytes)), "`odds`");
      // A weight that 32 bits cannot hold must stay too large, and not wrap round to a small one.
      return Uint32Array.from(weights, (weight) => Math.min(weight, 2 ** 32 - 1));
    },

    /** @type {(bytes: Bytes, outcome: bigint) => string} */
    tell(bytes, outcome) {
      const sentence = game.tell?.(fromBytes(bytes), Number(outcome)) ?? "";
      if (typeof sentence === "string") return sentence;
      throw new TypeError(`\`tell\` must return a string, not ${sentence}`);
    },

    /** @type {(bytes: Bytes, seat?: number | null) => Uint8Array} */
    known: (bytes, seat) =>
      toBytes(game.known?.(fromBytes(bytes), seat ?? null), "what `known` returns"),

    /** @type {(bytes: Bytes, move: bigint) => object | undefined} */
    secrecy(bytes, move) {
      const secret = game.secrecy?.(fromBytes(bytes), Number(move));
      if (secret === undefined || secret === null) return undefined;
      checkFields(secret, "what `secrecy` returns", ["witnesses"], ["noticed"]);
      const witnesses = Uint8Array.from(wholeNumbers(secret.witnesses, "`witnesses`"));
      return { witnesses, noticed: secret.noticed ?? true };
    },
  };
}

/**
 * Refuses a method that is missing, or that would never be called. A game whose `known` was passed
 * over would show every secret to everyone.
 * @param {Game<unknown>} game
 */
function checkMethods(game) {
  const unknown = abilities.find((ability) => !Object.hasOwn(ABILITIES, ability));
  if (unknown !== undefined) {
    throw new TypeError(`\`abilities\` has "${unknown}", and can have only "chance" and "secrets"`);
  }
  const required = [...REQUIRED];
  const optional = [...OPTIONAL];
  for (const [ability, methods] of Object.entries(ABILITIES)) {
    if (EXPORTS.includes(ability)) {
      required.push(...methods.required);
      optional.push(...methods.optional);
      continue;
    }
    const unused = [...methods.required, ...methods.optional].find((name) => name in Object(game));
    if (unused !== undefined) {
      const remedy = `add "${ability}" to \`export const abilities = [...]\``;
      throw new TypeError(`it defines \`${unused}\`, so ${remedy}`);
    }
  }
  checkFields(game, "what `create` returns", required, optional);
}

/**
 * @param {Game<unknown>} game
 * @param {unknown} state
 */
function position(game, state) {
  const status = game.status(state);
  const isOver = typeof status === "object" && "winners" in status;
  checkFields(status, "what `status` returns", [isOver ? "winners" : "turn"]);
  const moves = isOver ? [] : game.moves(state);
  return {
    state: toBytes(state, "the state"),
    status: isOver
      ? { tag: "over", val: Uint8Array.from(wholeNumbers(status.winners, "`winners`")) }
      : { tag: "turn", val: wholeNumbers([status.turn], "`turn`")[0] },
    moves: new BigUint64Array(wholeNumbers(moves, "`moves`").map(BigInt)),
  };
}

/** @type {(numbers: number[] | undefined, what: string) => number[]} */
function wholeNumbers(numbers, what) {
  const isWhole = (/** @type {number} */ number) => Number.isSafeInteger(number) && number >= 0;
  if (Array.isArray(numbers) && numbers.every(isWhole)) return numbers;
  throw new TypeError(`${what} must give whole numbers from 0, not ${JSON.stringify(numbers)}`);
}

/** @param {Pick} click */
function pick(click) {
  const tag = typeof click === "object" && "choice" in click ? "choice" : "cell";
  checkFields(click, "a pick", [tag]);
  return { tag, val: String(Object.values(click)[0]) };
}
