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

const BINARY = process.env.NOUGHTS ?? fileURLToPath(new URL("../../target/debug/noughts", import.meta.url));
/** Browsers trust loopback as they do HTTPS. Under this name, they treat the server as phones do. */
const LAN_NAME = "noughts.lan";
const PATIENCE_MS = 20_000;
export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

let browser;
before(async () => {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "install Chromium, or set CHROMIUM to its path");
  browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--no-proxy-server", `--host-resolver-rules=MAP ${LAN_NAME} 127.0.0.1`],
  });
});
after(() => browser.close());

/** A server with an empty group. The test fails if any of its pages logs an error or calls another site. */
export class Club {
  #home = mkdtempSync(join(tmpdir(), "noughts-browser-"));
  #contexts = [];
  #errors = [];
  #server;

  static async open(test) {
    const club = new Club();
    test.after(() => club.#close());
    const printed = await club.start("127.0.0.1:0", /#host=([\w-]+)\s/);
    club.url = /http:\/\/[\d.:]+/.exec(printed)[0];
    club.hostSecret = /#host=([\w-]+)/.exec(printed)[1];
    club.invitation = (await club.ask("GET", "group")).join;
    return club;
  }

  start(address = new URL(this.url).host, ready = /http:\/\//) {
    const env = { ...process.env, NOUGHTS_HOME: this.#home };
    this.#server = spawn(BINARY, ["serve", "--listen", address], { env });
    return new Promise((resolve, reject) => {
      let printed = "";
      const read = (text) => ready.test((printed += text)) && resolve(printed);
      this.#server.stdout.on("data", read);
      this.#server.stderr.on("data", read);
      this.#server.on("error", reject).on("exit", () => reject(new Error(`the server stopped: ${printed}`)));
    });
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

  /** Calls a route as the host. */
  async ask(method, path, body) {
    const headers = { Authorization: `Bearer ${this.hostSecret}`, "Content-Type": "application/json" };
    const response = await fetch(`${this.url}/api/${path}`, { method, headers, body: JSON.stringify(body) });
    const reply = await response.json();
    assert.ok(response.ok, reply.error);
    return reply;
  }

  /** A new device, with `hash` open. */
  async device(hash = "", options = {}) {
    const origin = this.url.replace("127.0.0.1", LAN_NAME);
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    this.#contexts.push(context);
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    page.on("pageerror", (error) => this.#errors.push(error.stack));
    page.on("console", (message) => {
      // Chromium also logs each refusal and lost connection, which tests cause on purpose.
      const refusal = message.location().url.includes("/api/") && /^Failed to load/.test(message.text());
      if (message.type() === "error" && !refusal) this.#errors.push(message.text());
    });
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== origin) this.#errors.push(`requested ${request.url()}`);
    });
    await page.goto(`${origin}/${hash}`);
    assert.equal(await page.evaluate(() => isSecureContext), false);
    return page;
  }

  async host() {
    const page = await this.device(`#host=${this.hostSecret}`);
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

export const press = (page, name) => page.getByRole("button", { name, exact: true }).last().click();
export const follow = (page, name) => page.getByRole("link", { name }).first().click();
export const see = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();
export const visit = (page, hash) => page.goto(new URL(hash, page.url()).href);
export const cell = (page, name) => page.locator(`.table [data-cell="${name}"]`);

/** Presses a button that asks first, and says yes. */
export async function confirm(page, name) {
  await press(page, name);
  await page.getByRole("dialog").getByRole("button", { name }).click();
}

/** Waits for a cell that a screen reader calls `label`. */
export const hear = (page, label) => page.getByRole("gridcell", { name: label, exact: true }).waitFor();

/** Waits until the move can be made on this page, makes it, and waits until it shows. */
export async function play(page, ...names) {
  for (const name of names) {
    await cell(page, name).and(page.locator(".open")).click();
    await cell(page, name).and(page.locator(".last")).waitFor();
  }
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
  await page.locator("[data-phase=playing]").waitFor();
}

/** Starts a game between two devices. */
export async function startGame(first, second, rules) {
  await openTable(first, rules, "Anyone who joins");
  await second.goto(first.url());
  await press(second, "Sit here");
  for (const page of [first, second]) await press(page, "I agree to these rules");
  await first.locator("[data-phase=playing]").waitFor();
}
