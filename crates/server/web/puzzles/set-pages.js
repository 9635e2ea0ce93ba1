// A set of puzzles: solving them in turn, and printing them.

import { address, go } from "../app/address.js";
import { drawMissing, rulesSections } from "../pages/parts.js";
import { drawSheet } from "../pages/sheet.js";
import * as api from "../server/api.js";
import { Resource } from "../server/resource.js";
import { button, entries, linkButton, note, row } from "../ui/controls.js";
import { closeDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { drawPuzzle } from "./screen.js";
import { freshSetAddress, keptSet, loadSet, orderIn, setAddress } from "./set.js";
import { isSolvedUnaided, Solving } from "./solving.js";

/** @import { PageMaker } from "../app/page.js" */
/** @import { Order, PuzzleSet } from "./set.js" */
/** @import { Progress } from "./solving.js" */

/** @param {Order} order */
const choosingAddress = ({ rules, depth }) => address("puzzles", rules, { depth: String(depth ?? "") });

/** @param {Order} order */
const askForMore = ({ rules, depth }) => go(freshSetAddress(rules, depth));

/** @type {PageMaker} */
export function solvePage(route) {
  const order = orderIn(route);
  const kept = keptSet(order);
  const loaded = Resource.of(() => loadSet(order));
  const rules = Resource.of(() => api.rules(order.rules));
  /** @type {Solving | undefined} */
  let solving;

  /**
   * @param {PuzzleSet} set
   * @param {number} index
   */
  function open(set, index) {
    return new Solving({ rules: order.rules }, set.puzzles[index], set.progress[index], (progress) => {
      set.progress[index] = progress;
      kept.set(set);
    });
  }

  /**
   * The old puzzle stays until the new one has arrived, so that the screen does not flash.
   * @param {PuzzleSet} set
   * @param {number} index
   */
  async function turnTo(set, index) {
    const next = open(set, index);
    await next.shown.reload();
    solving = next;
    set.current = index;
    kept.set(set);
  }

  /** @param {PuzzleSet} set */
  function drawDetails(set) {
    const items = set.puzzles.map(({ depth }, index) => {
      const pick = () => {
        closeDialog();
        return turnTo(set, index);
      };
      const attributes = { class: "quiet", "aria-current": index === set.current };
      const status = describeProgress(set.progress[index]);
      const name = button(`${index + 1}. Win in ${counted(depth, "turn")}`, pick, attributes);
      return h("li", { class: "entry" }, name, status && h("span", { class: "tag" }, status));
    });
    const solved = set.progress.filter(isSolvedUnaided).length;
    return [
      h("p", {}, h("strong", {}, `${solved} of ${set.puzzles.length} solved`)),
      h("div", { class: "puzzle-list" }, entries(items)),
      row(
        linkButton("Worksheet to print", setAddress("worksheet", order)),
        button("More puzzles", () => askForMore(order)),
      ),
      h(
        "details",
        {},
        h("summary", {}, "The rules"),
        rules.draw(({ text }) => rulesSections(text.sections)),
      ),
    ];
  }

  /** @param {PuzzleSet} set */
  function onwardButton(set) {
    const next = set.current + 1;
    const attributes = { class: set.progress[set.current].isSolved && "primary" };
    if (next === set.puzzles.length) return button("More puzzles", () => askForMore(order), attributes);
    return button("Next", () => turnTo(set, next), attributes);
  }

  return {
    title: () => "Puzzles",
    isQuiet: true,
    isFullScreen: () => solving?.shown.value !== undefined,
    draw() {
      const set = loaded.value;
      if (!set)
        return drawMissing(
          "Puzzles",
          loaded.refusal ? loaded.drawTrouble() : note("Making puzzles, and proving them…"),
        );
      if (set.puzzles.length === 0) return drawNone(order);
      solving ??= open(set, set.current);
      return drawPuzzle(solving, {
        title: `Puzzle ${set.current + 1} of ${set.puzzles.length}`,
        back: { label: "Choose other puzzles", href: choosingAddress(order) },
        names: [],
        origin: "",
        onward: onwardButton(set),
        details: () => drawDetails(set),
      });
    },
  };
}

/** @param {Progress} progress */
function describeProgress({ isSolved, sawAnswer }) {
  if (sawAnswer) return "Answer seen";
  return isSolved ? "Solved" : "";
}

/** @param {Order} order */
function drawNone(order) {
  const wanted = order.depth === undefined ? "forced win" : `win in ${counted(order.depth, "turn")}`;
  return h(
    "div",
    { class: "card narrow" },
    h("h1", {}, "No puzzles found"),
    h("p", {}, `In the time that it had, the computer found no ${wanted} to set in this game.`),
    row(
      linkButton("Choose again", choosingAddress(order), "primary"),
      button("Look again", () => askForMore(order)),
    ),
  );
}

/** @type {PageMaker} */
export function worksheetPage(route) {
  const order = orderIn(route);
  const sheet = Resource.of(async () => {
    const { puzzles } = await loadSet(order);
    return puzzles.length > 0 ? api.worksheet({ rules: order.rules }, puzzles) : "";
  });
  return {
    title: () => "Worksheet to print",
    isQuiet: true,
    draw: () =>
      sheet.value === ""
        ? drawNone(order)
        : drawSheet("Worksheet to print", setAddress("solve", order), sheet),
  };
}
