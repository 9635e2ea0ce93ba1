// A group in which every page has something on it, for the tests that go through them all.

import { makeEvent } from "./entrants.js";
import { Club, press, see, visit } from "./support.js";

/** The host plays too, as Christopher, so that one device can show everything. */
export async function busyClub(test, options) {
  const club = await Club.open(test);
  await club.savePreset({ name: "Friday", extends: "classic", line: { diagonals: false } });
  const table = { game_seconds: 3000 };
  await club.savePreset({ name: "Friday", extends: "Friday", summary: "Slow and square.", table });
  await club.ask("POST", "group", { tonight: "Friday" });
  const page = await club.host(options);
  await press(page, "Add yourself as a player");
  await page.getByLabel("Name").fill("Christopher");
  await press(page, "Add");
  await page.getByRole("link", { name: "Christopher" }).waitFor();
  const [me] = await page.evaluate(() => JSON.parse(localStorage.getItem("noughts.accounts")));
  const joined = await club.ask("POST", "join", { code: club.invitation.code, name: "Benedicta" });
  const ben = { id: joined.person.id, secret: joined.secret };

  const openTable = async (rules, { moves = [], isAgreed = true, then } = {}) => {
    let table = await club.ask("POST", "tables", { rules, players: [{ person: me.id }, { person: ben.id }] });
    const act = async (who, action) => {
      table = await club.ask("POST", `tables/${table.id}`, { ...action, step: table.step }, who.secret);
    };
    for (const who of isAgreed ? [me, ben] : [])
      await act(who, { action: "accept", revision: table.rules.revision });
    for (const move of moves) await act([me, ben][table.turn], { action: "move", move });
    if (then) await act(ben, then);
    return `#/table/${table.id}`;
  };
  const ruleset = { name: "Friday", extends: "Friday", board: { size: [4, 4] } };
  const { proposed } = await club.ask("POST", "presets", { ruleset }, ben.secret);
  const drawOffer = { action: "propose", kind: "draw" };
  const names = ["Cleo", "Dev", "Eve"];
  const planned = await makeEvent(club, { name: "Next week", format: "swiss", names });
  const running = await makeEvent(club, {
    format: "knockout",
    paper: true,
    people: [me.id],
    names: ["Finn", "Gus"],
  });
  await running.act("start");
  const scenes = [
    { name: "lobby", hash: "#/", shows: "Slow and square." },
    { name: "library", hash: "#/library", shows: "More games" },
    { name: "rules", hash: "#/rules/Friday", shows: "In easy words" },
    { name: "history", hash: "#/history/Friday", shows: "Revision 1" },
    { name: "sheet", hash: "#/sheet/Friday", shows: "To read aloud" },
    { name: "proposal", hash: `#/proposal/${proposed}`, shows: "This takes the place" },
    { name: "editor", hash: "#/edit/Friday", shows: "Line length" },
    { name: "agreeing", hash: await openTable("Friday", { isAgreed: false }), shows: "What is different" },
    { name: "playing", hash: await openTable("Friday", { moves: ["a1", "b2"] }), shows: "to move" },
    { name: "choices", hash: await openTable("gobblers", { moves: ["a1=S", "b2=M"] }), shows: "to move" },
    { name: "zoom", hash: await openTable("five-in-a-row", { moves: ["0,0", "1,1"] }), shows: "to move" },
    {
      name: "offer",
      hash: await openTable("classic", { moves: ["a1"], then: drawOffer }),
      shows: "call it a draw",
    },
    {
      name: "over",
      hash: await openTable("classic", { moves: ["a1", "a2", "b1", "b2", "c1"] }),
      shows: "wins",
    },
    { name: "standings", hash: "#/standings", shows: "Head to head" },
    { name: "ratings", hash: "#/ratings", shows: "Over time" },
    { name: "replay", hash: "#/game/1?at=3", shows: "Move 3 of 5" },
    { name: "study", hash: "#/study", shows: "Paste a game" },
    { name: "analysis", hash: "#/analysis?game=1&moves=a1+a2+b1+b2+c1&at=2", shows: "Try b2" },
    { name: "setup", hash: "#/setup/games/classic?moves=a1+b2", shows: "Tap to put down X" },
    { name: "puzzles", hash: "#/puzzles", shows: "How hard" },
    { name: "solve", hash: "#/solve/games/classic?seed=1", shows: "to play, and win" },
    { name: "worksheet", hash: "#/worksheet/games/classic?seed=1", shows: "to play, and win" },
    { name: "daily", hash: "#/daily", shows: "to play, and win" },
    { name: "events", hash: "#/events", shows: "Next week" },
    { name: "new-event", hash: "#/new-event", shows: "Players can ask" },
    { name: "event-planned", hash: planned.hash, shows: "Seed at random" },
    { name: "event", hash: running.hash, shows: "Bracket" },
    { name: "event-print", hash: `#/event-print/${running.id}`, shows: "Finn" },
    { name: "host", hash: "#/host", shows: "This group" },
    { name: "player", hash: "#/player", shows: "On this device" },
  ];
  return { club, page, scenes };
}

/** Opens a scene afresh. */
export async function showScene(page, { hash, shows }) {
  await visit(page, "#/nowhere");
  await see(page, "Invite someone");
  await visit(page, hash);
  await see(page.getByRole("main"), shows);
}
