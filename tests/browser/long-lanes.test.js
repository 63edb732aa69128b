// Lanes with more pins than fit the screen, or more moves than fit the list.

import assert from "node:assert/strict";
import { pageTest } from "./harness.js";
import { button, headline, isInView, lanesBox, PHONE, pin, press } from "./page.js";

const laneOf = (pins) => `/#game=pin-alley&lanes=${"I".repeat(pins)}`;

pageTest(
  "on a phone a lane says how many pins are out of sight, and leads to them",
  laneOf(20),
  async (page) => {
    await headline(page, /winning move/);
    const more = button(page, /^\d+ more ›$/);
    const firstHidden = 20 - parseInt(await more.textContent());
    await more.scrollIntoViewIfNeeded();
    assert.ok(await isInView(pin(page, 0, firstHidden - 1)));
    assert.ok(!(await isInView(pin(page, 0, firstHidden + 1))));
    await more.click();
    await button(page, /^‹ \d+ more$/).waitFor();
    assert.ok(await isInView(pin(page, 0, firstHidden + 1)));

    await page.setViewportSize({ width: 1000, height: 700 });
    await page.locator(".more-pins").waitFor({ state: "hidden" });
  },
  PHONE,
);

pageTest(
  "the end of a lane is in sight when it is lengthened or shortened",
  "/",
  async (page, { url }) => {
    for (const [pins, verb, last] of [
      [20, "Lengthen", 20],
      [24, "Lengthen", 24],
      [90, "Shorten", 88],
    ]) {
      await page.goto(url + laneOf(pins));
      await headline(page, /winning move/);
      await page.locator("#lanes").scrollIntoViewIfNeeded();
      await press(page, `${verb} lane 0`);
      await headline(page, /winning move/);
      assert.ok(await isInView(pin(page, 0, last)), `${verb} ${pins}`);
    }
  },
  PHONE,
);

pageTest("a list that is cut short says of how many", "/#game=pin-alley", async (page) => {
  const threes = (runs) => "III.".repeat(runs);
  // In an odd number of runs of three, every move wins: two pins in either place, or all three.
  for (const [lanes, words] of [
    [["I".repeat(5000), "I".repeat(7)], "The first 1,000 of 2,066 moves in lane 0."],
    [[threes(401)], "The first 1,000 of 1,203 moves in lane 0."],
    [[threes(1001)], "The first 1,000 of the moves in lane 0."],
    [[threes(11)], "33 moves in lane 0."],
  ]) {
    await lanesBox(page).fill(lanes.join("\n"));
    await headline(page, /winning moves/);
    const note = await page.locator("#listed").textContent();
    assert.ok(note.startsWith(words), note);
  }
});
