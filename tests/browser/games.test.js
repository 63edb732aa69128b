// The game in progress, the record under review and the position under study each change only in their own view, or
// by a button that says so.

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
  place,
  press,
  recordBox,
  review,
  SOLVED,
  TWIST,
  WIN_IN_3,
} from "./page.js";

const RECORD = "1/5 1R, 2/5 1R, 3/5 1R, 4/5 1R";
const GAME = `/#mode=play&level=1&ms=100&board=${EMPTY}&moves=1/5+1R,2/5+1R,3/5+1R,4/5+1R`;
const POSITION = "000000/010020/000000/000000/010020/000000";
const WON = `/#mode=play&ms=100&board=${FIRST}&moves=2/8+2R`;

async function assertGameKept(page, message) {
  await choose(page, "Play a game");
  await headline(page, "Your move, as Black");
  assert.equal(await board(page), POSITION, message);
}

pageTest("a won game is reviewed from its own start, and stays won", WON, async (page) => {
  await headline(page, "You win");
  await press(page, "Review this game");
  await headline(page, "No mistake in 1 move");
  await press(page, "Review the record");
  await headline(page, "No mistake in 1 move");
  assert.match(await detail(page), /^Black wins/);
  assert.equal(await board(page), FIRST);
  await press(page, "Next");
  await headline(page, "Move 1");
  assert.ok(await button(page, "Play from here instead").isDisabled());
  await press(page, "Open in Perfect play");
  await headline(page, /^Black wins$/);
  assert.ok(await button(page, "Play from here instead").isDisabled());
  await choose(page, "Play a game");
  await headline(page, "You win");
});

pageTest("a pasted record starts from the empty board, whatever was reviewed before", WON, async (page) => {
  // The first cannot be played from the set-up board, and the second can.
  for (const record of [RECORD, "4/5 4L, 4/9 3R, 1/1 1L, 4/1 2R"]) {
    await choose(page, "Play a game");
    await press(page, "Review this game");
    await headline(page, "in 1 move");
    await review(page, record);
    await headline(page, "in 4 moves");
    assert.equal(await board(page), EMPTY);
  }
});

pageTest("nothing that is reviewed changes the game or the study", GAME, async (page) => {
  await example(page, "A game to review");
  await headline(page, "in 18 moves");
  await assertGameKept(page);
  for (const act of [() => review(page, "1/1 1L"), () => example(page, "A game to review")]) {
    await choose(page, "Review");
    await act();
    await headline(page, /in (1 move|18 moves)/);
    await openAfresh(page);
    await assertGameKept(page, String(act));
  }
  await choose(page, "Review");
  await headline(page, "in 18 moves");
  await press(page, "Review it");
  await headline(page, "in 4 moves");
  await choose(page, "Win this turn");
  await headline(page, "Black wins this turn");
});

pageTest("a refused paste stays in its view, and leaves the game", GAME, async (page) => {
  await choose(page, "Review");
  await review(page, "1/5 2R, 1/5 1L");
  await headline(page, "Those moves cannot be played");
  await choose(page, "Win this turn");
  await headline(page, "Black wins this turn");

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

pageTest("nothing that is done in Perfect play changes the game or the review", GAME, async (page) => {
  await press(page, "Review this game");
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
    await headline(page, "Move 2");
    assert.equal(await recordBox(page).inputValue(), RECORD, String(act));
  }
  assert.equal(await button(page, "Undo").count(), 0);
  await assertGameKept(page);
});

pageTest("a study outlasts a reload, and is played from only when asked", GAME, async (page) => {
  await choose(page, "Win this turn");
  await press(page, "Show it here");
  await headline(page, "cannot win");
  await cell(page, 1, 1).click();
  await openAfresh(page);
  await press(page, "Play from here instead");
  await headline(page, "Your move");
  assert.equal(await board(page), POSITION.replace("0", "1"));
  await press(page, "Bring back the last game");
  await press(page, "Review this game");
  await headline(page, "in 4 moves");
});

pageTest("the moves tried become a game only when asked", `/#mode=solve&ms=30000&board=${WIN_IN_3}`, async (page) => {
  await headline(page, "Black wins in 3 plies");
  await page.locator(".twists .focus").click();
  await choose(page, "Play a game");
  await headline(page, "Your move, as Black");
  assert.equal(await board(page), EMPTY);
  await choose(page, "Perfect play");
  await press(page, "Play from here");
  await headline(page, "Your move, as White");
  assert.equal(await marbles(page), 25);
});

pageTest("Undo stops at the start of a game, and a button brings back the one before", GAME, async (page) => {
  for (const [begin, start] of [
    [() => press(page, "New game"), EMPTY],
    [() => paste(page, FIRST), FIRST],
  ]) {
    await begin();
    await headline(page, "Your move");
    await place(page, 6, 6);
    await press(page, TWIST);
    await headline(page, /Your move|wins/);
    await press(page, "Undo");
    await headline(page, "Your move");
    assert.equal(await board(page), start);
    assert.ok(await button(page, "Undo").isDisabled());
    await page.reload();
    await press(page, "Bring back the last game");
    await assertGameKept(page);
    assert.equal(await button(page, "Bring back the last game").count(), 0);
  }
});

pageTest("changing sides in mid-game keeps the moves", GAME, async (page) => {
  await choose(page, "You play White");
  await headline(page, "Your move, as White");
  await press(page, "Review this game");
  await headline(page, "in 5 moves");
  assert.ok((await recordBox(page).inputValue()).startsWith(RECORD));
});

const PINS = "/#game=pin-alley&mode=play&lanes=IIIII";

pageTest("Undo stops at the start of a pin alley example", `${PINS}/IIII&moves=0:0:2,1:0:2`, async (page) => {
  for (const begin of [
    () => example(page, "Kayles"),
    () =>
      choose(page, "Winning moves")
        .then(() => example(page, "Kayles"))
        .then(() => press(page, "Play from here instead")),
  ]) {
    await begin();
    await headline(page, "Your move: take 1 or 2");
    await knock(page, 0, 0);
    await headline(page, "Your move");
    await press(page, "Undo");
    await button(page, "Undo").dispatchEvent("click");
    await headline(page, "Your move: take 1 or 2");
    assert.equal(await lanesBox(page).inputValue(), "I.IIIIIIIIIII");
    await press(page, "Bring back the last game");
    await headline(page, "Your move: take 2 or 3");
    assert.equal(await lanesBox(page).inputValue(), "..III\n..II");
  }
});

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
    await press(page, "Open in Winning moves");
    assert.equal(await lanesBox(page).inputValue(), "..III\n..II");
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
