// A game is changed only in its own view, whatever is done in the others.

import assert from "node:assert/strict";
import { pageTest } from "./harness.js";
import {
  board,
  button,
  cell,
  choose,
  detail,
  EMPTY,
  example,
  FIRST,
  headline,
  knock,
  lanesBox,
  marbles,
  openAfresh,
  paste,
  pin,
  press,
  recordBox,
  review,
  WIN_IN_3,
} from "./page.js";

const RECORD = "1/5 1R, 2/5 1R, 3/5 1R, 4/5 1R";
const GAME = `/#mode=play&level=1&ms=100&board=${EMPTY}&moves=1/5+1R,2/5+1R,3/5+1R,4/5+1R`;
const POSITION = "000000/010020/000000/000000/010020/000000";
const SOLVED = /wins|loses|draw|Too close/;

pageTest("a record is reviewed from the position that it was played from", "/#mode=play&ms=100", async (page) => {
  await headline(page, "Your move");
  await cell(page, 3, 5).click();
  await press(page, "Twist the top-right block clockwise");
  await headline(page, "You win");
  await press(page, "Review this game");
  await headline(page, "No mistake in 1 move");
  await press(page, "Review the record");
  await headline(page, "No mistake in 1 move");
  assert.match(await detail(page), /^Black wins/);
  assert.equal(await board(page), FIRST);

  await page.getByLabel("Start from the set-up board").uncheck();
  await press(page, "Review the record");
  await headline(page, "in 1 move");
  assert.equal(await board(page), EMPTY);
});

pageTest("a refused paste stays in its view, and leaves the game", GAME, async (page) => {
  await choose(page, "Review");
  await review(page, "1/5 2R, 1/5 1L");
  await headline(page, "Those moves cannot be played");
  await choose(page, "Win this turn");
  await headline(page, "Black cannot win");
  assert.equal(await board(page), POSITION);

  await paste(page, "00000/11");
  await headline(page, "That board cannot be read");
  await choose(page, "Play a game");
  await headline(page, "Your move");
  await paste(page, "00000/11");
  await press(page, "Discard");
  await headline(page, "Your move");
  await press(page, "Review this game");
  assert.equal(await recordBox(page).inputValue(), RECORD);
});

pageTest("nothing that is done in Perfect play changes the game", GAME, async (page) => {
  for (const act of [
    async () => {},
    () => page.locator(".twists .focus").click(),
    () => press(page, "Undo"),
    () => page.locator("#mover input:not(:checked)").click(),
    () => choose(page, "Edit marbles").then(() => cell(page, 1, 1).click()),
    () => press(page, "Empty board"),
    () => paste(page, WIN_IN_3),
    () => example(page, "Win by a twist"),
  ]) {
    await choose(page, "Review");
    await page.locator("#step-2").click();
    await press(page, "Open in Perfect play");
    await headline(page, SOLVED);
    await act();
    await headline(page, SOLVED);
    assert.ok(await page.getByText("Your game of 4 moves is kept.").isVisible());
    await choose(page, "Review");
    await headline(page, "in 4 moves");
    assert.equal(await recordBox(page).inputValue(), RECORD, String(act));
  }
  assert.equal(await button(page, "Undo").count(), 0);
  await choose(page, "Play a game");
  await headline(page, "Your move, as Black");
  assert.equal(await board(page), POSITION);
});

pageTest("a study outlasts a reload, and is played from only when asked", GAME, async (page) => {
  await choose(page, "Win this turn");
  await headline(page, "cannot win");
  await cell(page, 1, 1).click();
  await openAfresh(page);
  await press(page, "Play from here instead");
  await headline(page, "Your move");
  assert.equal(await board(page), POSITION.replace("0", "1"));
  await press(page, "Undo");
  await press(page, "Review this game");
  await headline(page, "in 4 moves");
});

pageTest("with no game to keep, the moves tried make one", `/#mode=solve&ms=30000&board=${WIN_IN_3}`, async (page) => {
  await headline(page, "Black wins in 3 plies");
  await page.locator(".twists .focus").click();
  await choose(page, "Play a game");
  await headline(page, "Your move, as White");
  assert.equal(await marbles(page), 25);
});

pageTest("changing sides in mid-game keeps the moves", GAME, async (page) => {
  await choose(page, "You play White");
  await headline(page, "Your move, as White");
  await press(page, "Review this game");
  await headline(page, "in 5 moves");
  assert.ok((await recordBox(page).inputValue()).startsWith(RECORD));
});

const PINS = "/#game=pin-alley&mode=play&lanes=IIIII";

pageTest("another rule starts again from the same pins", PINS, async (page) => {
  for (const rule of [page.getByLabel("Misère"), page.getByRole("checkbox", { name: "3" })]) {
    await headline(page, "Your move");
    await knock(page, 0, 0, 1);
    await headline(page, /win/);
    await rule.click();
    await press(page, "New game");
    assert.equal(await lanesBox(page).inputValue(), "IIIII");
  }
});

pageTest("nothing that is done in Winning moves changes the game", `${PINS}/IIII&moves=0:0:2,1:0:2`, async (page) => {
  for (const act of [
    () => pin(page, 0, 0).click(),
    () => page.getByLabel("Misère").check(),
    () => lanesBox(page).fill("II"),
    () => press(page, "Add a lane"),
  ]) {
    await choose(page, "Winning moves");
    await act();
    await headline(page, /winning move/);
    assert.ok(await button(page, "Play from here instead").isVisible());
    await choose(page, "Play a game");
    await headline(page, "Your move");
    assert.equal(await lanesBox(page).inputValue(), "..III\n..II");
    assert.ok(!(await page.getByLabel("Misère").isChecked()));
  }
  await press(page, "New game");
  assert.equal(await lanesBox(page).inputValue(), "IIIII\nIIII");
});
