import assert from "node:assert/strict";
import { test } from "node:test";
import { Club, confirm, hear, press, see, seeNo, SMALL_PHONE, tap, tick, unfold, visit } from "./support.js";

const name = (page) => page.getByLabel("Name", { exact: true });
const mistakeAt = (page, label, text) =>
  page.locator(".setting.wrong", { hasText: label }).locator(".problem", { hasText: text }).waitFor();

async function pick(page, button, ...squares) {
  await press(page, button);
  for (const square of squares) await tap(page.getByRole("dialog").locator(`[data-cell="${square}"]`));
  await press(page, "Done");
}

async function editor(test, start = "", options = undefined) {
  const club = await Club.open(test);
  const host = await club.host(options);
  await visit(host, `#/edit/${start}`);
  return { club, host };
}

test("mistakes are in the form's words at their field, with the board and the rules in sight", async (t) => {
  const { host } = await editor(t, "", SMALL_PHONE);
  await host.getByLabel("Line length").fill("5");
  await mistakeAt(host, "Line length", "Use a length of 3 or less, or set “Board size” to 5 × 5.");
  await host.getByLabel("Columns").fill("6");
  await hear(host, "f1, empty");
  await tap(host.getByLabel("Marks fall"));
  await unfold(host, "Pieces");
  await host.getByLabel("Most marks each").fill("3");
  await mistakeAt(host, "Most marks each", "“Most marks each” cannot be combined with “Marks fall”.");
  await host.getByLabel("Most marks each").fill("lots");
  await mistakeAt(host, "Most marks each", "must be a whole number");
  assert.doesNotMatch((await host.locator(".problem").allTextContents()).join(), /[`=[]|pieces\.|key/);

  await host.getByLabel("Most marks each").fill("");
  await see(host, "First player wins");
  assert.ok(await host.evaluate(() => scrollY > 500));
  for (const part of [".preview .grids", ".preview-rules", ".preview-fairness"]) {
    const { y, height } = await host.locator(part).boundingBox();
    assert.ok(y >= 0 && y + height < 568 / 3, part);
  }
});

test("squares are picked on the board, and one square has one mark", async (t) => {
  const { club, host } = await editor(t);
  await name(host).fill("wide");
  await host.getByLabel("Columns").fill("5");
  await hear(host, "e1, empty");
  await pick(host, "Pick on the board", "e1", "e3");
  await hear(host, "e3, blocked");
  await pick(host, "Add a shape", "a1", "c3");
  await unfold(host, "Opening");
  await pick(host, "Place X", "a2");
  await pick(host, "Place X", "b2", "d1");
  await pick(host, "Place O", "d1");
  await host.getByLabel("Columns").fill("4");
  await mistakeAt(host, "Blocked squares", "e1 is off the board");
  await press(host, "Remove e1");
  await press(host, "Remove e3");
  await press(host, "Save");
  await see(host, "revision 1");
  const { keys } = await club.ask("GET", "rules/wide");
  assert.deepEqual(keys, {
    "board.size": [4, 3],
    "line.extra": [["a1", "c3"]],
    "opening.marks": { X: ["a2", "b2"], O: ["d1"] },
  });
});

test("a ticked plugin shows its description and options, and whatever is emptied or unticked goes", async (t) => {
  const club = await Club.open(t);
  const about = { tips: ["Look twice."], ages: 8 };
  await club.savePreset({
    name: "ours",
    extends: "gomoku",
    summary: "Captures.",
    house_rules: ["pente"],
    about,
  });
  const host = await club.host();
  await visit(host, "#/edit/ours");
  await host.getByLabel("Summary").fill("");
  await unfold(host, "About");
  await host.getByLabel("Tips").fill("");
  await host.getByLabel("Youngest age").fill("");
  await unfold(host, "Extra rules");
  await tick(host, "Pente");
  await tick(host, "Caro");
  await see(host, (await club.ask("GET", "house-rules/caro")).summary);
  await confirm(host, "Save", "Replace them");
  await see(host, "revision 2");
  const { keys, house_rules } = await club.ask("GET", "rules/ours");
  assert.deepEqual(
    [Object.keys(keys), house_rules.map(({ name }) => name)],
    [["board.size", "line.length", "table.look"], ["caro"]],
  );

  await visit(host, "#/edit/ours");
  await unfold(host, "Extra rules");
  await tick(host, "Pente");
  const [option] = (await club.ask("GET", "house-rules/pente")).fields.filter(
    ({ input }) => input.type === "number",
  );
  await host.getByLabel(option.label).fill("3");
  await confirm(host, "Save", "Replace them");
  await see(host, "revision 3");
  assert.equal((await club.ask("GET", "rules/ours")).house_rules[1].options[option.key.split(".")[1]], 3);
});

test("a draft survives a reload and a new start, until it is saved or thrown away", async (t) => {
  const { host } = await editor(t);
  await name(host).fill("ours");
  await tick(host, "Diagonals");
  await host.getByLabel("Start from").selectOption({ label: "Connect four" });
  await hear(host, "g6, empty");
  await host.reload();
  await see(host, "the changes that you had not saved");
  await hear(host, "g6, empty");
  assert.deepEqual(
    [await name(host).inputValue(), await host.getByRole("checkbox", { name: "Diagonals" }).isChecked()],
    ["ours", false],
  );
  await press(host, "Save");
  await see(host, "revision 1");

  await visit(host, "#/edit");
  assert.equal(await name(host).inputValue(), "");
  await name(host).fill("theirs");
  await confirm(host, "Start again");
  await host.reload();
  assert.equal(await name(host).inputValue(), "");
});

test("rules that end the game before it starts are not saved", async (t) => {
  const { club, host } = await editor(t);
  await name(host).fill("stuck");
  await host.getByLabel("Rows").fill("1");
  await hear(host, "a1, empty");
  await unfold(host, "Opening");
  await pick(host, "Pick on the board", "a1", "b1", "c1");
  await mistakeAt(host, "Banned first moves", "The game is over before anyone has moved.");
  await press(host, "Save");
  await host.getByRole("alert").getByText("The game is over before").waitFor();
  assert.deepEqual((await club.ask("GET", "group")).presets, []);
});

test("an estimate from too few games says so, and gives no shares", async (t) => {
  const { host } = await editor(t);
  await see(host, "First player wins");
  await host.getByLabel("Columns").fill("200");
  await host.getByLabel("Rows").fill("200");
  await host.getByLabel("Line length").fill("100");
  await see(host, "Too few games to say");
  await seeNo(host, "First player wins");
});

test("Enter saves nothing, and what is typed in another tab or during a save is kept", async (t) => {
  const { club, host } = await editor(t);
  const other = await club.tab(host.context(), "#/edit");
  await other.getByLabel("Summary").fill("From the other tab.");
  await see(other, "First player wins");
  await name(host).fill("ours");
  await name(host).press("Enter");
  await see(host, "First player wins");
  assert.deepEqual((await club.ask("GET", "group")).presets, []);
  await host.route("**/api/presets", async (route) => {
    await host.getByLabel("Columns").fill("7");
    await route.fallback();
  });
  await press(host, "Save");
  await see(host, "is still a draft");
  await host.reload();
  await hear(host, "g1, empty");
  assert.deepEqual((await club.ask("GET", "rules/ours")).keys, { summary: "From the other tab." });
});

test("the editor gives the verdict, and what is proved, beside the shares", async (t) => {
  const host = await (await Club.open(t)).host();
  const judged = host.waitForResponse("**/api/fairness");
  await visit(host, "#/edit/games/classic");
  const { text, solved } = await (await judged).json();
  assert.match(solved, /draw/);
  for (const words of [solved, text]) await see(host.getByRole("group", { name: "Fairness" }), words);
});
