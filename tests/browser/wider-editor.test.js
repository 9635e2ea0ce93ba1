// The editor, with the keys that few games need.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Club, hear, phone, press, see, tap, unfold, visit } from "./support.js";

/** What a game's keys say of its play. The rest describe it, and rules that start from it do not inherit them. */
const ofPlay = (keys) => Object.entries(keys).filter(([key]) => !/^(about\.|summary$)/.test(key));

async function saveAs(club, page, name) {
  await page.getByLabel("Name", { exact: true }).fill(name);
  await press(page, "Save");
  await see(page, "revision 1");
  return (await club.ask("GET", `rules/${name}`)).keys;
}

test("a game that is saved unchanged keeps every rule", async (t) => {
  const club = await Club.open(t);
  const host = await club.host();
  const plain = ["pentago", "quarto", "nine-mens-morris", "toot-and-otto", "keryo-pente"];
  for (const game of [...plain, "phantom-abrupt", "bidding", "dice-three"]) {
    await visit(host, `#/edit/${game}`);
    const saved = await saveAs(club, host, `our-${game}`);
    assert.deepEqual(ofPlay(saved), ofPlay((await club.ask("GET", `rules/${game}`)).keys), game);
  }
});

test("advanced settings are folded away, and take drawings, numbers, tables and ranges", async (t) => {
  const club = await Club.open(t);
  const host = await club.host(phone(360, 640));
  await visit(host, "#/edit/");
  await see(host, "Line length");
  assert.equal(await host.getByText("Board shape").count(), 0);
  assert.ok((await host.locator(".preview .slab").boundingBox()).x >= 12);

  await press(host, "More board settings");
  await host.getByRole("combobox", { name: "Board shape" }).selectOption({ label: "Rows of text" });
  await host.getByRole("textbox", { name: "Board shape" }).fill(" ...\n\n....\n....\n");
  await hear(host, "d4, empty");
  await unfold(host, "Effects");
  await host.getByRole("combobox", { name: "Captures" }).selectOption({ label: "These numbers" });
  await host.getByRole("textbox", { name: "Captures" }).pressSequentially("1, 2");

  await unfold(host, "Turn");
  await press(host, "More turn settings");
  await press(host, "Add an entry");
  await host.getByLabel("On placements").fill("1");
  await tap(host.getByRole("group", { name: "Only on" }).getByRole("button"));
  await host.getByLabel("Or type a range").fill("a1..b2");
  await host.keyboard.press("Enter");
  const picked = host.getByRole("dialog").locator('[data-cell][aria-selected="true"]');
  await picked.first().waitFor();
  const names = await picked.evaluateAll((cells) => cells.map((cell) => cell.getAttribute("data-cell")));
  assert.deepEqual(names.sort(), ["a1", "a2", "b1", "b2"]);
  const chip = await host.getByRole("dialog").getByRole("button", { name: "Remove a1..b2" }).boundingBox();
  const foot = await host.locator(".dialog-foot").boundingBox();
  assert.ok(chip.y + chip.height <= foot.y + 1);
  await tap(host.getByRole("dialog").locator('[data-cell="d4"]'));
  await press(host, "Done");

  const keys = await saveAs(club, host, "drawn");
  assert.deepEqual(keys["board.shape"], [" ...", "", "....", "...."]);
  assert.deepEqual(keys["effects.captures"], [1, 2]);
  assert.deepEqual(keys["turn.where"], [{ placements: [1], in: ["a1..b2", "d4"] }]);

  await visit(host, "#/edit/drawn");
  await host.getByRole("textbox", { name: "Board shape" }).waitFor();
});
