// The places where a server is hosted: a home network, and behind nginx.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BINARY, findProgram, launchChromium, PUBLIC_NAME, whenReady } from "./support.js";

const MANUAL = new URL("../../docs/hosting.md", import.meta.url);
const PORT_IN_MANUAL = ":7333";

/** Runs a command to its end. If it fails, the error has what it printed. */
const run = (program, ...args) => execFileSync(program, args, { stdio: "pipe" });

export async function stop(child) {
  if (child.kill("SIGKILL")) await once(child, "exit");
}

/** Why no `HomeNetwork` can be made here, or undefined if one can. */
export function whyNoNamespaces() {
  if (process.getuid?.() !== 0) return "network namespaces need root";
  const name = `noughts-trial-${randomUUID()}`;
  const { error, status, stderr } = spawnSync("ip", ["netns", "add", name], { encoding: "utf8" });
  if (status !== 0) return `cannot make a network namespace: ${error?.message ?? stderr.trim()}`;
  run("ip", "netns", "delete", name);
  return undefined;
}

/** Two machines and a cable. Each is a network namespace, so the real machine's network is not touched. */
export class HomeNetwork {
  static SERVER_ADDRESS = "192.168.73.1";
  static CLIENT_ADDRESS = "192.168.73.2";

  #server = `noughts-server-${randomUUID()}`;
  #client = `noughts-client-${randomUUID()}`;
  #folder = mkdtempSync(join(tmpdir(), "noughts-network-"));

  constructor() {
    // A namespace outlives its maker, and a test's hooks do not run if it is interrupted.
    process.once("exit", () => this.#remove());
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(1));
    run("ip", "netns", "add", this.#server);
    run("ip", "netns", "add", this.#client);
    const otherEnd = ["peer", "name", "eth0", "netns", this.#client];
    run("ip", "-netns", this.#server, "link", "add", "eth0", "type", "veth", ...otherEnd);
    this.#plugIn(this.#server, HomeNetwork.SERVER_ADDRESS);
    this.#plugIn(this.#client, HomeNetwork.CLIENT_ADDRESS);
  }

  #plugIn(machine, address) {
    // An IPv6 address would arrive a second or two late, and Chromium drops its requests when one does.
    run("ip", "-netns", machine, "link", "set", "eth0", "addrgenmode", "none");
    run("ip", "-netns", machine, "address", "add", `${address}/24`, "dev", "eth0");
    run("ip", "-netns", machine, "link", "set", "eth0", "up");
    run("ip", "-netns", machine, "link", "set", "lo", "up");
  }

  #remove() {
    for (const machine of [this.#server, this.#client]) spawnSync("ip", ["netns", "delete", machine]);
    rmSync(this.#folder, { recursive: true });
  }

  /** Runs `noughts serve` on one machine, with the same group each time. */
  async serve(test, ...flags) {
    const env = { ...process.env, NOUGHTS_HOME: this.#folder };
    const server = spawn("ip", ["netns", "exec", this.#server, BINARY, "serve", ...flags], { env });
    test.after(() => stop(server));
    const printed = await whenReady(server, /Ctrl-C stops the server/);
    return { printed, stop: () => stop(server) };
  }

  /** Runs Chromium on the other machine. Playwright talks to it over a pipe, which needs no network. */
  async launchChromium(test) {
    const wrapper = join(this.#folder, "chromium");
    const command = `ip netns exec ${this.#client} "${findProgram("chromium", "CHROMIUM")}" "$@"`;
    writeFileSync(wrapper, `#!/bin/sh\nexec ${command}\n`, { mode: 0o755 });
    const browser = await launchChromium(wrapper);
    test.after(() => browser.close());
    return browser;
  }
}

/** Ports on loopback that nothing is using, all different. */
export async function freePorts(count) {
  const listeners = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(listeners.map((listener) => once(listener, "listening")));
  const ports = listeners.map((listener) => listener.address().port);
  await Promise.all(listeners.map((listener) => once(listener.close(), "close")));
  return ports;
}

/** The manual's nginx example, word for word but for the server's port. */
function exampleFromManual(serverPort) {
  const example = /^```nginx\n(.*?)^```/ms.exec(readFileSync(MANUAL, "utf8"))?.[1];
  assert.ok(example?.includes(PORT_IN_MANUAL), `the manual has no nginx example with ${PORT_IN_MANUAL}`);
  return example.replaceAll(PORT_IN_MANUAL, `:${serverPort}`);
}

/** The least that nginx needs around the example, to run as one process that writes only in its folder. */
function nginxConfig(proxyPort, serverPort) {
  return `
    daemon off;
    master_process off;
    pid nginx.pid;
    error_log stderr notice;
    events {}
    http {
      access_log off;
      client_body_temp_path body;
      proxy_temp_path proxy;
      fastcgi_temp_path fastcgi;
      scgi_temp_path scgi;
      uwsgi_temp_path uwsgi;
      server {
        listen 127.0.0.1:${proxyPort} ssl;
        server_name ${PUBLIC_NAME};
        ssl_certificate certificate.pem;
        ssl_certificate_key key.pem;
        ${exampleFromManual(serverPort)}
      }
    }`;
}

function makeCertificate(folder) {
  const files = ["-out", join(folder, "certificate.pem"), "-keyout", join(folder, "key.pem")];
  run("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", `/CN=${PUBLIC_NAME}`, ...files);
}

/** Runs nginx until the test ends. It takes HTTPS at `proxyPort`, and passes it on to `serverPort`. */
export async function startNginx(test, proxyPort, serverPort) {
  const program = findProgram("nginx", "NGINX");
  const folder = mkdtempSync(join(tmpdir(), "noughts-nginx-"));
  test.after(() => rmSync(folder, { recursive: true }));
  makeCertificate(folder);
  writeFileSync(join(folder, "nginx.conf"), nginxConfig(proxyPort, serverPort));
  const nginx = spawn(program, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]);
  test.after(() => stop(nginx));
  // It logs its version once it is listening.
  await whenReady(nginx, /\[notice\].* nginx\/\d/);
}
