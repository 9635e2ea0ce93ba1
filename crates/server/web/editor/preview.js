// Tries a draft on the server as it changes: its board and rules, its mistakes, and how fair it is.

import * as api from "../server/api.js";
import { refusalOnly } from "../server/refusal.js";
import { Resource } from "../server/resource.js";
import { note } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/screen.js";
import { ORDINALS } from "../ui/words.js";

/** @import { Diagnostic, Fairness, FilledForm, Rules } from "../server/types.js" */

const PREVIEW_DELAY_MS = 200;
/** Longer, since an estimate takes the server a second. */
const FAIRNESS_DELAY_MS = 900;

export class Preview {
  /**
   * The last that loaded.
   * @type {Rules | undefined}
   */
  rules;
  /** @type {Diagnostic[]} */
  mistakes = [];
  /** @type {Resource<undefined, boolean> | undefined} */
  #trial;
  /** @type {Resource<undefined, Fairness> | undefined} */
  #fairness;
  #edits = 0;
  #timer = 0;

  /**
   * @param {FilledForm} form
   * @param {boolean} changesPlay so that the estimate no longer holds
   */
  update(form, changesPlay) {
    this.stop();
    if (changesPlay) this.#fairness = undefined;
    const edit = this.#edits;
    this.#timer = setTimeout(
      () => (this.#trial = Resource.of(() => this.#try(form, edit))),
      PREVIEW_DELAY_MS,
    );
  }

  stop() {
    this.#edits++;
    clearTimeout(this.#timer);
  }

  /**
   * @param {FilledForm} form
   * @param {number} edit
   */
  async #try(form, edit) {
    const reply = await api.preview(form).catch(refusalOnly);
    if (edit !== this.#edits) return true;
    if (reply instanceof Error) {
      if (reply.diagnostics.length === 0) throw reply;
      this.mistakes = reply.diagnostics;
      return true;
    }
    this.rules = reply;
    this.mistakes = [];
    const estimate = () => {
      this.#fairness ??= Resource.of(() => api.fairness(form));
      redraw();
    };
    this.#timer = setTimeout(estimate, FAIRNESS_DELAY_MS);
    return true;
  }

  /** Whether the board and the rules are those of an earlier draft. */
  get isOutdated() {
    return this.mistakes.length > 0 || this.#trial?.refusal !== undefined;
  }

  drawTrouble() {
    return this.#trial?.refusal && this.#trial.drawTrouble();
  }

  drawFairness() {
    if (this.isOutdated) return note("These are the last rules that worked.");
    if (this.#fairness?.refusal) return this.#fairness.drawTrouble();
    return this.#fairness?.value
      ? drawEstimate(this.#fairness.value)
      : note("Is it fair? The computer is trying it…");
  }
}

/** @param {Fairness} estimate */
function drawEstimate(estimate) {
  const { games, text, solved, too_few } = estimate;
  // With no games, the verdict tells only of the time running out.
  const noVerdict = games === 0 && "Too few games to say.";
  const judgement = [solved, noVerdict, text].filter(Boolean).join(" ");
  return note(h("strong", {}, judgement), !too_few && ` ${describeShares(estimate)}`);
}

/** @param {Fairness} estimate */
function describeShares({ games, wins, draws }) {
  const share = (/** @type {number} */ count) => `${Math.round((100 * count) / games)} %`;
  const [first, ...others] = wins.map(share);
  const rest = others.map((share, index) => `${ORDINALS[index + 1].toLowerCase()} ${share}`);
  const shares = `First player wins ${first}, ${rest.join(", ")}, draws ${share(draws)}.`;
  return `${shares} A rough guide, from ${games} quick games.`;
}
