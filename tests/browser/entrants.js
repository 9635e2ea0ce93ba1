// What the tests of events do again and again.

import { confirm, firstPlayerWins, PATIENCE_MS, pause, press, see, visit } from "./support.js";

/** Makes an event through its route, and gives the means to act on it as the host. */
export async function makeEvent(club, plan) {
  const { id } = await club.ask("POST", "tournaments", { name: "Cup", rules: ["games/classic"], ...plan });
  return {
    id,
    hash: `#/event/${id}`,
    read: () => club.ask("GET", `tournaments/${id}?all=true`),
    act: (action, details) => club.ask("POST", `tournaments/${id}`, { action, ...details }),
  };
}

/** Members on devices of their own who have entered an event, by name. */
export async function entrants(club, event, names, options) {
  const pages = {};
  for (const name of names) {
    pages[name] = await club.member(name, options);
    await visit(pages[name], event.hash);
    await enter(pages[name]);
  }
  return pages;
}

export async function enter(page, label = "Enter") {
  await press(page, label);
  await see(page.getByRole("dialog"), "How to play");
  await press(page, "Agree and enter");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
}

/** Waits until a page has gone to a pairing's table by itself. */
export const arrivesAt = (page, { table }) => page.waitForURL(new RegExp(`#/table/${table}$`));

/** Plays the game that is due in a pairing, once both devices have come to it. */
export async function playPairing(pages, pairing, game = firstPlayerWins) {
  const { players, starts } = pairing;
  const [first, second] = [pages[players[starts]], pages[players[1 - starts]]];
  for (const page of [first, second]) await arrivesAt(page, pairing);
  await game(first, second);
}

export async function drawnGame(first, second) {
  await confirm(first, "Offer draw", "Offer a draw");
  await press(second, "Yes");
  await first.getByRole("link", { name: "Back to the event" }).waitFor();
}

/** Reads an event until `isReady`, since a result is stored a moment after its game ends. */
export async function eventWhen(event, isReady) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await pause(50)) {
    const tournament = await event.read();
    if (isReady(tournament)) return tournament;
  }
  throw new Error(`the event never came to ${isReady}`);
}
