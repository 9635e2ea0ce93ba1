// An event as the server last described it, where the people at this device stand, and asking for changes.

import { hostAccount, membersHere } from "../app/accounts.js";
import * as api from "../server/api.js";
import { Resource } from "../server/resource.js";

/** @import { Caller } from "../server/request.js" */
/** @import { Pairing, Progress, Tournament, TournamentAction } from "../server/types.js" */

/**
 * @typedef {object} Reading
 * @property {Tournament} tournament
 * @property {Map<number | null, Progress>} progress of each entrant at this device
 * @property {number} time when it arrived
 */

/** Every phone hears of every result, so the larger the event, the less often each fetches it. */
const REST_MS_PER_PLAYER = 6;

export class EventState {
  #restTimer = 0;

  /**
   * @param {number} id
   * @param {boolean} hasEveryRound
   */
  constructor(id, hasEveryRound) {
    this.id = id;
    this.reading = new Resource((/** @type {boolean} */ all) => read(id, all), hasEveryRound);
  }

  get tournament() {
    return this.reading.value?.tournament;
  }

  /** For when the event may have changed. */
  refresh() {
    if (this.#restTimer) return;
    const { tournament, time = 0 } = this.reading.value ?? {};
    const due = time + (tournament?.standings.length ?? 0) * REST_MS_PER_PLAYER;
    const reload = () => {
      this.#restTimer = 0;
      void this.reading.reload();
    };
    this.#restTimer = setTimeout(reload, due - performance.now());
  }

  stop() {
    clearTimeout(this.#restTimer);
  }

  /** Earlier rounds are most of a large event, so they are fetched only once someone looks at them. */
  async includeEveryRound() {
    if (!this.reading.key) await this.reading.choose(true);
  }

  /**
   * @param {TournamentAction} action
   * @param {Caller} caller
   */
  async act(action, caller = hostAccount()) {
    await api.actInTournament(this.id, action, caller);
    await this.reading.reload();
  }
}

/**
 * @param {number} id
 * @param {boolean} all
 * @returns {Promise<Reading>}
 */
async function read(id, all) {
  const tournament = await api.tournament(id, all);
  const time = performance.now();
  const progress = new Map(/** @type {[number | null, Progress][]} */ ([]));
  for (const account of membersHere()) {
    if (standingOf(tournament, account.id)) progress.set(account.id, await api.progress(id, account));
  }
  return { tournament, progress, time };
}

/**
 * @param {Tournament} tournament
 * @param {number | null} id of a member
 */
export function standingOf({ standings }, id) {
  return id === null ? undefined : standings.find(({ person }) => person === id);
}

/**
 * Whether a member can enter an event for the first time.
 * @param {Tournament} tournament
 * @param {number | null} id
 */
export const canEnter = (tournament, id) => id !== null && tournament.open && !standingOf(tournament, id);

/**
 * All the pairings that have been fetched, in the order in which they were made.
 * @param {Tournament} tournament
 * @returns {Pairing[]}
 */
export function knownPairings({ earlier, pairings }) {
  return [...earlier, ...pairings].sort((a, b) => a.round - b.round || a.board - b.board);
}

/** @param {number | null} person */
export const isHere = (person) => membersHere().some(({ id }) => id === person);
