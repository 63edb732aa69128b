// What a visitor does on the playground, and what they see.

import assert from "node:assert/strict";
import { exec } from "node:child_process";
import { promisify } from "node:util";

export const EMPTY = "000000/000000/000000/000000/000000/000000";
export const FIRST = "000020/111210/000000/020200/010000/000000";
export const WIN_IN_3 = "111212/020221/002112/001222/012020/000111";
export const SOLVED = /wins|loses|draw|Too close/;
export const PHONE = { viewport: { width: 320, height: 640 }, colorScheme: "dark" };
export const SIDEWAYS = { viewport: { width: 667, height: 375 } };

/** Waits until the page is at rest with a headline that matches, and returns the headline. */
export function headline(page, pattern) {
  return waitForHeadline(page, pattern, false);
}

/** The same, for a page that still waits for an answer. */
export function pending(page, pattern) {
  return waitForHeadline(page, pattern, true);
}

async function waitForHeadline(page, pattern, busy) {
  try {
    return await page.locator(`#status[aria-busy="${busy}"] h2`, { hasText: pattern }).textContent();
  } catch {
    assert.fail(`wanted ${pattern}, but the page says: ${await page.locator("#status").innerText()}`);
  }
}

export const detail = (page) => page.locator("#detail").textContent();
export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
export const press = (page, name) => button(page, name).click();
export const choose = (page, name) => page.getByRole("radio", { name }).check();
export const follow = (page, name) => page.getByRole("link", { name }).click();
export const example = (page, name) => page.getByRole("combobox", { name: "Load an example" }).selectOption(name);
export const back = (page) => travel(page, -1);
export const forward = (page) => travel(page, 1);

function travel(page, steps) {
  return page.evaluate(
    (steps) => new Promise((arrive) => (addEventListener("popstate", () => arrive()), history.go(steps))),
    steps,
  );
}

/**
 * A double click near the right end of `target`. Its second half lands on whatever is there once the page has settled.
 * That half is dispatched, since Firefox's driver counts every click as a first one.
 */
export async function doubleClick(page, target) {
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await target.boundingBox();
  const [clientX, clientY] = [x + width - 8, y + height / 2].map(Math.round);
  await page.mouse.click(clientX, clientY);
  await headline(page, /./);
  await page.evaluate(
    (at) => {
      const click = new MouseEvent("click", { ...at, detail: 2, bubbles: true, cancelable: true });
      document.elementFromPoint(at.clientX, at.clientY).dispatchEvent(click);
    },
    { clientX, clientY },
  );
}

/** Opens an address as someone does who was sent it: with no history. */
export async function openAfresh(page, url) {
  url ??= await page.evaluate(() => location.href);
  await page.goto("about:blank");
  await page.goto(url);
}

/** Drops the answers that the tab keeps for after a reload. */
export const forgetAnswers = (page) => page.evaluate(() => sessionStorage.clear());

/** The id of what has the keyboard's focus, or its label. */
export const focused = (page) => page.evaluate(() => document.activeElement.id || document.activeElement.ariaLabel);

/** Whether an element is drawn as a guess. */
export function isDashed(locator) {
  return locator.evaluate((element) => {
    const { outlineStyle, borderTopStyle } = getComputedStyle(element);
    return [outlineStyle, borderTopStyle].includes("dashed");
  });
}

export const cell = (page, row, column) => page.locator("#board").getByLabel(`Row ${row}, column ${column}:`);
export const marbles = (page) => page.locator("#board .player-1, #board .player-2").count();
export const TWIST = "Twist the top-left block clockwise";

/** The marbles on show, without one that is about to be placed. */
export function board(page) {
  return page.locator("#board .cell").evaluateAll((cells) => {
    const digit = (cell) => (cell.matches(".placing") ? 0 : (/player-(\d)/.exec(cell.className)?.[1] ?? 0));
    const inOrder = cells.toSorted((a, b) => a.ariaLabel.localeCompare(b.ariaLabel));
    return inOrder.map(digit).join("").match(/.{6}/g).join("/");
  });
}

export async function place(page, row, column) {
  await cell(page, row, column).click();
  await headline(page, "Now twist");
}

export async function paste(page, text, symbols = "") {
  await page.locator("#paste").evaluate((details) => (details.open = true));
  // In one step each: `fill` selects and then types, and a redraw in between can move the selection.
  await page.getByLabel("Board as text").evaluate((box, value) => (box.value = value), text);
  await page.getByLabel("Symbols").evaluate((box, value) => (box.value = value), symbols);
  await page.locator("#load-board").click();
}

export const recordBox = (page) => page.getByLabel("Record:");

export async function review(page, text) {
  await recordBox(page).fill(text);
  await press(page, "Review the record");
}

export const lanesBox = (page) => page.getByLabel("Lanes:");
export const pin = (page, lane, index) => page.getByLabel(`Lane ${lane}, pin ${index}:`);
export const brackets = (page) => page.locator(".bracket").evaluateAll((all) => all.map(({ title }) => title));

export async function knock(page, lane, ...pins) {
  for (const index of pins) await pin(page, lane, index).click();
  await press(page, "Knock down");
}

/** Whether all of an element is on the screen, with nothing over it. */
export function isInView(locator) {
  return locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const isAt = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
    return isAt(top + 2) && isAt(bottom - 2);
  });
}

/** Runs the curl command that the page shows in a shell, and returns its last answer beside the one on the page. */
export async function runCurl(page) {
  const { stdout } = await promisify(exec)(await page.locator("#curl").textContent());
  return [JSON.parse(stdout.trim().split("\n").at(-1)), JSON.parse(await page.locator("#answer").textContent())];
}
