import assert from "node:assert/strict";
import { test } from "node:test";
import { assertOneScreen, tapEach } from "./studying.js";
import { Club, follow, hear, play, press, see, seeNo, SMALL_PHONE, visit } from "./support.js";

async function paste(page, text) {
  await page.getByLabel("Moves, or the text of a game file").fill(text);
  await press(page, "Read it");
}

test("a paste says where it stopped and what it doubts, and can be read again without column i", async (t) => {
  const ada = await (await Club.open(t)).member("Ada", SMALL_PHONE);
  await follow(ada, "Analysis board");
  await paste(ada, "what a game");
  await see(ada, "This is not a game that noughts can read. Give a saved game");
  await ada.getByLabel("Rules to read it by").selectOption({ label: "Pente" });
  await paste(ada, "k10 l10 j9 t3");
  await see(ada, "Pente, 3 moves");
  await see(ada, "Move 4, t3, is not allowed.");
  await see(ada, "only if the columns skip i");
  await press(ada, "Read it without column i");
  await see(ada, "Pente, 4 moves");
  await seeNo(ada, "is not allowed");
  await follow(ada, "Analyse this game");
  await see(ada, "Analysis: Pente");
  await hear(ada, "s3, O, last move");
  await ada.goBack();
  await ada.reload();
  assert.equal(await ada.getByLabel("Moves, or the text").inputValue(), "k10 l10 j9 t3");
});

test("one of several pasted games is picked, and brings its names, result and rules", async (t) => {
  const ada = await (await Club.open(t)).member("Ada");
  await visit(ada, "#/study");
  await paste(ada, "(;GM[4]SZ[15];B[aa])(;GM[4]SZ[15]PB[<b>Al</b>]PW[Bo]RE[B+R];B[hh];W[ii])");
  await see(ada, "Gomoku, 1 move");
  await ada.getByLabel("Which game").selectOption({ label: "Game 2 of 2" });
  await see(ada, "<b>Al</b> v Bo");
  await ada.getByLabel("Rules to read it by").selectOption({ label: "Renju" });
  await see(ada, "Renju, 2 moves");
  await follow(ada, "Analyse this game");
  await see(ada, "Analysis: Renju");
  await see(ada, "Black won: White resigned.");
  assert.deepEqual(await ada.locator(".player strong").allTextContents(), ["<b>Al</b>", "Bo"]);
});

test("a position is set up by tapping, and a refusal loses none of it", async (t) => {
  const ada = await (await Club.open(t)).member("Ada", SMALL_PHONE);
  await visit(ada, "#/setup/games/classic?moves=a1+b2");
  await hear(ada, "b2, O");
  await assertOneScreen(ada);
  await tapEach(ada, "b1 c1 O a2 Analyse");
  await see(ada, "would have counted already");
  await tapEach(ada, "Clear");
  await hear(ada, "a1, empty");
  await tapEach(ada, "Undo Erase c1");
  await ada.getByLabel("Who is to move").selectOption({ label: "O to move" });
  await ada.reload();
  await hear(ada, "a2, O");
  await press(ada, "Analyse");
  await hear(ada, "c2, empty, W1, proved win within 1 move");
  await play(ada, "c2");
  await see(ada, "O wins");
  await ada.goBack();
  await see(ada, "Set up: Classic");
  await hear(ada, "b1, X");

  await visit(ada, "#/setup/games/five-in-a-row?moves=0,0+1,1");
  await tapEach(ada, "-4,5 Analyse");
  await see(ada, "Analysis: Five in a row");
  for (const label of ["0,0, X", "1,1, O", "-4,5, X"]) await hear(ada, label);

  await visit(ada, "#/setup/games/ultimate");
  await see(ada, "Reach a position by playing its moves.");
});

test("a list of moves from another game cannot be opened empty, and leads to picking its game", async (t) => {
  const ada = await (await Club.open(t)).member("Ada", SMALL_PHONE);
  await visit(ada, "#/study");
  await paste(ada, "h8 i9 j10");
  await see(ada, "No move was read as Classic. A plain list of moves does not name its game.");
  await seeNo(ada, "Analyse this game");
  await press(ada, "Pick the game");
  await ada.getByLabel("Rules to read it by").and(ada.locator(":focus")).selectOption({ label: "Gomoku" });
  await see(ada, "Gomoku, 3 moves");
  await follow(ada, "Analyse this game");
  await hear(ada, "j10, X, last move");
});
