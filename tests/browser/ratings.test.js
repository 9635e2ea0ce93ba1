import assert from "node:assert/strict";
import { test } from "node:test";
import { breakRequests, Club, follow, press, see, seeNo, SMALL_PHONE, visit } from "./support.js";

/** Ada has a phone, and Ben and Cy play through the routes. */
async function clubOfThree(t) {
  const club = await Club.open(t);
  const page = await club.member("Ada", SMALL_PHONE);
  const [ada] = await page.evaluate(() => JSON.parse(localStorage.getItem("noughts.accounts")));
  const members = { Ada: ada };
  for (const name of ["Ben", "Cy"]) {
    const { person, secret } = await club.ask("POST", "join", { code: club.invitation.code, name });
    members[name] = { id: person.id, secret };
  }
  const beat = async (winner, loser, rules = "classic") => {
    const both = [members[loser], members[winner]];
    const table = await club.ask("POST", "tables", {
      rules,
      players: both.map(({ id }) => ({ person: id })),
    });
    const act = ({ secret }, action) => club.ask("POST", `tables/${table.id}`, action, secret);
    for (const member of both) await act(member, { action: "accept", revision: table.rules.revision });
    await act(members[loser], { action: "resign", step: 1 });
  };
  return { club, page, beat };
}

const rowOf = (page, name) => page.getByRole("row").filter({ hasText: name });
const seePlot = (page, name) => page.getByRole("img", { name }).waitFor();

test("ratings follow the games, are worked out again after a void, and keep their filters", async (t) => {
  const { club, page, beat } = await clubOfThree(t);
  await follow(page, "Standings");
  await follow(page, "Ratings");
  await see(page, "No ratings yet");
  await beat("Ada", "Ben");
  await see(rowOf(page, "Ada"), "1662");
  await rowOf(page, "Ada").getByRole("img", { name: "provisional" }).waitFor();
  await seePlot(page, "The rating of Ada is 1662");
  await beat("Cy", "Ada");
  await seePlot(page, "It was 1662");

  await club.ask("POST", "games/1", { void: true });
  await see(rowOf(page, "Ada"), "1338");
  await rowOf(page, "Ben").waitFor({ state: "hidden" });

  await beat("Ben", "Cy", "gomoku");
  await beat("Ada", "Cy");
  const { families } = await club.ask("GET", "ratings");
  await page.getByLabel("Which games").selectOption(families[1]);
  // Ada has not played these, so the leader's plot is shown.
  await seePlot(page, "The rating of Ben is 1662");
  await page.getByRole("combobox", { name: "Rating of" }).selectOption({ label: "Cy" });
  await seePlot(page, "The rating of Cy is 1338");
  const mend = await breakRequests(page, /^GET ratings/);
  await page.reload();
  await see(page, "The server did not answer");
  await mend();
  await press(page, "Try again");
  await seePlot(page, "The rating of Cy is 1338");
});

test("hidden ratings leave no trace for a member, and the host still sees them", async (t) => {
  const { club, page, beat } = await clubOfThree(t);
  await beat("Ben", "Cy");
  await visit(page, "#/player");
  await follow(page, "Your rating");
  await see(page, "Glicko-2");
  const host = await club.host();
  await follow(host, "Host");
  await press(host, "Hide ratings");

  await see(page, "Past games");
  for (const [hash, shows] of [
    ["#/player", "On this device"],
    ["#/ratings", "Past games"],
  ]) {
    await visit(page, hash);
    await see(page, shows);
    assert.doesNotMatch(await page.locator("body").innerText(), /rating/i);
  }
  await follow(host, "Standings");
  await follow(host, "Ratings (hidden)");
  await see(host, "Ratings are hidden");
  await see(rowOf(host, "Ben"), "1662");

  await follow(host, "Host");
  await press(host, "Show ratings");
  await seeNo(host, "Ratings are hidden");
  await follow(page, "Ratings");
  await see(rowOf(page, "Ben"), "1662");
});

test("the host's list of tables leads to an event, where its games are ended", async (t) => {
  const club = await Club.open(t);
  const plan = { name: "Friday cup", format: "swiss", rules: ["classic"], names: ["Ada", "Ben"] };
  const { id } = await club.ask("POST", "tournaments", plan);
  await club.ask("POST", `tournaments/${id}`, { action: "start" });
  const host = await club.host();
  await follow(host, "Host");
  assert.equal(await host.getByRole("link", { name: "Its event" }).getAttribute("href"), `#/event/${id}`);
  await seeNo(host, "Close table");
});
