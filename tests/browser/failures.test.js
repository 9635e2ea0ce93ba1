import assert from "node:assert/strict";
import { test } from "node:test";
import { busyClub, showScene } from "./scenes.js";
import {
  breakRequests,
  button,
  cell,
  Club,
  confirm,
  firstPlayerWins,
  follow,
  hear,
  openTable,
  passAround,
  settle,
  play,
  press,
  see,
  seeNo,
  startGame,
  tap,
  visit,
} from "./support.js";

const NO_ANSWER = "The server did not answer.";

test("every page whose request fails says so, and can be tried again", async (t) => {
  const { page, scenes } = await busyClub(t);
  const fetching = [
    "lobby",
    "library",
    "rules",
    "history",
    "sheet",
    "proposal",
    "editor",
    "agreeing",
    "standings",
    "replay",
    "events",
    "new-event",
    "event",
  ];
  for (const scene of scenes.filter(({ name }) => fetching.includes(name))) {
    await showScene(page, scenes.at(-1));
    const mend = await breakRequests(page, /^GET (?!live|group$)/);
    await visit(page, scene.hash);
    await see(page, NO_ANSWER);
    const retry = button(page, "Try again");
    await retry.waitFor();
    await mend();
    const content = page.getByRole("main").getByText(scene.shows).filter({ visible: true }).first();
    // A request that was already on its way can fail after the mending, and bring the button back.
    const needsRetry = async () => (await retry.isVisible()) || !(await content.isVisible());
    for (let tries = 0; tries < 10 && (await needsRetry()); tries++) {
      await settle();
      // The button goes as soon as an earlier try is answered, which may be just now.
      await retry.click({ timeout: 1000 }).catch(() => undefined);
    }
    await see(page.getByRole("main"), scene.shows);
    await seeNo(page, NO_ANSWER);
  }
});

test("a page that starts without its server, or without one of its files, can be tried again", async (t) => {
  const club = await Club.open(t);
  const ada = await club.member("Ada");
  const mend = await breakRequests(ada, /^GET/);
  await ada.evaluate(() => localStorage.clear());
  await ada.reload();
  await see(ada, NO_ANSWER);
  await seeNo(ada, "Come and play");
  await mend();
  await press(ada, "Try again");
  await see(ada, "Invite someone");

  for (const file of ["**/lobby.js", "**/table.css"]) {
    await ada.route(file, (route) => route.abort(), { times: 1 });
    await ada.reload();
    await ada.getByRole("link", { name: "Try again" }).click();
    await see(ada, "Invite someone");
  }
});

test("a move or an agreement that fails or hangs is not shown as done, and can be made again", async (t) => {
  const club = await Club.open(t);
  const ada = await club.member("Ada");
  await openTable(ada, "classic", "A guest on this device");
  let mend = await breakRequests(ada, /^POST tables/);
  await press(ada, "We agree to these rules");
  await see(ada, NO_ANSWER);
  await mend();
  await press(ada, "We agree to these rules");
  await play(ada, "a1");

  mend = await breakRequests(ada, /^POST tables/, "hang");
  await tap(cell(ada, "b2"));
  await see(ada, "Sending your move…");
  await tap(cell(ada, "c3"));
  await see(ada.locator(".prompt"), NO_ANSWER);
  await hear(ada, "b2, empty");
  await mend();
  await play(ada, "b2");
  assert.deepEqual((await club.tableOf(ada)).moves, ["a1", "b2"]);
  await seeNo(ada, NO_ANSWER);
});

test("what is tried again after its reply was lost is done once", async (t) => {
  const club = await Club.open(t);
  const ada = await club.device(new URL(club.invitation.link).hash);
  const pressTwice = async (page, name, pattern) => {
    const mend = await breakRequests(page, pattern, "lose");
    await press(page, name);
    await see(page, NO_ANSWER);
    await mend();
    await press(page, name);
  };
  await ada.getByLabel("Your name").fill("Ada");
  await pressTwice(ada, "Join", /^POST join$/);
  await press(ada, "Play");
  await pressTwice(ada, "Open the table", /^POST tables$/);
  await see(ada, "Everyone has to agree");
  await visit(ada, "#/edit");
  await ada.getByLabel("Name", { exact: true }).fill("mine");
  await pressTwice(ada, "Propose to the host", /^POST presets$/);
  await see(ada, "once the host approves");
  const { people, tables, proposals } = await club.ask("GET", "group");
  assert.deepEqual([people.length, tables.length, proposals.length], [1, 1, 1]);

  const host = await club.host();
  await follow(host, "Host");
  await press(host, "Replace the host link");
  await pressTwice(host, "Replace the host link", /^POST group\/host-secret$/);
  await see(host, "#host=");
});

test("clocks claim nothing while the server is down, and its absence is forgotten once it is back", async (t) => {
  const club = await Club.open(t);
  await club.savePreset({ name: "timed", table: { game_seconds: 600 } });
  const [ada, ben] = [await club.member("Ada"), await club.member("Ben")];
  await startGame(ada, ben, "timed");
  await play(ada, "a1");
  await see(ben, /^9:[45][0-8]$/);
  await club.kill();
  await see(ben, "Reconnecting");
  await see(ben, "?:??");
  await tap(cell(ben, "b2"));
  await see(ben, NO_ANSWER);
  await club.start();
  for (const text of ["Reconnecting", NO_ANSWER, "?:??"]) await seeNo(ben, text);
  await play(ben, "b2");
  await hear(ada, "b2, O, last move");
});

test("a connection that goes silent is noticed and made again", async (t) => {
  const club = await Club.open(t);
  const [ada, ben] = [await club.member("Ada"), await club.member("Ben")];
  await startGame(ada, ben, "classic");
  const mend = await breakRequests(ben, /^GET live/, "hang");
  await ben.evaluate(() => window.dispatchEvent(new Event("online")));
  await play(ada, "a1");
  await see(ben, "Reconnecting");
  await mend();
  await hear(ben, "a1, X, last move");
});

test("a picker or a slider goes back to what is so when its request fails", async (t) => {
  const club = await Club.open(t);
  await club.savePreset({ name: "Friday" });
  const [host, ada] = [await club.host(), await club.member("Ada")];
  await follow(host, "Host");
  await breakRequests(host, /^POST group/);
  await host.getByLabel("Our rules for tonight").selectOption("Friday");
  await see(host, NO_ANSWER);
  assert.equal(await host.getByLabel("Our rules for tonight").inputValue(), "");

  await passAround(ada, "classic");
  await firstPlayerWins(ada, ada);
  await visit(ada, "#/game/1");
  await see(ada, "Move 5 of 5");
  const mend = await breakRequests(ada, /^GET games/);
  await ada.getByRole("slider").fill("2");
  await see(ada, NO_ANSWER);
  assert.equal(await ada.getByRole("slider").inputValue(), "5");
  await mend();
  await press(ada, "Back a move");
  await hear(ada, "c1, empty");
});

test("resigning still works after the opponent has moved, and its question goes when the game ends", async (t) => {
  const club = await Club.open(t);
  const [ada, ben] = [await club.member("Ada"), await club.member("Ben")];
  await startGame(ada, ben, "classic");
  await press(ben, "Resign");
  await play(ada, "a1");
  await ben.locator("[data-cell=a1].last").waitFor();
  await press(ada, "Resign");
  await press(ben, "Resign");
  await see(ada, "O resigned.");
  await ada.getByRole("dialog").waitFor({ state: "hidden" });
});

test("eight windows all stay live, and none holds up a request", async (t) => {
  const club = await Club.open(t);
  const ada = await club.member("Ada");
  await passAround(ada, "classic");
  const windows = [ada];
  while (windows.length < 8) {
    windows.push(await club.tab(ada.context(), new URL(ada.url()).hash));
    await hear(windows.at(-1), "a1, empty");
  }
  await play(windows[0], "a1");
  await play(windows[7], "b2");
  for (const page of windows) await hear(page, "b2, O, last move");
  await confirm(windows[3], "Close table");
  for (const page of windows) await see(page, "Invite someone");
});

test("an old browser is told which ones work", async (t) => {
  const page = await (await Club.open(t)).device();
  await page.addInitScript(() => delete window.structuredClone);
  await page.reload();
  await see(page, "Safari or iOS 15.4, Chrome 98");
  await seeNo(page, "Come and play");
});
