import assert from "node:assert/strict";
import { test } from "node:test";
import { doubleTap } from "./gestures.js";
import { seatedMember } from "./seated.js";
import { analyse, assertOneScreen, hasMainLine, isAtMove, requestsTo, tapEach } from "./studying.js";
import {
  breakRequests,
  button,
  cell,
  Club,
  confirm,
  follow,
  hear,
  PHONE,
  play,
  press,
  see,
  seeNo,
  settle,
  SMALL_PHONE,
  tap,
  tick,
  visit,
} from "./support.js";

const GAME = "a1 a2 b1 b2 c1";
const NOTE = "Move 2, a2, turned a draw into a loss for O.";
const listedMoves = (page) => page.locator(".move-list button").allTextContents();

test("on a phone, a past game opens at the move shown, with values, a graph and the coach's note", async (t) => {
  const { page, start } = await seatedMember(t, SMALL_PHONE);
  await start("classic", GAME);
  await visit(page, "#/game/1?at=1");
  await follow(page, "Analyse");
  await hear(page, "b2, empty, D, proved draw");
  await hear(page, "a2, empty, L6, proved loss within 6 moves");
  assert.equal(await cell(page, "b2").locator(".badge").textContent(), "D");
  await see(page, "Chances of Ada");
  await assertOneScreen(page);

  await tap(page.locator(".graph .noted"));
  await see(page, NOTE);
  assert.equal(
    await page.getByRole("slider").getAttribute("aria-valuetext"),
    "Move 2 of 5: a2. Ada has 100%, proved. The coach has a note.",
  );
  await press(page, "Try b2");
  await hear(page, "b2, O, last move");
  await see(page, "Variation");
  await doubleTap(cell(page, "c3"), 200);
  await hear(page, "c3, X, last move");
  await seeNo(page, "already has");
  await press(page, "Back to the game");
  await hear(page, "a1, X, last move");

  await press(page, "More");
  assert.deepEqual(await listedMoves(page), ["1.a1", "2.a2?", "2.b2", "3.c3", "3.b1", "4.b2", "5.c1"]);
  await press(page, "5. c1");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await see(page, "X wins");
});

test("variations last through a reload and Back, and can be promoted or deleted", async (t) => {
  const ada = await (await Club.open(t)).member("Ada");
  await analyse(ada, "classic", GAME, 2);
  await see(ada, NOTE);
  await play(ada, "c3", "b2");
  const tree = ["1.a1", "2.a2?", "3.b1", "3.c3", "4.b2", "4.b2", "5.c1"];
  const isAsItWas = async () => {
    await see(ada, NOTE);
    await hear(ada, "b2, O, last move");
    await hear(ada, "c3, X");
    assert.deepEqual(await listedMoves(ada), tree);
  };
  await isAsItWas();
  await ada.reload();
  await isAsItWas();
  await follow(ada, "Paste a game");
  await see(ada, "Start afresh");
  await ada.goBack();
  await isAsItWas();

  await press(ada, "Make this the main line");
  await hasMainLine(ada, "a1 a2 c3 b2");
  await press(ada, "3. c3");
  await isAtMove(ada, 3);
  await confirm(ada, "Delete from here");
  await hasMainLine(ada, GAME);
  await isAtMove(ada, 2);
});

test("arrow keys step through the game, except for someone who is on the board by keyboard", async (t) => {
  const ada = await (await Club.open(t)).member("Ada");
  await visit(ada, "#/rules/games/classic");
  await follow(ada, "Analysis board");
  await play(ada, "a1", "b2", "c3");
  for (const [key, move] of [
    ["ArrowLeft", 2],
    ["Home", 0],
    ["ArrowRight", 1],
    ["End", 3],
  ]) {
    await ada.keyboard.press(key);
    await isAtMove(ada, move);
  }
  await ada.keyboard.press("ArrowDown");
  await ada.keyboard.press("ArrowLeft");
  await cell(ada, "b2").and(ada.locator(":focus")).waitFor();
  await isAtMove(ada, 3);
  await ada.getByRole("slider").press("ArrowLeft");
  await isAtMove(ada, 2);
  await press(ada, "Review the game");
  await see(ada, "No move changed the result");
});

/** For each kind of move: the game, its moves so far, the taps, and the moves that they make. */
const KINDS = [
  ["connect-four", "d1", "d6", "d2"],
  ["tapatan", "a1 b2 c3 a2 c2 c1", "a1 b1", "a1-b1"],
  ["gobblers", "a1=S", "large a1", "a1=L"],
  ["wild", "a1=X", "c2 O", "c2=O"],
  ["ultimate", "e5", "d4", "d4"],
  ["quantum", "a1+b1", "c2 a3", "c2+a3"],
  ["three-player", "c3", "d4 a1", "d4 a1"],
  ["connect6", "j10", "j11 k11", "j11 k11"],
  ["yavalath", "e5", "d5", "d5"],
  ["five-in-a-row", "0,0", "5,5", "5,5"],
];

test("every kind of move is made as at a table", async (t) => {
  const ada = await (await Club.open(t)).member("Ada");
  await analyse(ada, "classic");
  await tick(ada, "The computer's help");
  const asked = requestsTo(ada, "study/values");
  for (const [game, before, taps, made] of KINDS) {
    await analyse(ada, game, before);
    if (made.includes(" ")) await play(ada, ...taps.split(" "));
    else await tapEach(ada, taps);
    await hasMainLine(ada, `${before} ${made}`);
    await assertOneScreen(ada);
  }
  await tap(cell(ada, "5,5"));
  await see(ada, "already has an O");
  await settle();
  assert.equal(asked.length, 0, "the computer is off");
});

test("a value is on the cell that is tapped next, and an estimate says that it is one", async (t) => {
  const ada = await (await Club.open(t)).member("Ada", PHONE);
  await analyse(ada, "tapatan", "a1 b2 c3 a2 c2 c1");
  await hear(ada, "a1, X, a1-b1: L2, proved loss within 2 moves");
  await tap(cell(ada, "c3"));
  await hear(ada, "b3, empty, can go here, c3-b3: L2, proved loss within 2 moves");
  assert.equal(await ada.locator(".cell .badge").count(), 1);

  await analyse(ada, "connect-four");
  await ada.getByRole("gridcell", { name: /^d1, empty, estimated \d+%$/ }).waitFor();
  assert.equal(await cell(ada, "d2").locator(".badge").count(), 0);
  await press(ada, "More");
  const best = ada.getByRole("list", { name: "Best lines" }).getByRole("button").first();
  assert.match(await best.textContent(), /^\d+%.*estimated \d+%$/);
  const move = await best.locator("strong").textContent();
  await tap(best);
  await hasMainLine(ada, move);
});

test("values are asked for once a position, and a late reply is not shown on another", async (t) => {
  const ada = await (await Club.open(t)).member("Ada");
  const asked = requestsTo(ada, "study/values");
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await ada.route("**/api/study/values", (route) => held.then(() => route.fallback()));
  const firstRequest = ada.waitForRequest("**/api/study/values");
  await analyse(ada, "classic");
  await firstRequest;
  await play(ada, "a1", "a2");
  release();
  await hear(ada, "b2, empty, W5, proved win within 5 moves");
  await press(ada, "To the start");
  await hear(ada, "b2, empty, D, proved draw");
  await settle();
  assert.deepEqual(
    asked.map((request) => request.postDataJSON().moves.join(" ")),
    ["", "a1 a2"],
  );
});

test("a request that fails loses nothing, and can be made again", async (t) => {
  const ada = await (await Club.open(t)).member("Ada", PHONE);
  const mendValues = await breakRequests(ada, /^POST study\/values/);
  await analyse(ada, "classic", "a1");
  await see(ada, "The server did not answer.");
  await mendValues();
  await press(ada, "Try again");
  await see(ada, "Best: b2, proved draw.");

  const mendMoves = await breakRequests(ada, /^POST study\/position/);
  await tap(cell(ada, "b2"));
  await see(ada, "The server did not answer.");
  await mendMoves();
  await play(ada, "b2");
  await hasMainLine(ada, "a1 b2");

  await visit(ada, '#/analysis/games/classic?start={"marks"');
  await see(ada, "Part of this address is missing");
});

test("a member in a game with hints off gets no help, even on the host's device", async (t) => {
  const club = await Club.open(t);
  await club.savePreset({ name: "strict", table: { hints: false } });
  const host = await club.host();
  await press(host, "Add yourself as a player");
  await host.getByLabel("Name").fill("Ada");
  await press(host, "Add");
  await host.getByRole("link", { name: "Ada" }).waitFor();
  const [me] = await host.evaluate(() => JSON.parse(localStorage.getItem("noughts.accounts")));
  const { id, rules } = await club.ask(
    "POST",
    "tables",
    { rules: "strict", players: [{ person: me.id }, { guest: "Grandma" }] },
    me.secret,
  );
  const act = (action) => club.ask("POST", `tables/${id}`, action, me.secret);
  const { step } = await act({ action: "accept", revision: rules.revision });
  // The tab goes back to being the host's, who has no game.
  await host.evaluate(
    (group) => sessionStorage.setItem("noughts.chosen", JSON.stringify(`null:${group}`)),
    me.group,
  );
  await host.reload();
  await see(host, "You are the host");

  const [values, reviews] = [requestsTo(host, "study/values"), requestsTo(host, "study/review")];
  await analyse(host, "classic", "a1");
  await see(host, "with hints off");
  await play(host, "a2", "b1");
  await settle();
  assert.equal(values.length + reviews.length, 1);
  assert.equal(await host.locator(".badge").count(), 0);

  await act({ action: "resign", step });
  await tap(button(host, "Try again"));
  await see(host, "Best:");
});

test("a game that has ended at a table opens on the analysis board, and no other game does", async (t) => {
  const { club, page, start, send } = await seatedMember(t, SMALL_PHONE);
  await start("classic", "a1 a2 b1 b2");
  await seeNo(page, "Analyse");
  await send("c1");
  await see(page, "Analyse");
  await assertOneScreen(page);

  // A later game has the same rules, players and length.
  const [me] = await page.evaluate(() => JSON.parse(localStorage.getItem("noughts.accounts")));
  const players = [{ person: me.id }, { guest: "Grandma" }];
  let other = await club.ask("POST", "tables", { rules: "classic", players }, me.secret);
  const act = (action) => club.ask("POST", `tables/${other.id}`, action, me.secret);
  other = await act({ action: "accept", revision: other.rules.revision });
  for (const move of "a3 a2 b3 b2 c3".split(" "))
    other = await act({ action: "move", move, step: other.step });

  await press(page, "Analyse");
  await hasMainLine(page, GAME);
  await see(page, "Chances of Ada");
});

test("the second game of a series, against the computer, is analysed from its table", async (t) => {
  const { club, page, start, moves } = await seatedMember(t);
  await club.savePreset({ name: "ours", board: { size: [4, 4] } });
  await start("ours", "", { computer: "easy" });
  await tap(cell(page, "a1"));
  await page.getByRole("gridcell", { name: "O, last move" }).waitFor();
  await confirm(page, "Resign");
  await press(page, "Play again");
  await seeNo(page, "Analyse");
  await page.locator(".cell.last").waitFor();
  await confirm(page, "Resign");
  await press(page, "Analyse");
  await hasMainLine(page, await moves());
  await see(page, "Analysis: ours");
  assert.match(page.url(), /game=2/);
});

test("the prompt and the move list are not cut off, with scores and a coach's note", async (t) => {
  const ada = await (await Club.open(t)).member("Ada");
  const game = "j10 j9 m10 l9 h8 k9 i9 k11 k8 m9 n9 l11 g7 f6 l8 o8 n9 m11 n11 i11 j11 j12 j11 l10 j8 n8";
  const hidden = (part) => ada.locator(part).evaluate((box) => box.scrollHeight - box.clientHeight);
  const text =
    "Move 9, k8, cut the chances of X from about 34 % to 1 %. j8 looked better. This is estimated.";
  const review = { summary: "", chances: [], notes: [{ index: 8, better: "j8", text }] };
  await ada.route("**/api/study/review", (route) => route.fulfill({ json: review }));
  await analyse(ada, "pente", game);
  await see(ada, "The game is over.");
  assert.equal(await hidden(".prompt"), 0);
  assert.equal(await hidden(".move-list"), 0);
  assert.ok((await ada.locator(".best-lines").boundingBox()).height < 40);

  for (const [at, words] of [
    [8, "Best:"],
    [9, text],
  ]) {
    await analyse(ada, "pente", game, at);
    for (const [width, height] of [
      [360, 640],
      [1280, 720],
    ]) {
      await ada.setViewportSize({ width, height });
      await see(ada.locator(".prompt"), words);
      assert.equal(await hidden(".prompt"), 0, `move ${at} at ${width}×${height}`);
    }
  }
  await assertOneScreen(ada);
});
