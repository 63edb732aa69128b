// What Perfect play draws on each cell and twist, and how its bar looks.

import assert from "node:assert/strict";
import { pageTest } from "./harness.js";
import { chances, move, solution, valued } from "./made-up.js";
import { cell, EMPTY, headline, isDashed, openAfresh, SOLVED, WIN_IN_3 } from "./page.js";

const EVEN = chances(0.3, 0.4, 0.3);

/** A cell's eight moves, each worth what `worthOf` its twist says. */
const twistsAt = (row, column, worthOf) =>
  Array.from({ length: 8 }, (_, twist) => valued(move(row, column, twist), worthOf(twist)));

async function openValued(page, gateway, top, all) {
  gateway.answer("/pentago/solve", (request) => solution(request.top ? top : all));
  await openAfresh(page, `${gateway.url}/#mode=solve&board=${EMPTY}`);
  await headline(page, SOLVED);
}

pageTest("no cell is left blank, and the unfinished ones are counted", "/", async (page, { url }) => {
  await page.goto(`${url}/#mode=solve&ms=100&player=2&board=010200/210120/002010/100200/020110/100021`);
  await headline(page, SOLVED);
  const marks = await page.locator("#board .marked").allTextContents();
  assert.equal(marks.filter(Boolean).length, 20);
  const unfinished = marks.filter((mark) => mark === "…").length;
  assert.equal(parseInt(await page.locator("#unfinished").textContent()) || 0, unfinished);
});

pageTest("a proof from either search is drawn as a proof", "/", async (page, gateway) => {
  const marksAt = (...columns) =>
    Promise.all(
      columns.map(async (column) => [await cell(page, 1, column).textContent(), await isDashed(cell(page, 1, column))]),
    );
  const open = [1, 2, 3, 4].flatMap((column) => twistsAt(1, column, () => EVEN));
  const proven = (...outcomes) => outcomes.map((outcome, index) => valued(move(1, index + 1), outcome));

  await openValued(page, gateway, proven("win", "draw", "loss"), open);
  assert.deepEqual(
    await marksAt(1, 2, 3, 4),
    ["W", "≥D", "3rd", "…"].map((text) => [text, false]),
  );
  assert.match(await page.locator("#unfinished").textContent(), /^33 cells are unfinished/);

  await openValued(page, gateway, proven("draw"), open);
  assert.deepEqual(await marksAt(1, 2), [
    ["D", false],
    ["…", false],
  ]);

  await openValued(page, gateway, proven("loss"), open);
  assert.deepEqual(await marksAt(1, 2, 6), Array(3).fill(["L", false]));
  assert.equal(await page.locator("#unfinished").textContent(), "");

  await openValued(page, gateway, proven(EVEN, EVEN), [...proven("win"), ...open.slice(8)]);
  await headline(page, "Black wins");
  assert.deepEqual(await marksAt(1, 2), [
    ["W", false],
    ["2nd", true],
  ]);
  assert.equal(await page.locator("#top-1 b").textContent(), "win");
});

pageTest("a picked cell has its best twist ringed, or none", "/", async (page, gateway) => {
  await openValued(
    page,
    gateway,
    [valued(move(2, 2, 6), chances(0.5, 0.4, 0.1))],
    [
      ...twistsAt(1, 1, (twist) => (twist === 5 ? chances(0.4, 0.4, 0.2) : EVEN)),
      ...twistsAt(1, 2, (twist) => (twist === 3 ? chances(0.1, 0.1, 0.8) : "loss")),
      ...twistsAt(1, 3, (twist) => (twist === 0 ? "draw" : twist === 4 ? chances(0.4, 0.4, 0.2) : "loss")),
      ...twistsAt(1, 4, () => "loss").map((lost, twist) => ({ ...lost, plies: twist === 2 ? 6 : 2 })),
      ...twistsAt(1, 5, () => EVEN),
      ...twistsAt(2, 2, () => EVEN),
    ],
  );
  for (const [row, column, ringed] of [
    [1, 1, 5],
    [1, 2, 3],
    [1, 3, 4],
    [1, 4, 2],
    [1, 5, -1],
    [1, 6, -1],
    [2, 2, 6],
  ]) {
    await cell(page, row, column).click();
    await headline(page, SOLVED);
    const twists = page.locator(".twists button");
    assert.equal(
      await twists.evaluateAll((all) => all.findIndex((twist) => twist.matches(".focus"))),
      ringed,
      `${row},${column}`,
    );
  }
});

for (const colorScheme of ["dark", "light"]) {
  pageTest(
    `a proven win is a full bar with its winner's name, in ${colorScheme} mode`,
    "/",
    async (page, { url }) => {
      const swapped = WIN_IN_3.replace(/[12]/g, (player) => 3 - player);
      for (const [colour, position] of [
        ["black", WIN_IN_3],
        ["white", `${swapped}&player=2`],
      ]) {
        await page.goto(`${url}/#mode=solve&ms=30000&board=${position}`);
        await headline(page, "wins in 3 plies");
        const { share, name, contrast } = await page.locator(`#chances .share-${colour}`).evaluate((part) => {
          const lightness = (colour) => {
            const [red, green, blue] = colour.match(/\d+/g).map((channel) => (channel / 255) ** 2.2);
            return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
          };
          const bar = part.parentElement;
          const ratio =
            lightness(getComputedStyle(part).backgroundColor) / lightness(getComputedStyle(bar).borderTopColor);
          const isNamed = getComputedStyle(part, "::before").content !== "none";
          return {
            share: part.offsetWidth / bar.clientWidth,
            name: isNamed && part.dataset.name,
            contrast: Math.max(ratio, 1 / ratio),
          };
        });
        assert.ok(share > 0.99 && contrast >= 3, `${colour}: ${share} of the bar, at a contrast of ${contrast}`);
        assert.equal(name, `${colour} 100%`);
      }
    },
    { colorScheme },
  );
}
