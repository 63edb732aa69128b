// The empty board, and how a guess is told from a proof.

import assert from "node:assert/strict";
import { BAD_GATEWAY } from "./gateway.js";
import { pageTest } from "./harness.js";
import { chances, move, openJudged, solution, valued } from "./made-up.js";
import {
  board,
  cell,
  choose,
  detail,
  doubleClick,
  EMPTY,
  headline,
  isDashed,
  marbles,
  openAfresh,
  press,
  SOLVED,
  WIN_IN_3,
} from "./page.js";

const SOLVE = `/#mode=solve&ms=100&board=${EMPTY}`;

pageTest("the empty board has chances and three moves to play", SOLVE, async (page) => {
  await headline(page, SOLVED);
  assert.equal(await page.locator("#chances").textContent(), "Proven: a win for Black");
  assert.equal(await page.locator("#top-moves li").count(), 3);
  assert.ok(!(await page.locator("#board").textContent()).includes("?"));
  await doubleClick(page, page.locator("#top-2"));
  await headline(page, SOLVED);
  assert.equal(await marbles(page), 1);
  await press(page, "Undo");
  assert.equal(await board(page), EMPTY);
});

pageTest("an unfinished answer promises nothing", "/", async (page, gateway) => {
  for (const [worth, verdict, words] of [
    ["win", /^Black wins$/, /^Proven\. Play row 2, column 2, [^.]*\.$/],
    [chances(0.7, 0.2, 0.1), "probably wins", /^An estimate\. Try row 2, column 2, [^.]*\.$/],
  ]) {
    gateway.answer("/pentago/solve", solution([valued(move(2, 2), worth)], { complete: false }));
    await openAfresh(page, `${gateway.url}/#mode=solve&ms=30000&board=${EMPTY}`);
    await headline(page, verdict);
    assert.match(await detail(page), words);
  }
});

pageTest("Perfect play names an estimate as one, and a proof as one", "/", async (page, gateway) => {
  const looksGuessed = async () => [
    ...(await Promise.all(
      ["#status", "#top-1 b", "#board .focus", ".twists .focus"].map((part) => isDashed(page.locator(part))),
    )),
    await page.locator("#chances .estimate").isVisible(),
  ];
  for (const [estimate, verdict, shares, worth] of [
    [
      { win: 0.004, draw: 0.196, loss: 0.8 },
      "White probably loses",
      "Black 80%, draw 20%, White <1%",
      "W? 0.4% L? 80.0%",
    ],
    [{ win: 0.3, draw: 0.45, loss: 0.25 }, "Too close to call", "Black 25%, draw 45%, White 30%", "W? 30.0% L? 25.0%"],
  ]) {
    const mend = gateway.answer("/pentago/solve", solution([2, 5].map((row) => valued(move(row, 2), estimate))));
    await openAfresh(page, `${gateway.url}${SOLVE}&player=2`);
    await headline(page, verdict);
    assert.match(await detail(page), /^An estimate\. Try row 2, column 2/);
    assert.equal(await page.locator("#chances").textContent(), `Estimate: ${shares}`);
    assert.equal(await page.locator("#top-1 b").textContent(), worth);
    assert.equal(await cell(page, 5, 2).textContent(), "2nd");
    assert.deepEqual(await looksGuessed(), Array(5).fill(true));
    mend();
  }

  await page.goto(`${gateway.url}/#mode=solve&ms=30000&board=${WIN_IN_3}`);
  await headline(page, "Black wins in 3 plies");
  assert.equal(await page.locator("#chances").textContent(), "Proven: a win for Black");
  assert.equal(await page.locator("#top-1 b").textContent(), "win in 3");
  assert.deepEqual(await looksGuessed(), Array(5).fill(false));
});

pageTest("level 5 says that it cannot be beaten only on the service's proof", "/", async (page, gateway) => {
  const claim = page.getByText("cannot be beaten");
  const answering = (worth) => () => gateway.answer("/pentago/solve", solution([valued(move(2, 2), worth)]));
  for (const [standIn, isClaimed] of [
    [answering(chances(0.9, 0.1, 0)), false],
    [() => gateway.fail("/pentago/solve", BAD_GATEWAY), false],
    [answering("win"), true],
  ]) {
    const mend = standIn();
    await openAfresh(page, `${gateway.url}/#mode=play&level=5&board=${EMPTY}`);
    await headline(page, "Your move");
    assert.equal(await claim.isVisible(), isClaimed);
    mend();
  }
  assert.deepEqual(
    gateway.sent("/pentago/solve"),
    Array(3).fill({ board: EMPTY, distances: false, time_limit_ms: 100 }),
  );

  await choose(page, "Review");
  assert.ok(!(await claim.isVisible()));
  await choose(page, "Play a game");
  await claim.waitFor();
  await page.getByLabel("Opponent").selectOption("4");
  await headline(page, "Your move");
  assert.ok(!(await claim.isVisible()));
});

const KEPT = { before: "win", after: "win", verdict: "sound" };
const LOST = { before: "loss", after: "loss", verdict: "sound" };
const BLACK_WON = { status: "won", winner: 1 };

pageTest("a review explains a loss to the first player's strategy", "/", async (page, gateway) => {
  const lost = "Black wins. White was lost from the start: the first player has a proven win.";
  const blunder = { verdict: "mistake", before: "win", after: "loss", better: move(2, 2) };
  for (const [entries, words] of [
    [[KEPT, LOST, KEPT], `${lost} Black never let the win go.`],
    [[KEPT, LOST, { before: "win" }], `${lost} 1 move is unproven.`],
    [[blunder, blunder, KEPT], "Black wins. It turned at White's move 2."],
    [[{}, {}, KEPT], "Black wins. 2 moves are unproven."],
  ]) {
    await openJudged(page, gateway, entries, BLACK_WON);
    await headline(page, "in 3 moves");
    assert.equal(await detail(page), words);
  }
});

pageTest("so does a game that level 5 started, unless its review disagrees", "/", async (page, gateway) => {
  const game = "1/1+4R,3/1+4R,1/2+4R,3/2+4R,1/3+4R,3/4+4R,2/1+4R,3/5+4R,2/2";
  const judged = (entry) => ({ ...BLACK_WON, moves: [{ player: 1, ...entry }] });
  for (const [level, review, isExplained] of [
    [5, judged(KEPT), true],
    [5, judged({ before: "win", after: "loss", verdict: "mistake" }), false],
    [4, judged(KEPT), false],
  ]) {
    gateway.answer("/pentago/review", review);
    await openAfresh(page, `${gateway.url}/#mode=play&level=${level}&you=2&moves=${game}`);
    await headline(page, "The service wins");
    assert.equal((await detail(page)).includes("White was lost from the start"), isExplained);
  }
});
