import assert from "node:assert/strict";
import { test } from "node:test";
import { seatedMember } from "./seated.js";
import { assertOneScreen, hasMainLine, isAtMove, requestsTo, tapEach } from "./studying.js";
import {
  breakRequests,
  button,
  cell,
  Club,
  follow,
  hear,
  PHONE,
  press,
  see,
  seeNo,
  SMALL_PHONE,
  tap,
  visit,
} from "./support.js";

/** X wins with c3 and no other move. After O's block on a1, b3 ends the game. */
const FORK = {
  moves: ["b2", "c2", "a3", "c1"],
  answer: "c3",
  plies: 3,
  depth: 2,
  line: ["c3", "a1", "b3"],
  only_win: true,
  task: "X to play, and win in two turns.",
  solution: "c3. Against the best defence, play goes on a1, b3.",
};

/** Opens a set that holds a known puzzle. The server still judges the moves. */
async function openFork(test, options) {
  const page = await (await Club.open(test)).member("Ada", options);
  await page.route("**/api/puzzles", (route) => route.fulfill({ json: { puzzles: [FORK] } }));
  await visit(page, "#/solve/games/classic?seed=1");
  await see(page, FORK.task);
  return page;
}

/** Taps a cell once a move may be made there, and gives the server's judgement. */
async function attempt(page, move) {
  const judged = page.waitForResponse("**/api/puzzles/attempt");
  await tap(cell(page, move).and(page.locator(".open")));
  return (await judged).json();
}

/** Runs in the page. It notes all that the cells are called from now on, however briefly. */
function recordCellNames() {
  window.cellNames = [];
  const note = (changes) => window.cellNames.push(...changes.map(({ target }) => target.ariaLabel));
  const watched = { subtree: true, attributeFilter: ["aria-label"] };
  new MutationObserver(note).observe(document.querySelector(".table-board"), watched);
}

test("on a phone, a wrong move is refuted and taken back, and the right ones beat the defence", async (t) => {
  const ada = await openFork(t, SMALL_PHONE);
  await assertOneScreen(ada);
  const tried = requestsTo(ada, "puzzles/attempt");
  await tap(cell(ada, "b2"));
  await see(ada, "already has an X");
  await ada.evaluate(recordCellNames);
  await attempt(ada, "a1");
  await see(ada, "O plays c3. O wins. Try another move.");
  await hear(ada, "a1, empty");
  assert.ok((await ada.evaluate(() => window.cellNames)).includes("c3, O, last move, in a line"));

  const { replies } = await attempt(ada, "c3");
  await see(ada, `Right. O plays ${replies[0]}.`);
  await ada.reload();
  await hear(ada, `${replies[0]}, O, last move`);
  await attempt(ada, replies[0] === "a1" ? "b3" : "a1");
  await see(ada, "Solved!");
  assert.deepEqual(
    tried.map((request) => request.postDataJSON().plies),
    [2, 2, 0],
  );
  await press(ada, "More");
  await see(ada, "1 of 1 solved");
});

test("a move that could not be judged is tried again, and a shown answer does not count", async (t) => {
  const ada = await openFork(t);
  await press(ada, "Show answer");
  await see(ada, `The answer is ${FORK.solution}`);
  assert.equal(await ada.locator(".cell.suggested").getAttribute("data-cell"), "c3");

  const unsure = { progress: "unsure", replies: [], text: "There was no time to check that move." };
  await ada.route("**/api/puzzles/attempt", (route) => route.fulfill({ json: unsure }), { times: 1 });
  await attempt(ada, "c3");
  await see(ada, unsure.text);
  await hear(ada, "c3, empty");
  const mend = await breakRequests(ada, /^POST puzzles\/attempt/);
  await press(ada, "Try again");
  await see(ada, "The server did not answer.");
  await mend();
  await button(ada, "Show answer").and(ada.locator(":not([aria-disabled])")).waitFor();
  await press(ada, "Try again");
  await see(ada, "Right.");
  await see(ada, "Answer seen");
  await assertOneScreen(ada);

  await follow(ada, "Analyse");
  await hear(ada, "c3, empty, W3, proved win within 3 moves");
});

test("a set starts easy, keeps its place through a reload, and is printed with its answers", async (t) => {
  const ada = await (await Club.open(t)).member("Ada");
  await follow(ada, /^Puzzles/);
  await ada.getByLabel("Game").selectOption({ label: "Wild" });
  const made = ada.waitForResponse("**/api/puzzles");
  await press(ada, "Start");
  const { puzzles } = await (await made).json();
  const orders = requestsTo(ada, "puzzles");
  assert.equal(puzzles[0].depth, 1);
  await tapEach(ada, puzzles[0].answer.replace("=", " "));
  await see(ada, "Solved!");
  await press(ada, "Next");
  await see(ada, `Puzzle 2 of ${puzzles.length}`);
  await ada.locator(".cell.open").first().waitFor();
  await ada.reload();
  await see(ada, `Puzzle 2 of ${puzzles.length}`);
  await see(ada, `1 of ${puzzles.length} solved`);

  await follow(ada, "Worksheet to print");
  for (const { solution } of puzzles) await see(ada.locator(".sheet"), solution);
  await ada.evaluate(() => (window.print = () => (window.hasPrinted = true)));
  await press(ada, "Print");
  assert.ok(await ada.evaluate(() => window.hasPrinted));
  await follow(ada, "Back");
  assert.equal(orders.length, 0);
  await press(ada, "More puzzles");
  await see(ada, "Puzzle 1 of");
  assert.equal(orders.length, 1);
});

test("a game that gives no puzzles says so", async (t) => {
  const ada = await (await Club.open(t)).member("Ada", PHONE);
  await visit(ada, "#/rules/games/classic");
  await follow(ada, "Puzzles");
  await ada.getByLabel("How hard").selectOption({ label: "Win in 6 turns" });
  await press(ada, "Start");
  await see(ada, "found no win in 6 turns");
});

test("the puzzle of the day is fetched when opened, names its game, and is remembered as solved", async (t) => {
  const { club, page, start } = await seatedMember(t, PHONE);
  await start("classic", "b2 c2 a3 c1 c3 a1 b3");
  const asked = requestsTo(page, "puzzles/today");
  await visit(page, "#/");
  await see(page, "Puzzle of the day");
  await seeNo(page, "Solved");
  assert.equal(asked.length, 0);

  const fetched = page.waitForResponse("**/api/puzzles/today");
  await follow(page, "Puzzle of the day");
  const { puzzle } = await (await fetched).json();
  await see(page, "From a game between Ada and Grandma.");
  await assertOneScreen(page);
  const played = [...puzzle.moves];
  for (let turn = 0; turn < puzzle.depth; turn++) {
    const { hint } = await club.ask("POST", "study/values", { rules: "classic", moves: played });
    const { replies } = await attempt(page, hint.move);
    played.push(hint.move, ...replies);
  }
  await see(page, "Solved!");
  await follow(page, "Analyse");
  await hasMainLine(page, played.join(" "));
  await isAtMove(page, puzzle.moves.length);
  await visit(page, "#/");
  const entry = page.getByRole("link", { name: "Puzzle of the day" });
  await see(entry, "Solved");
  await page.reload();
  await see(entry, "Solved");
});

test("a puzzle counts its turns down, can be started again midway, and is not analysed unsolved", async (t) => {
  const ada = await openFork(t, SMALL_PHONE);
  await seeNo(ada, "Start again");
  await seeNo(ada, "Analyse");
  await attempt(ada, "c3");
  await see(ada, "Now win on this turn.");
  await ada.reload();
  await see(ada, "Now win on this turn.");
  await seeNo(ada, "Analyse");
  await press(ada, "Start again");
  await see(ada, FORK.task);
  await hear(ada, "c3, empty");
  await press(ada, "Show answer");
  await see(ada, "Analyse");
});
