// Starts the real binary and a browser for a file of tests.
// WINNING_MOVES_BINARY names the binary (the debug build by default), and CHROMIUM or FIREFOX the browser.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";
import { startGateway } from "./gateway.js";

const binary =
  process.env.WINNING_MOVES_BINARY ?? fileURLToPath(new URL("../../target/debug/winning-moves", import.meta.url));

let service;
let browser;

export async function startService(flags = [], port = "0") {
  const args = ["--port", port, "--search-workers", "1", ...flags];
  const child = spawn(binary, args, { env: {}, stdio: ["ignore", "pipe", "inherit"] });
  const url = await new Promise((resolve, reject) => {
    child.on("error", reject).on("exit", (code) => reject(new Error(`the service exited with ${code}`)));
    child.stdout.on("data", (chunk) => {
      const address = /127\.0\.0\.1:\d+/.exec(chunk);
      if (address) resolve(`http://${address[0]}`);
    });
  });
  const exited = once(child, "exit");
  return { url, stop: () => (child.kill(), exited) };
}

function launch() {
  if (process.env.FIREFOX) {
    // A stock Firefox cannot be told a page's colour scheme, so it is dark throughout. Playwright 1.65 and 1.66 try
    // to tell it all the same, and fail.
    const firefoxUserPrefs = { "layout.css.prefers-color-scheme.content-override": 0 };
    return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX, firefoxUserPrefs });
  }
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}

before(async () => {
  service = await startService();
  browser = await launch();
});

after(async () => {
  await browser?.close();
  await service?.stop();
});

/**
 * A test on a fresh page at `path`, behind a gateway of its own. It fails on a request to any other host, and on any
 * console error but a browser's note of a failed request.
 */
export function pageTest(name, path, body, options = {}) {
  test(name, { timeout: 180_000 }, async (context) => {
    const gateway = await startGateway(service.url);
    context.after(gateway.close);
    const page = await browser.newPage({ reducedMotion: "reduce", ...options });
    context.after(() => page.close());
    const faults = [];
    page.on("console", (message) => {
      if (message.type() === "error" && !message.text().startsWith("Failed to load")) faults.push(message.text());
    });
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on(
      "request",
      (request) => /^(data:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()),
    );
    await page.goto(gateway.url + path);
    await body(page, gateway, context);
    assert.deepEqual(faults, []);
  });
}
