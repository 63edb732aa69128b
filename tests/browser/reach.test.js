// What can be seen and reached on a phone, and by keyboard.

import assert from "node:assert/strict";
import { BAD_GATEWAY } from "./gateway.js";
import { pageTest } from "./harness.js";
import { button, choose, EMPTY, example, headline, isInView, openAfresh, PHONE, press, review } from "./page.js";

const GAME = `/#mode=play&ms=100&board=${EMPTY}&moves=1/5+1R,2/5+1R`;

const focused = (page) => page.evaluate(() => document.activeElement.id || document.activeElement.ariaLabel);

pageTest(
  "on a phone a review opens with its board and Next in view",
  GAME,
  async (page) => {
    for (const open of [
      () => press(page, "Review this game"),
      () => review(page, "1/5 2R, 4/5 1L, 1/1 1L"),
      () => example(page, "A game to review"),
      () => page.locator("#step-9").click(),
      () => openAfresh(page),
      () => choose(page, "Win this turn").then(() => choose(page, "Review")),
    ]) {
      await open();
      await headline(page, /in \d+ moves|Move 9/);
      for (const id of ["#status", "#board", "#next"]) assert.ok(await isInView(page.locator(id)), `${id}: ${open}`);
    }
  },
  PHONE,
);

pageTest(
  "on a phone the twists and the buttons beneath them fit a finger",
  GAME,
  async (page) => {
    await headline(page, "Your move");
    const sizes = await page
      .locator(":is(.twists, .tools) button:visible")
      .evaluateAll((all) => all.map((button) => Math.min(button.offsetWidth, button.offsetHeight)));
    assert.equal(sizes.filter((size) => size >= 44).length, 11);
  },
  PHONE,
);

pageTest("the keyboard keeps its place when a control goes away", GAME, async (page, gateway) => {
  await headline(page, "Your move");
  await button(page, "Review this game").press("Enter");
  await headline(page, "in 2 moves");
  assert.equal(await focused(page), "next");
  await page.keyboard.press("Enter");
  await headline(page, "Move 1");
  await page.keyboard.press("Tab");
  assert.match(await focused(page), /^(next-mistake|graph-0)$/);

  const mend = gateway.fail("/pentago/solve", BAD_GATEWAY);
  await button(page, "Open in Perfect play").press("Enter");
  await headline(page, "did not answer");
  assert.equal(await focused(page), "next");
  mend();
  await button(page, "Try again").press("Enter");
  assert.equal(await focused(page), "next");

  await page.goto(`${gateway.url}/#game=pin-alley&lanes=II/II`);
  await button(page, "Remove lane 1").press("Enter");
  await headline(page, "1 winning move");
  assert.match(await focused(page), /^pin-0/);
});
