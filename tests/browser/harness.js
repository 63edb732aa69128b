// Starts the real binary and Chromium for a file of tests.
// WINNING_MOVES_BINARY names the binary (the debug build by default), CHROMIUM the browser.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const binary =
  process.env.WINNING_MOVES_BINARY ?? fileURLToPath(new URL("../../target/debug/winning-moves", import.meta.url));

let service;
let origin;
let browser;

function listening(child) {
  return new Promise((resolve, reject) => {
    child.on("error", reject).on("exit", (code) => reject(new Error(`the service exited with ${code}`)));
    child.stdout.on("data", (chunk) => {
      const address = /127\.0\.0\.1:\d+/.exec(chunk);
      if (address) resolve(`http://${address[0]}`);
    });
  });
}

before(async () => {
  service = spawn(binary, ["--port", "0", "--search-workers", "2"], { env: {}, stdio: ["ignore", "pipe", "inherit"] });
  origin = await listening(service);
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath });
});

after(async () => {
  service?.kill();
  await browser?.close();
});

/**
 * A test on a fresh page at `path`. It fails on any outside request or console error, bar the line that Chromium
 * logs for each of the `refusals` that the test provokes.
 */
export function pageTest(name, path, body, { refusals = 0, ...options } = {}) {
  test(name, async () => {
    const page = await browser.newPage({ reducedMotion: "reduce", ...options });
    const errors = [];
    const outside = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("request", (request) => {
      if (!request.url().startsWith(`${origin}/`) && !request.url().startsWith("data:")) outside.push(request.url());
    });
    try {
      await page.goto(origin + path);
      await body(page);
      const unexpected = errors.filter((error) => !error.includes("status of 422"));
      assert.deepEqual(unexpected, []);
      assert.ok(errors.length <= refusals, `${errors.length} requests were refused`);
      assert.deepEqual(outside, []);
    } finally {
      await page.close();
    }
  });
}

/** Waits until the page is at rest with a headline that matches, and returns the headline. */
export async function headline(page, pattern) {
  const settled = page.locator('#status[aria-busy="false"] h2', { hasText: pattern });
  return settled.textContent();
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: typeof name === "string" }).click();
}

/** Runs the curl command that the page shows in a shell, and returns its answer beside the one on the page. */
export async function runCurl(page) {
  const command = await page.locator("#curl").textContent();
  const output = execFileSync("sh", ["-c", command], { encoding: "utf8", stdio: "pipe" });
  return [JSON.parse(output), JSON.parse(await page.locator("#answer").textContent())];
}
