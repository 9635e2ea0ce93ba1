// Reading a pasted game. What was made of it is shown before it is opened, so nothing is misread unnoticed.

import { stored } from "../app/storage.js";
import { Board } from "../board/board.js";
import { upTo } from "../board/geometry.js";
import { gameReference } from "../pages/parts.js";
import * as api from "../server/api.js";
import { refusalOnly } from "../server/refusal.js";
import { button, field, linkButton, named, note, problem, row, select, textArea } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { afterDraw } from "../ui/screen.js";
import { counted, sentence } from "../ui/words.js";
import { studyAddress } from "./address.js";

/** @import { Refusal } from "../server/refusal.js" */
/** @import { Columns, Pasted, ShownPosition, Subject } from "../server/types.js" */
/** @import { Option } from "../ui/controls.js" */

/** @typedef {{ rules: string, columns: Columns, number: number }} How With no `rules`, a record goes by its own. */
/** @typedef {{ pasted: Pasted, position: ShownPosition, how: How }} Reading */

const text = stored("sessionStorage", "noughts.pasted", "");

const BARE_LIST = "A plain list of moves does not name its game. If it is from another game, pick that one.";

function focusRules() {
  const chooser = document.querySelector(".paste-rules");
  if (chooser instanceof HTMLElement) chooser.focus();
}

export class PasteForm {
  /** @type {How} */
  #how = { rules: "", columns: "all", number: 1 };
  /** @type {Reading | undefined} */
  #reading;
  /** @type {Refusal | undefined} */
  #refusal;
  /** How many the text holds. It outlasts a game that cannot be read, so that another can be picked. */
  #games = 1;
  /** Rises with each change, so that the reply to an earlier wish is dropped. */
  #changes = 0;
  #board = new Board();

  forgetReading() {
    this.#changes++;
    this.#reading = undefined;
    this.#refusal = undefined;
  }

  /** @param {string} typed */
  #edit(typed) {
    text.set(typed);
    this.#how = { ...this.#how, columns: "all", number: 1 };
    this.#games = 1;
    this.forgetReading();
  }

  /**
   * @param {Subject} usual what a bare list of moves is played in, unless other rules are picked
   * @param {Partial<How>} changes
   */
  async #read(usual, changes) {
    this.#how = { ...this.#how, ...changes };
    if (!text.get().trim()) return;
    const change = ++this.#changes;
    const reply = await readText(text.get(), usual, this.#how).catch(refusalOnly);
    if (change !== this.#changes) return;
    this.forgetReading();
    if (reply instanceof Error) {
      this.#refusal = reply;
    } else {
      this.#reading = reply;
      this.#games = reply.pasted.games;
    }
    afterDraw(() => document.querySelector(".reading")?.scrollIntoView({ block: "nearest" }));
  }

  /**
   * @param {Subject} usual
   * @param {Option[]} options of rules
   */
  draw(usual, options) {
    const read = (/** @type {Partial<How>} */ changes) => this.#read(usual, changes);
    const allRules = [{ value: "", label: "Its own, or else the game chosen" }, ...options];
    const numbers = upTo(this.#games).map((index) => {
      return { value: String(index + 1), label: `Game ${index + 1} of ${this.#games}` };
    });
    const typing = { rows: 4, placeholder: "b2 a1 c3", spellcheck: "false", autocapitalize: "off" };
    return [
      field(
        "Moves, or the text of a game file",
        textArea(text.get(), (typed) => this.#edit(typed), typing),
      ),
      field(
        "Rules to read it by",
        select(allRules, this.#how.rules, (rules) => read({ rules }), { class: "paste-rules" }),
      ),
      row(button("Read it", text.get().trim() !== "" && (() => read({})))),
      this.#games > 1 &&
        field(
          "Which game",
          select(numbers, String(this.#how.number), (number) => read({ number: Number(number) })),
        ),
      h(
        "div",
        { class: "reading stack", "aria-live": "polite" },
        this.#refusal && problem(describeRefusal(this.#refusal)),
        this.#reading && this.#drawReading(this.#reading, read),
      ),
    ];
  }

  /**
   * @param {Reading} reading
   * @param {(changes: Partial<How>) => Promise<void>} read
   */
  #drawReading({ pasted, position, how }, read) {
    const { subject, moves, names, result, problem, doubt_about_columns: doubt, notices } = pasted;
    const warnings = [problem ?? [], doubt ?? [], notices].flat();
    const remarks = [result ?? [], warnings].flat();
    const players = names.map((name, index) => [index > 0 && " v ", named(name || "?")]);
    const skipsI = how.columns === "no-i";
    // A record can hold a position and no moves.
    const isEmpty = moves.length === 0 && !subject.start;

    return [
      h("h3", {}, `${position.name}, ${counted(moves.length, "move")}`),
      names.some(Boolean) && h("p", {}, players),
      result && h("p", {}, result),
      subject.set && subject.set.length > 0 && note(`Read with ${subject.set.join(", ")}.`),
      skipsI && note("Read with columns that skip i. The moves are shown in this board's letters."),
      warnings.map((warning) => h("p", { class: "warning" }, warning)),
      isEmpty && h("p", {}, `No move was read as ${position.name}. ${BARE_LIST}`),
      row(
        isEmpty
          ? button("Pick the game", focusRules, { class: "primary" })
          : linkButton("Analyse this game", studyAddress({ subject, moves, names, remarks }), "primary"),
        doubt && !skipsI && button("Read it without column i", () => read({ columns: "no-i" })),
        skipsI && button("Read it with column i", () => read({ columns: "all" })),
      ),
      h("div", { class: "picture" }, this.#board.draw(position.picture)),
    ];
  }
}

/**
 * @param {string} text
 * @param {Subject} usual
 * @param {How} how
 * @returns {Promise<Reading>}
 */
async function readText(text, usual, how) {
  const { rules, columns, number } = how;
  // A record is judged by a plain name, and a bare list of moves by the subject.
  const variant = rules.replace(gameReference(""), "") || undefined;
  const pasted = await api.paste({ text, subject: rules ? { rules } : usual, variant, columns, number });
  return { pasted, how, position: await api.position(pasted.subject, pasted.moves) };
}

/** @param {Refusal} refusal */
function describeRefusal({ message, diagnostics }) {
  const parts = diagnostics.flatMap(({ message, help }) => [message, help]).filter(Boolean);
  return parts.map(sentence).join(" ") || message;
}
