import assert from "node:assert/strict";
import { test } from "node:test";
import {
  cell,
  Club,
  confirm,
  follow,
  openTable,
  passAround,
  phone,
  PHONE,
  play,
  press,
  see,
  SMALL_PHONE,
  startGame,
  tap,
  uncover,
  visit,
} from "./support.js";

const SCREENS = [
  [320, 568],
  [568, 320],
  [375, 553],
  [667, 331],
  [1280, 720],
];
const PARTS = ".player, .prompt, .grids, .table-controls, .actions > *, .board-tools > *, .choice, .roll";

/** The parts that are cut off by the edge of the screen, or of their own box, and whether the page scrolls. */
function findOverflow(selector) {
  const board = document.querySelector(".board").getBoundingClientRect();
  const isOutside = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const room = element.matches(".grids") ? board : new DOMRect(0, 0, innerWidth, innerHeight);
    return left < room.left - 1 || top < room.top - 1 || right > room.right + 1 || bottom > room.bottom + 1;
  };
  const found = [...document.querySelectorAll(selector)]
    .filter(isOutside)
    .map((element) => element.className);
  const { scrollHeight, scrollWidth } = document.documentElement;
  return scrollHeight > innerHeight || scrollWidth > innerWidth ? [...found, "the page"] : found;
}

const cellWidth = () => document.querySelector(".cell").getBoundingClientRect().width;

const isInSight = async (locator) => {
  const { y, height } = await locator.boundingBox();
  return y >= 0 && y + height <= locator.page().viewportSize().height;
};

test("every game is one screen, on a small phone either way up and on a desktop", async (t) => {
  const club = await Club.open(t);
  await club.savePreset({ name: "huge", board: { size: [100, 100] } });
  await club.savePreset({ name: "deep", board: { size: [6, 6, 6, 6] } });
  await club.savePreset({
    name: "four",
    board: { size: [7, 7] },
    players: { count: 4 },
    table: { game_seconds: 600 },
  });
  const ada = await club.member("Christopher", SMALL_PHONE);
  const [me] = await ada.evaluate(() => JSON.parse(localStorage.getItem("noughts.accounts")));
  const { variants } = await club.ask("GET", "variants");
  assert.ok(variants.length > 30);
  const seen = new Set();
  let lastShown;
  for (const { name } of variants) {
    const { seats, revision } = await club.ask("GET", `rules/${name}`);
    const players = [{ person: me.id }, ...Array(seats - 1).fill({ guest: "Grandma" })];
    const { id, rules } = await club.ask("POST", "tables", { rules: name, players }, me.secret);
    const table = await club.ask("POST", `tables/${id}`, { action: "accept", revision }, me.secret);
    // Many games start on the very same screen, apart from its title.
    const gestures = table.offers.map((offer) => offer.gestures);
    const screen = JSON.stringify([
      table.picture,
      table.sides,
      gestures,
      table.clock,
      rules.hints,
      rules.takebacks,
      rules.has_chance,
      rules.has_secrets,
    ]);
    if (seen.has(screen)) {
      await club.ask("DELETE", `tables/${id}`);
      continue;
    }
    seen.add(screen);
    await visit(ada, `#/table/${id}`);
    await ada.getByRole("heading", { name: rules.name, exact: true }).waitFor();
    if (table.has_secrets) await uncover(ada, table.players[table.viewer].name);
    // A table is closed only once the page has left it, which spares drawing the lobby between games.
    if (lastShown) await club.ask("DELETE", `tables/${lastShown}`);
    lastShown = id;
    for (const [width, height] of SCREENS) {
      await ada.setViewportSize({ width, height });
      await ada.evaluate(
        () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
      );
      const where = `${name} at ${width}×${height}`;
      assert.deepEqual(await ada.evaluate(findOverflow, PARTS), [], where);
      assert.ok((await ada.evaluate(cellWidth)) >= 12, where);
    }
  }
});

test("nothing that happens in a game moves the board, and its names and result can be read", async (t) => {
  const club = await Club.open(t);
  await club.savePreset({ name: "final", series: { first_to: 1 }, table: { game_seconds: 600 } });
  const [ada, ben] = [
    await club.member("Christopher", SMALL_PHONE),
    await club.member("Ben", phone(568, 320)),
  ];
  await startGame(ada, ben, "final");
  const places = () => Promise.all([ada, ben].map((page) => page.locator(".grids").boundingBox()));
  const before = await places();
  const events = [
    () => play(ada, "a1"),
    () => tap(cell(ben, "a1")).then(() => see(ben, "already has an X")),
    () => press(ada, "Take back").then(() => see(ben, "would like")),
    () => press(ben, "No").then(() => see(ada, "does not want")),
    () => press(ben, "Hint").then(() => see(ben, /^Try /)),
    () => confirm(ben, "Resign").then(() => see(ada, "Christopher wins the series.")),
  ];
  for (const event of events) {
    await event();
    assert.deepEqual(await places(), before);
  }
  for (const page of [ada, ben]) {
    assert.ok(await isInSight(page.getByText("Christopher wins the series.")));
    const isCut = (name) => name.scrollWidth > name.clientWidth;
    assert.equal(await page.locator(".player strong").first().evaluate(isCut), false);
  }
});

test("a winning line is drawn through the middle of its squares", async (t) => {
  const ada = await (await Club.open(t)).member("Ada");
  await passAround(ada, "cube");
  await play(ada, "1:a1", "1:c1", "2:b2", "1:c2", "3:c3");
  const line = await ada.locator(".stroke").evaluate((path) => {
    const ends = [0, path.getTotalLength()].map((length) =>
      path.getPointAtLength(length).matrixTransform(path.getScreenCTM()),
    );
    return ends
      .map(({ x, y }) => document.elementFromPoint(x, y).getBoundingClientRect())
      .map((box, end) =>
        Math.hypot(box.x + box.width / 2 - ends[end].x, box.y + box.height / 2 - ends[end].y),
      );
  });
  assert.ok(
    line.every((miss) => miss < 2),
    String(line),
  );
  assert.equal(await ada.locator(".in-line").count(), 3);
});

test("an open table is above the fold, and is mentioned to someone who would open another", async (t) => {
  const club = await Club.open(t);
  const [ada, ben] = [await club.member("Ada"), await club.member("Ben", SMALL_PHONE)];
  await openTable(ada, "classic", "Anyone who joins");
  assert.ok(await isInSight(ben.getByRole("link", { name: "Join in" })));
  await press(ben, "Play");
  await see(ben, "A table is already waiting");
});

test("the host can tell an abandoned table from a live one", async (t) => {
  const club = await Club.open(t);
  const [host, ada] = [await club.host(), await club.member("Ada")];
  await passAround(ada, "classic");
  await follow(host, "Host");
  await see(host, "playing, active just now");
  await host.route("**/api/group", async (route) => {
    const group = await club.ask("GET", "group");
    group.tables[0].idle_seconds += 25 * 60;
    await route.fulfill({ json: group });
  });
  await host.reload();
  await see(host, "playing, nothing for 25 minutes");
});

test("games are found by their other names", async (t) => {
  const ada = await (await Club.open(t)).member("Ada", PHONE);
  await follow(ada, "Rules");
  await see(ada, "More games");
  const wanted = {
    "tic tac toe": "Classic",
    noughts: "Classic",
    "connect 4": "Connect four",
    MISERE: "Misère",
  };
  for (const [search, title] of Object.entries(wanted)) {
    await ada.getByRole("searchbox").fill(search);
    assert.equal(await ada.locator(".tile strong").first().textContent(), title);
  }
  await ada.reload();
  assert.equal(await ada.getByRole("searchbox").inputValue(), "MISERE");
});

test("the browser's own Print has the whole sheet, and nothing else", async (t) => {
  const ada = await (await Club.open(t)).member("Ada", PHONE);
  await visit(ada, "#/sheet/games/qubic");
  await see(ada, "To read aloud");
  await ada.emulateMedia({ media: "print" });
  assert.equal(await ada.getByRole("navigation").isVisible(), false);
  const pages = (await ada.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g);
  assert.ok(pages.length >= 2, `${pages.length} page`);
  const [sheet, last] = [
    await ada.locator(".sheet").boundingBox(),
    await ada.locator(".sheet svg").last().boundingBox(),
  ];
  assert.ok(last.y + last.height <= sheet.y + sheet.height + 1);
});
