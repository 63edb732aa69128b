// Your side goes with your game, and only you change it.

import assert from "node:assert/strict";
import { pageTest } from "./harness.js";
import { move, openJudged, solution, valued } from "./made-up.js";
import {
  board,
  button,
  choose,
  EMPTY,
  FIRST,
  headline,
  knock,
  lanesBox,
  marbles,
  openAfresh,
  paste,
  place,
  press,
  SOLVED,
  TWIST,
  WIN_IN_3,
} from "./page.js";

const PLAY = "/#mode=play&level=1&ms=100";
const GAME = `${PLAY}&board=${EMPTY}&moves=1/5+1R,2/5+1R,3/5+1R,4/5+1R`;
const POSITION = "000000/010020/000000/000000/010020/000000";
const WON = `${PLAY}&board=${FIRST}&moves=2/8+2R`;

async function assertYourMove(page, side, count) {
  await headline(page, `Your move, as ${side}`);
  assert.ok(await page.getByRole("radio", { name: `You play ${side}` }).isChecked());
  assert.equal(await marbles(page), count);
}

pageTest("a result stands when the other side is chosen, and the next game has that side", WON, async (page) => {
  await headline(page, "You win");
  await choose(page, "You play White");
  await headline(page, "You win");
  await page.reload();
  await headline(page, "You win");
  for (let games = 0; games < 2; games++) {
    await press(page, "New game");
    await assertYourMove(page, "White", 1);
  }
  await press(page, "Bring back the last game");
  await headline(page, "You win");
});

pageTest("a result stands though the side is chosen before the referee gives it", "/", async (page, gateway) => {
  const held = gateway.hold("/pentago/play");
  await page.goto(gateway.url + WON);
  await held.arrived;
  await choose(page, "You play White");
  held.release();
  await headline(page, "You win");
});

pageTest("Undo keeps your side, and stops when no move of yours is left", PLAY, async (page) => {
  await choose(page, "You play White");
  await assertYourMove(page, "White", 1);
  assert.ok(await button(page, "Undo").isDisabled());
  for (const detour of [() => page.reload(), () => openAfresh(page)]) {
    await page.locator("#board .player-0").first().click();
    await press(page, TWIST);
    await assertYourMove(page, "White", 3);
    await detour();
    await press(page, "Undo");
    await assertYourMove(page, "White", 1);
    assert.ok(await button(page, "Undo").isDisabled());
  }
});

pageTest("Undo keeps a side that was taken in mid-game", GAME, async (page) => {
  await press(page, "Let the service move");
  await assertYourMove(page, "White", 5);
  await press(page, "Undo");
  await assertYourMove(page, "White", 3);
});

pageTest("a pasted game keeps your side, whoever is to move in it", `${PLAY}&you=2`, async (page) => {
  for (const [text, count] of [
    [POSITION, 4],
    [JSON.stringify({ board: POSITION, player: 1 }), 5],
    [JSON.stringify({ record: "1/5 1R, 2/5 1R", level: 1 }), 3],
  ]) {
    await headline(page, "Your move");
    await paste(page, text);
    await assertYourMove(page, "White", count);
  }
});

pageTest("you go on from a review or a study of your game as yourself", GAME, async (page) => {
  await press(page, "Review this game");
  await page.locator("#step-3").click();
  await press(page, "Open in Perfect play");
  await headline(page, SOLVED);
  await choose(page, "Play a game");
  await choose(page, "You play White");
  await press(page, "New game");
  await assertYourMove(page, "White", 1);
  await openAfresh(page);

  await choose(page, "Perfect play");
  await press(page, "Play from here instead");
  await assertYourMove(page, "Black", 4);
  await choose(page, "You play White");
  await choose(page, "Review");
  await page.locator("#step-4").click();
  await press(page, "Play from here instead");
  await headline(page, "Your move, as Black");
});

for (const [whose, fields] of [
  ["your own game", "&you=2"],
  ["a record, when you have no side yet", ""],
]) {
  pageTest(`after the better move in ${whose}, you go on as the player who made it`, "/", async (page, gateway) => {
    gateway.answer("/pentago/solve", solution([valued(move(3, 3), "loss", { variation: "1/9 4R" })]));
    await openJudged(page, gateway, [{}, { verdict: "mistake", before: "win", after: "loss", better: move(2, 2) }]);
    await page.goto(`${page.url()}${fields}&level=1`);
    await press(page, "Next mistake");
    await press(page, "Play out the better move");
    await headline(page, "The better move, 1 of 2");
    await press(page, "Play from here");
    await assertYourMove(page, "White", 3);
  });
}

pageTest("another position is played with your side, or by a button with the other", `${PLAY}&you=2`, async (page) => {
  await headline(page, "Your move");
  await choose(page, "Win this turn");
  await paste(page, WIN_IN_3);
  await headline(page, "Black cannot win");
  await press(page, "Play from here instead");
  await assertYourMove(page, "White", 25);
  await choose(page, "Win this turn");
  await press(page, "Play Black from here");
  await assertYourMove(page, "Black", 24);
  await choose(page, "Win this turn");
  assert.equal(await button(page, /^Play \w+ from here/).count(), 0);
});

pageTest("only a game that you have moved in pushes out the one to bring back", GAME, async (page) => {
  async function borrow() {
    await choose(page, "Review");
    await page.locator("#step-1").click();
    await press(page, "Play from here instead");
    await headline(page, "Your move, as Black");
  }

  await press(page, "Review this game");
  await borrow();
  await page.reload();
  await borrow();
  await press(page, "Bring back the last game");
  await assertYourMove(page, "Black", 4);
  assert.equal(await board(page), POSITION);

  await press(page, "New game");
  await place(page, 1, 1);
  await press(page, TWIST);
  await assertYourMove(page, "Black", 2);
  const played = await board(page);
  await borrow();
  await press(page, "Bring back the last game");
  await headline(page, "Your move");
  assert.equal(await board(page), played);
});

pageTest("the same holds in pin alley", "/#game=pin-alley&mode=play&lanes=II/II/II/II", async (page) => {
  await headline(page, "Your move");
  await knock(page, 3, 0, 1);
  await headline(page, "Your move");
  const played = await lanesBox(page).inputValue();
  for (let games = 0; games < 2; games++) {
    await press(page, "New game");
    await press(page, "Let the service move");
    await headline(page, "Your move");
  }
  await press(page, "Bring back the last game");
  assert.equal(await lanesBox(page).inputValue(), played);
});
