// What can be seen and reached on a phone, and by keyboard.

import assert from "node:assert/strict";
import { BAD_GATEWAY } from "./gateway.js";
import { pageTest } from "./harness.js";
import {
  button,
  choose,
  EMPTY,
  example,
  FIRST,
  focused,
  headline,
  isInView,
  lanesBox,
  marbles,
  openAfresh,
  paste,
  PHONE,
  press,
  review,
  SIDEWAYS,
  SOLVED,
} from "./page.js";

const GAME = `/#mode=play&ms=100&board=${EMPTY}&moves=1/5+1R,2/5+1R`;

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
  "on a phone the board and the next choice stay in view together",
  `/#mode=solve&ms=100&board=${EMPTY}`,
  async (page, { url }) => {
    const top = ["#top-1", "#top-3"];
    for (const [act, verdict, choices] of [
      [() => page.locator("#top-3").click(), SOLVED, top],
      [() => page.locator("#top-1").click(), SOLVED, top],
      [() => page.locator("#variation-2").click(), "Ply 1 of", ["#next"]],
      [() => paste(page, EMPTY.replace("0", "2")), SOLVED, top],
      [() => example(page, "An opening"), SOLVED, top],
      [() => press(page, "Play from here"), "Your move", ["#twists-above", "#twists-below"]],
      [() => paste(page, FIRST), "Your move", ["#twists-above", "#twists-below"]],
      [() => example(page, "A game to review"), "in 18 moves", ["#next", "#sidelines"]],
    ]) {
      await act();
      await headline(page, verdict);
      for (const id of ["#status", "#board", ...choices]) assert.ok(await isInView(page.locator(id)), `${id}: ${act}`);
    }

    await page.goto(`${url}/#game=pin-alley&mode=play`);
    for (const act of [() => lanesBox(page).fill("IIII\nIIIII"), () => example(page, "Kayles")]) {
      await page.locator("#alley-setup").scrollIntoViewIfNeeded();
      await act();
      await headline(page, "Your move");
      assert.ok(await isInView(page.locator("#lanes")), String(act));
    }
  },
  PHONE,
);

pageTest(
  "on a phone on its side the board, its twists and the next choice are in view together",
  "/#ms=100",
  async (page) => {
    for (const [act, verdict, choice] of [
      [() => example(page, "An opening"), SOLVED, "#top-moves"],
      [() => page.locator("#variation-1").click(), "Ply 1 of", "#next"],
      [() => press(page, "Play from here"), "Your move", "#undo"],
      [() => example(page, "A game to review"), "in 18 moves", "#next-mistake"],
    ]) {
      await act();
      await headline(page, verdict);
      for (const part of await page.locator(`#status, #board, .twists button, ${choice}`).all()) {
        if ((await part.getAttribute("aria-disabled")) !== "true") assert.ok(await isInView(part), `${part}: ${act}`);
      }
      assert.ok(
        await page.evaluate(() => document.documentElement.scrollWidth <= document.documentElement.clientWidth),
      );
    }
  },
  SIDEWAYS,
);

pageTest(
  "the keyboard stays in a list while its next answer is awaited",
  `/#mode=solve&ms=100&board=${EMPTY}`,
  async (page, gateway) => {
    await headline(page, SOLVED);
    await page.locator("#top-1").focus();
    for (const count of [1, 2]) {
      const held = gateway.hold("/pentago/solve");
      await page.keyboard.press("Enter");
      await held.arrived;
      // Cancel takes a moment to appear. By then a browser has dropped the focus of anything that is hidden.
      await button(page, "Cancel").waitFor();
      held.release();
      await headline(page, SOLVED);
      assert.deepEqual([await focused(page), await marbles(page)], ["top-1", count]);
    }
    await page.keyboard.press("ArrowDown");
    assert.equal(await focused(page), "top-2");
  },
);

pageTest("on a desktop a paste brings the board back into view", `/#mode=solve&ms=100`, async (page) => {
  await headline(page, SOLVED);
  await paste(page, EMPTY);
  await headline(page, SOLVED);
  for (const id of ["#twists-above", "#board"]) assert.ok(await isInView(page.locator(id)), id);
});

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

pageTest("a finished game has no empty boxes, and gets them back with Undo", "/", async (page, { url }) => {
  for (const [link, result, boxes] of [
    [`mode=solve&ms=100&board=${FIRST}&moves=2/8+2R`, /^Black wins$/, "#chances, #top-moves, #steps"],
    [`mode=win&board=${FIRST}&moves=2/8+2R`, /^Black wins$/, "#result-board"],
    ["game=pin-alley&mode=play&hints=1&lanes=II&moves=0:0:2", "You win", "#pin-moves, .runs"],
  ]) {
    const shown = () => page.locator(`:is(${boxes}):visible`).count();
    await openAfresh(page, `${url}/#${link}`);
    await headline(page, result);
    assert.equal(await shown(), 0, link);
    await press(page, "Undo");
    await headline(page, /1 ply|this turn|Your move/);
    assert.equal(await shown(), boxes.split(",").length, link);
  }
});
