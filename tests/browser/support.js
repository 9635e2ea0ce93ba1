// Runs the real server and real browsers, and acts as people do.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const BINARY =
  process.env.NOUGHTS ?? fileURLToPath(new URL("../../target/debug/noughts", import.meta.url));
/** Browsers trust loopback as they do HTTPS. Under this name, they treat the server as phones do. */
export const LAN_NAME = "noughts.lan";
/** The name of a server behind a proxy. It too leads to loopback. */
export const PUBLIC_NAME = "games.example.org";
export const PATIENCE_MS = 20_000;
const PAGE_FOLDER = fileURLToPath(new URL("../../crates/server/web", import.meta.url));

export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
export const PHONE = phone(375, 553);
export const SMALL_PHONE = phone(320, 568);

/** The path of a program, unless the environment has a `variable` that gives another. */
export function findProgram(name, variable) {
  // Debian keeps nginx in a folder that only root has on PATH.
  const folders = [...process.env.PATH.split(delimiter), "/usr/sbin"];
  const path = process.env[variable] ?? folders.map((folder) => join(folder, name)).find(existsSync);
  assert.ok(path, `install ${name}, or set ${variable} to its path`);
  return path;
}

export function launchChromium(executablePath = findProgram("chromium", "CHROMIUM")) {
  const names = `MAP ${LAN_NAME} 127.0.0.1, MAP ${PUBLIC_NAME} 127.0.0.1`;
  const args = ["--disable-gpu", "--no-proxy-server", `--host-resolver-rules=${names}`];
  return chromium.launch({ executablePath, args });
}

/** Resolves with all that a server has printed, once that matches `ready`. */
export function whenReady(server, ready) {
  return new Promise((resolve, reject) => {
    let printed = "";
    const read = (text) => ready.test((printed += text)) && resolve(printed);
    server.stdout.on("data", read);
    server.stderr.on("data", read);
    server.on("error", reject).on("exit", () => reject(new Error(`the server stopped: ${printed}`)));
  });
}

let browser;
before(async () => {
  browser = await launchChromium();
});
after(() => browser.close());

/** A server with an empty group. The test fails if any of its pages logs an error or calls another site. */
export class Club {
  #home = mkdtempSync(join(tmpdir(), "noughts-browser-"));
  #contexts = [];
  #errors = [];
  #server;
  #publicUrl;

  /** With a `publicUrl`, devices go there, and a proxy must pass them on to `port`. */
  static async open(test, { port = 0, publicUrl } = {}) {
    const club = new Club();
    club.#publicUrl = publicUrl;
    test.after(() => club.#close());
    const printed = await club.start(`127.0.0.1:${port}`, /#host=([\w-]+)\s/);
    club.url = /http:\/\/[\d.:]+/.exec(printed)[0];
    club.hostSecret = /#host=([\w-]+)/.exec(printed)[1];
    club.invitation = (await club.ask("GET", "group")).join;
    return club;
  }

  start(address = new URL(this.url).host, ready = /http:\/\//) {
    const env = { ...process.env, NOUGHTS_HOME: this.#home };
    const flags = this.#publicUrl ? ["--url", this.#publicUrl] : [];
    this.#server = spawn(BINARY, ["serve", "--listen", address, ...flags], { env });
    return whenReady(this.#server, ready);
  }

  async kill() {
    if (this.#server.kill("SIGKILL")) await once(this.#server, "exit");
  }

  async #close() {
    await Promise.all(this.#contexts.map((context) => context.close()));
    await this.kill();
    rmSync(this.#home, { recursive: true });
    assert.deepEqual(this.#errors, []);
  }

  /** Calls a route, by default as the host. */
  async ask(method, path, body, secret = this.hostSecret) {
    const headers = { Authorization: `Bearer ${secret}`, "Content-Type": "application/json" };
    const response = await fetch(`${this.url}/api/${path}`, { method, headers, body: JSON.stringify(body) });
    const reply = await response.json();
    assert.ok(response.ok, reply.error);
    return reply;
  }

  /** A new device, with `hash` open. */
  async device(hash = "", options = {}) {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    this.#contexts.push(context);
    context.setDefaultTimeout(PATIENCE_MS);
    await context.addInitScript(countClicks);
    await context.addInitScript(makeClockSkippable);
    // To try a change to the page without building the server again.
    if (process.env.PAGE_FROM_DISK) await context.route(/^[^?]*\.(js|css)$/, serveFromDisk);
    return this.tab(context, hash);
  }

  /** Another tab on a device. */
  async tab(context, hash = "") {
    const origin = this.#publicUrl ?? this.url.replace("127.0.0.1", LAN_NAME);
    const page = await context.newPage();
    page.on("pageerror", (error) => this.#errors.push(error.stack));
    page.on("console", (message) => {
      // Chromium also logs each refusal and lost connection, which tests cause on purpose.
      const isRefusal = /^Failed to load resource: (net::|.* status of (?!404))/.test(message.text());
      const isRoute = message.location().url.includes("/api/");
      if (message.type() === "error" && !isRefusal && !isRoute) this.#errors.push(message.text());
    });
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== origin) this.#errors.push(`requested ${request.url()}`);
    });
    await page.goto(`${origin}/${hash}`);
    assert.equal(await page.evaluate(() => isSecureContext), origin.startsWith("https:"));
    return page;
  }

  /** The table that a page is at, as the server has it. */
  tableOf(page) {
    return this.ask("GET", `tables/${/table\/(\d+)/.exec(page.url())[1]}`);
  }

  savePreset(ruleset) {
    return this.ask("POST", "presets", { ruleset });
  }

  async host(options) {
    const page = await this.device(`#host=${this.hostSecret}`, options);
    await see(page, "You are the host");
    return page;
  }

  async member(name, options) {
    const page = await this.device(new URL(this.invitation.link).hash, options);
    await page.getByLabel("Your name").fill(name);
    await press(page, "Join");
    await page.getByRole("heading", { name: "Tables" }).waitFor();
    return page;
  }
}

function serveFromDisk(route) {
  return route.fulfill({ path: join(PAGE_FOLDER, new URL(route.request().url()).pathname) });
}

/** Runs in the page. A click that the page ignores as stray never reaches the window. */
export function countClicks() {
  window.clicksHeeded = 0;
  window.addEventListener("click", () => window.clicksHeeded++);
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** How long a person takes to see what has changed, after which the page heeds any tap. */
const SETTLING_MS = 550;

/** Really waits, for the tests of what happens at a person's pace. */
export const settle = () => pause(SETTLING_MS);

/** Runs in the page. It lets a test put forward the clock by which taps are judged. Timers are not affected. */
export function makeClockSkippable() {
  window.skippedMs = 0;
  const realNow = performance.now.bind(performance);
  performance.now = () => realNow() + window.skippedMs;
  const realStamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() {
      return realStamp.call(this) + window.skippedMs;
    },
  });
}

/** Runs in the page. The clock skips as the next tap lands, since its target may have yet to appear. */
function prepareForTap(ms) {
  const skip = () => (window.skippedMs += ms);
  const first = { capture: true, once: true };
  window.addEventListener("pointerdown", skip, first);
  // A page that is still growing can move a control from under the finger, and the click then hits nothing.
  const isOnControl = ({ target }) => target.closest("a, button, summary") !== null;
  const tap = (window.lastTap = { wasAimed: false, hasMissed: false });
  window.addEventListener("pointerdown", (event) => (tap.wasAimed = isOnControl(event)), first);
  window.addEventListener("click", (event) => (tap.hasMissed = tap.wasAimed && !isOnControl(event)), first);
  return { isTouch: navigator.maxTouchPoints > 0, heededBefore: window.clicksHeeded };
}

/**
 * Taps or clicks. The page would ignore anyone as quick as a test, so it is made to think that a moment has
 * passed. If the target changes under the finger, the tap is still ignored or misses, and is tried again.
 */
export async function tap(locator) {
  const page = locator.page();
  for (let tries = 0; tries < 5; tries++) {
    const { isTouch, heededBefore } = await page.evaluate(prepareForTap, SETTLING_MS);
    await (isTouch ? locator.tap() : locator.click());
    const [heeded, hasMissed] = await page.evaluate(() => [window.clicksHeeded, window.lastTap?.hasMissed]);
    if (heeded !== heededBefore && !hasMissed) return;
  }
  assert.fail(`the page keeps ignoring ${locator}`);
}

export const button = (page, name) => page.getByRole("button", { name, exact: true }).last();
export const press = (page, name) => tap(button(page, name));
export const follow = (page, name) => tap(page.getByRole("link", { name }).first());
export const tick = (page, name) => tap(page.getByRole("checkbox", { name, exact: true }));
export const unfold = (page, name) => tap(page.locator("summary", { hasText: name }));
export const see = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();
export const seeNo = (page, text) =>
  page.getByText(text).filter({ visible: true }).first().waitFor({ state: "hidden" });
export const visit = (page, hash) => page.goto(new URL(hash, page.url()).href);
export const cell = (page, name) => page.locator(`.table [data-cell="${name}"]`);

/** Uncovers the board of a game with secrets, on a device that is shared. */
export async function uncover(page, name) {
  await press(page, `I am ${name}: show my board`);
  await page.locator(".table .cell").first().waitFor();
}

/** With SCREENSHOTS set to a folder, saves a picture of the page there. */
export async function screenshot(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

/** Presses a button that asks first, and says yes. */
export async function confirm(page, name, answer = name) {
  await press(page, name);
  await tap(page.getByRole("dialog").getByRole("button", { name: answer, exact: true }));
}

/** Waits for a cell that a screen reader calls `label`. */
export const hear = (page, label) =>
  page.getByRole("gridcell", { name: label, exact: true }).first().waitFor();

/** Waits until the move can be made on this page, makes it, and waits until it shows. */
export async function play(page, ...names) {
  for (const name of names) {
    await tap(cell(page, name).and(page.locator(".open")));
    await cell(page, name).and(page.locator(".last")).waitFor();
  }
}

export async function firstPlayerWins(first, second) {
  for (const [index, move] of ["a1", "a2", "b1", "b2", "c1"].entries())
    await play(index % 2 ? second : first, move);
}

export async function openTable(page, rules, opponent) {
  await visit(page, `#/rules/${rules}`);
  await see(page, "In easy words");
  await press(page, "Play");
  await page.getByLabel("Second player").selectOption({ label: opponent });
  await press(page, "Open the table");
  await see(page, "Everyone has to agree");
}

/** Starts a game for a member and a guest on one device. */
export async function passAround(page, rules) {
  await openTable(page, rules, "A guest on this device");
  await press(page, "We agree to these rules");
  await page.locator(".table .cell").first().waitFor();
}

/** Starts a game between two devices. */
export async function startGame(first, second, rules) {
  await openTable(first, rules, "Anyone who joins");
  await second.goto(first.url());
  await press(second, "Sit here");
  for (const page of [first, second]) await press(page, "I agree to these rules");
  for (const page of [first, second]) await page.locator(".table .cell").first().waitFor();
}

/**
 * Breaks the page's requests whose method and path match, such as /^POST tables/, until the function that
 * this returns is called. They can "fail" on the way there, "hang", or "lose" the reply once they are done.
 */
export async function breakRequests(page, pattern, how = "fail") {
  const handle = async (route) => {
    const request = route.request();
    const url = new URL(request.url());
    if (!pattern.test(`${request.method()} ${url.pathname.replace("/api/", "")}`)) return route.fallback();
    if (how === "lose") {
      const headers = { ...request.headers() };
      delete headers.origin;
      url.hostname = "127.0.0.1";
      await fetch(url, { method: request.method(), headers, body: request.postData() });
    }
    return how === "hang" ? undefined : route.abort();
  };
  await page.route("**/api/**", handle);
  return () => page.unroute("**/api/**", handle);
}
