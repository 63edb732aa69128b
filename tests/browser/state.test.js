// Reload, links, Back and Undo.

import assert from "node:assert/strict";
import { pageTest } from "./harness.js";
import {
  back,
  board,
  button,
  cell,
  choose,
  detail,
  EMPTY,
  example,
  FIRST,
  follow,
  forward,
  headline,
  knock,
  lanesBox,
  marbles,
  openAfresh,
  paste,
  pending,
  pin,
  place,
  press,
  TWIST,
  WIN_IN_3,
} from "./page.js";

const NEW_GAME = `/#game=pentago&mode=play&level=1&board=${EMPTY}`;
const FOUR = "111100/220000/200000/000000/020000/000000";
const ALMOST_FULL = "012211/221122/112211/221122/112211/221122";

pageTest(
  "a Pentago result outlasts a reload",
  `/#game=pentago&mode=play&board=${FOUR}&player=1`,
  async (page, { url }) => {
    await headline(page, "Your move");
    await cell(page, 1, 5).click();
    await headline(page, "You win");
    await page.reload();
    await headline(page, "You win");
    assert.equal(await detail(page), "Black has five in a row. You played row 1, column 5, with no twist.");
    assert.equal(await page.locator("#board .five").count(), 5);

    await page.goto(`${url}/#mode=play&board=${ALMOST_FULL}`);
    await headline(page, "Your move");
    await place(page, 1, 1);
    await press(page, "Twist the bottom-right block clockwise");
    await headline(page, "A draw");
    await page.reload();
    await headline(page, "A draw");
  },
);

pageTest("a pin alley result outlasts a reload", "/#game=pin-alley&mode=play&lanes=II&take=1,2", async (page) => {
  await headline(page, "Your move");
  await knock(page, 0, 0, 1);
  await headline(page, "You win");
  await page.reload();
  await headline(page, "You win");
  await press(page, "Undo");
  await headline(page, "Your move");
});

pageTest("the service keeps its side when left while it thinks", NEW_GAME, async (page, gateway) => {
  let held = gateway.hold("/pentago/bot");
  await place(page, 2, 2);
  await press(page, TWIST);
  await held.arrived;
  await page.reload();
  await pending(page, "thinking");
  await choose(page, "Win this turn");
  await press(page, "Show it here");
  await headline(page, "White cannot win");
  await choose(page, "Play a game");
  held.release();
  await headline(page, "Your move, as Black");
  assert.equal(await marbles(page), 2);

  await page.goto(`${gateway.url}/#game=pin-alley&mode=play&lanes=II/II`);
  await headline(page, "Your move");
  held = gateway.hold("/pin-alley/winning-moves");
  await knock(page, 0, 0, 1);
  await held.arrived;
  await page.reload();
  await pending(page, "thinking");
  held.release();
  await headline(page, "The service wins");
  assert.match(await detail(page), /The service took pins 0 to 1 in lane 1/);
});

pageTest("Back and Forward go through edits, views, examples and games", "/", async (page) => {
  const steps = [
    ["Black wins this turn", () => cell(page, 2, 1).click()],
    ["Black cannot win", () => example(page, "Win in 3 plies")],
    ["Black wins in 3 plies", () => choose(page, "Play a game")],
    ["Your move", () => follow(page, "Pin alley")],
    [/^\d+ winning moves?$/, () => example(page, "A lost position")],
  ];
  for (const [before, act] of steps) {
    await headline(page, before);
    await act();
  }
  await headline(page, "No winning move");
  for (const [before] of steps.toReversed()) {
    await back(page);
    await headline(page, before);
  }
  await forward(page);
  await headline(page, "Black cannot win");
  assert.ok(await page.getByRole("radio", { name: "Win this turn" }).isChecked());
});

pageTest("each view undoes its own changes, even after a reload", NEW_GAME, async (page) => {
  await place(page, 2, 2);
  await press(page, TWIST);
  await headline(page, "Your move");
  const game = await board(page);
  for (const [detour, result] of [
    [() => paste(page, "00000/11"), "That board cannot be read"],
    [() => page.locator("#board .player-0").first().click(), "Now twist"],
  ]) {
    await detour();
    await headline(page, result);
    await press(page, "Undo");
    await headline(page, "Your move, as Black");
    assert.equal(await board(page), game);
  }

  await choose(page, "Win this turn");
  await press(page, "Empty board");
  await follow(page, "Pin alley");
  await press(page, "Add a lane");
  await page.reload();
  await follow(page, "Pentago");
  await press(page, "Undo");
  await headline(page, "Black wins this turn");
  await choose(page, "Play a game");
  await headline(page, "Your move");
  assert.equal(await board(page), game);
  await press(page, "Undo");
  await headline(page, "Your move");
  assert.equal(await board(page), EMPTY);
  assert.ok(await button(page, "Undo").isDisabled());
  await follow(page, "Pin alley");
  assert.equal(await page.locator(".lane").count(), 4);
  await press(page, "Undo");
  assert.equal(await page.locator(".lane").count(), 3);
});

pageTest(
  "Undo takes back the marble and then the turns of a linked game",
  `${NEW_GAME}&moves=1/5+1R,2/5+1R,3/5+1R,4/5+1R&cell=1,1`,
  async (page) => {
    await headline(page, "Now twist");
    for (const left of [4, 2, 0]) {
      await press(page, "Undo");
      await headline(page, "Your move, as Black");
      assert.equal(await marbles(page), left);
    }
  },
);

pageTest("typing is one step, and a paste another", "/#game=pin-alley&lanes=II", async (page) => {
  await lanesBox(page).click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("II\n.II.");
  await headline(page, "2 winning moves");
  await lanesBox(page).fill("IIo");
  await headline(page, "cannot be read");
  await press(page, "Undo");
  assert.equal(await lanesBox(page).inputValue(), "IIII\n.II.");
  await press(page, "Undo");
  assert.equal(await lanesBox(page).inputValue(), "II");
});

pageTest("pasted text stays while the player is chosen", "/", async (page) => {
  await page.getByText("Type or paste a board").click();
  await page.getByLabel("Board as text").fill("222200/110000/100000/000000/010000/000000");
  await choose(page, "White (2) moves");
  await headline(page, "White cannot win");
  await press(page, "Load");
  await headline(page, "White wins this turn");
  await press(page, "Empty board");
  assert.equal(await page.getByLabel("Board as text").inputValue(), EMPTY.replaceAll("/", "\n"));
});

pageTest("a link keeps its ply of the best line", `/#mode=solve&ms=30000&board=${WIN_IN_3}`, async (page) => {
  for (let ply = 0; ply < 3; ply++) await press(page, "Next");
  await headline(page, "Ply 3 of 3: Black wins");
  const end = await board(page);
  await openAfresh(page);
  await headline(page, "Ply 3 of 3: Black wins");
  assert.equal(await board(page), end);
  await press(page, "Previous");
  await headline(page, "Ply 2 of 3");
});

pageTest("links of earlier releases, and damaged ones, open", "/", async (page, { url }) => {
  const matrix = encodeURIComponent(`[${FIRST.replaceAll("/", "; ").replace(/\d(?=\d)/g, "$& ")}]`);
  for (const [link, verdict] of [
    [`game=pentago&mode=win&board=${matrix}&player=1&ms=1000`, "Black wins this turn"],
    [`game=pentago&mode=solve&board=${WIN_IN_3}&player=1&ms=30000`, "Black wins in 3 plies"],
    [`game=pentago&mode=play&board=${FIRST}&player=2&ms=100`, "Your move, as White"],
    [`game=pentago&mode=play&board=${FOUR.replace("111100", "111110")}&player=1&ms=1000`, /^Black wins$/],
    [`game=pentago&mode=solve&board=${ALMOST_FULL.replace("0", "1")}&player=1&ms=1000`, /^A draw$/],
    [`game=pentago&mode=review&board=${EMPTY}&moves=1/5+2R,4/5+1L&step=2`, /^Move 2\b/],
    ["game=pin-alley&mode=play&lanes=IIIII/II&take=1,2&misere=1", "Your move: take 1 or 2"],
    ["game=pin-alley&mode=count&lanes=IIII/.II.&take=2,3", "2 winning moves"],
    ["game=pin-alley&mode=play&lanes=..&take=1,2", "No move is left"],
    [`game=pentago&mode=review&board=${EMPTY}&moves=1/5+2r+4/5+1l&step=2`, /^Move 2\b/],
    [`game=pentago&mode=win&board=${EMPTY}&moves=1/5+2R&study-board=${FIRST}&study-player=1`, "Black wins this turn"],
    ["game=chess&mode=toString&step=-1&ms=x&cell=9,9", "Black wins this turn"],
    [`mode=play&board=${EMPTY}&moves=1/5+1R,2/`, "That record cannot be read"],
    [`mode=play&board=${EMPTY}&moves=1/5+1R,2/5+1R,1/5+1R`, "That move is not allowed"],
    ["game=pin-alley&mode=play&lanes=II&moves=7:0:2&lane=9", "That move is not allowed"],
  ]) {
    await page.goto(`${url}/#${link}`);
    await headline(page, verdict);
  }
  await pin(page, 0, 0).click();
  await headline(page, "Your move");
});
