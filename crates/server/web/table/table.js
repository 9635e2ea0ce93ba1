// A table, live: for its players, and for anyone who watches.

import { get, post, Refusal } from "../api.js";
import { Board } from "../board/board.js";
import { fill, h, refill } from "../dom.js";
import { listen } from "../live.js";
import { rulesSections } from "../pages/parts.js";
import { address, attempt, go, note, toast } from "../ui.js";
import { agreement, playActions, question, tableActions } from "./actions.js";
import { boardHeight, drawPlayers, drawScores, setClocks } from "./players.js";
import { Seating } from "./seating.js";

/** @import { Account } from "../accounts.js" */
/** @import { Page, Rules, Table } from "../types.js" */

/** @type {Page} */
export async function tablePage({ argument: id, group, signal }) {
  const page = new TablePage(await get(`tables/${Number(id)}`), group.me?.id);
  listen(`${page.path}/events`, signal, (event, table, first) => {
    if (event === "table") page.receive(table, first);
    if (event !== "closed") return;
    toast("That table has been closed.");
    go(address(""));
  });
  const ticker = setInterval(() => (signal.aborted ? clearInterval(ticker) : page.tick()), 200);
  return page.element;
}

class TablePage {
  /** @type {Rules | undefined} */
  #rules;
  #wantedRevision = "";
  #received = performance.now();
  #table;
  #me;
  #seating;
  #board = new Board({
    height: boardHeight,
    onMove: (move) => void attempt(() => this.#move(move), this.#advise.bind(this))(),
    onAdvice: (text) => this.#advise(text),
  });

  #title = h("h1");
  #players = h("ul", { class: "players", "aria-label": "Players" });
  #lastMove = h("span", { class: "spoken" });
  #headline = h("p", { class: "headline" });
  #status = h("p", { class: "status" });
  #advice = h("p", { class: "advice", role: "alert" });
  #scores = h("div");
  #question = h("div", { role: "status" });
  #buttons = h("div", { class: "row actions" });
  #agreement = h("div");
  #sharing = h("div");
  #record = h("div", { class: "stack" });
  #rulesText = h("div", { class: "stack" });
  #tools = h("div", { class: "row" });

  element = h(
    "div",
    { class: "table" },
    h("div", { class: "lead" }, this.#players, this.#agreement, this.#sharing),
    h(
      "div",
      { class: "play" },
      h(
        "div",
        { class: "commentary" },
        h("div", { role: "status" }, this.#lastMove, this.#headline, this.#status),
        this.#advice,
      ),
      this.#board.element,
      this.#scores,
      this.#question,
      this.#buttons,
    ),
    h(
      "section",
      { class: "aside card" },
      this.#title,
      this.#record,
      h("details", {}, h("summary", {}, "The rules"), this.#rulesText),
      this.#tools,
    ),
  );

  /**
   * @param {Table} table
   * @param {number | undefined} me
   */
  constructor(table, me) {
    this.path = `tables/${table.id}`;
    this.#table = table;
    this.#me = me;
    this.#seating = new Seating(table.id);
    this.receive(table, true);
  }

  /**
   * @param {Table} table
   * @param {boolean} fresh it is the first on a new connection, so it is right whatever its version
   */
  receive(table, fresh = false) {
    if (!fresh && table.version <= this.#table.version) return;
    if (table.step !== this.#table.step) this.#advise("");
    this.#table = table;
    this.#received = performance.now();
    this.#draw();
    if (table.rules.revision !== this.#wantedRevision) void attempt(() => this.#fetchRules())();
  }

  tick() {
    setClocks(this.#players, this.#table, performance.now() - this.#received);
  }

  async #fetchRules() {
    this.#wantedRevision = this.#table.rules.revision;
    /** @type {Rules} */
    const rules = await get(`${this.path}/rules`).catch((error) => {
      this.#wantedRevision = "";
      throw error;
    });
    if (rules.revision !== this.#table.rules.revision) return;
    this.#rules = rules;
    fill(this.#rulesText, rulesSections(rules.text.sections));
    this.#draw();
  }

  get #mover() {
    return this.#seating.here(this.#table).find(({ index }) => index === this.#table.turn);
  }

  /** @param {string} text */
  #advise(text) {
    this.#advice.textContent = text;
  }

  /**
   * @param {Record<string, unknown>} action
   * @param {Account} [caller]
   */
  async #act(action, caller) {
    this.receive(await post(this.path, action, caller));
  }

  /** @param {string} move */
  async #move(move) {
    const { step, turn, players } = this.#table;
    if (turn === null) return undefined;
    if (!this.#mover) return this.#advise(`It is ${players[turn].name}'s turn.`);
    return this.#act({ action: "move", move, step }, this.#mover.account).catch((error) => {
      // A double tap: the first one was played, and the board shows it.
      if (!(error instanceof Refusal && error.code === "stale" && this.#table.step !== step)) throw error;
    });
  }

  async #hint() {
    const { step } = this.#table;
    this.#advise("Thinking…");
    const { move, reason } = await post(`${this.path}/hint`, {}, this.#mover?.account).finally(() =>
      this.#advise(""),
    );
    if (step !== this.#table.step) return;
    this.#advise(`Try ${move}. ${reason}`);
    this.#board.suggest(move);
  }

  #draw() {
    const table = this.#table;
    const { phase, view, moves, series } = table;
    const rules = this.#rules?.revision === table.rules.revision ? this.#rules : undefined;
    const here = this.#seating.here(table);
    const scene = { table, rules, here, me: this.#me, act: this.#act.bind(this), hint: () => this.#hint() };
    this.element.dataset.phase = phase;
    this.#headline.classList.toggle("yours", Boolean(this.#mover));
    write(this.#title, rules?.text.name ?? table.rules.name);
    write(this.#lastMove, moves.length > 0 ? `Last move: ${moves.at(-1)}.` : "");
    write(this.#headline, table.headline);
    write(this.#status, phase === "agreeing" ? "" : view.status);
    this.#board.show(view, this.#mover ? table.offers : []);
    fill(this.#players, phase !== "agreeing" && drawPlayers(table));
    fill(this.#scores, drawScores(view));
    refill(this.#agreement, phase === "agreeing" && agreement(scene));
    refill(this.#question, question(scene));
    refill(this.#buttons, playActions(scene));
    refill(this.#tools, tableActions(scene));
    refill(
      this.#sharing,
      this.#seating.candidates(table).map((person) => this.#sharingSwitch(person)),
    );
    fill(
      this.#record,
      here.length === 0 && note("You are watching."),
      table.more_offers && note("These rules have too many moves to offer here, so only some can be picked."),
      (series.draws > 0 || series.wins.some(Boolean)) && h("p", { class: "series" }, series.score),
      series.result && h("p", {}, h("strong", {}, series.result)),
      moves.length > 0 &&
        h(
          "ol",
          { class: "moves", "aria-label": "Moves" },
          moves.map((move) => h("li", {}, move)),
        ),
    );
    this.tick();
    if (table.proposal && here.length > 0) this.#question.scrollIntoView({ block: "nearest" });
  }

  /** @param {{ id: number, name: string }} person */
  #sharingSwitch({ id, name }) {
    const box = h("input", { type: "checkbox", checked: this.#seating.shares(id) });
    box.addEventListener("change", () => {
      this.#seating.share(id, box.checked);
      this.#draw();
    });
    return h("label", { class: "check" }, box, `${name} is playing on this device too`);
  }
}

/**
 * Leaves unchanged text alone, so that a screen reader does not say it again.
 * @param {Element} element
 * @param {string} text
 */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
