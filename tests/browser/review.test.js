// A review as a coach: its words, its graph, and what it plays out.

import assert from "node:assert/strict";
import { pageTest } from "./harness.js";
import { chances, move, openJudged, solution, valued } from "./made-up.js";
import {
  board,
  button,
  choose,
  detail,
  EMPTY,
  FIRST,
  headline,
  isDashed,
  marbles,
  openAfresh,
  PHONE,
  press,
  review,
  WIN_IN_3,
} from "./page.js";

/** White's last move allows five, and other moves prevent it. */
const SHORT_LOSS = "3/3 1L, 2/4 3R, 1/9 3L, 3/5 1L, 1/9 2R, 4/5 1L, 3/6 1R, 3/2 3R, 1/6 3L";
const REVIEW = "/#mode=review&ms=100";

const isEnabled = async (page, name) => (await button(page, name).getAttribute("aria-disabled")) === "false";

pageTest("a short loss is reviewed, and the better move does stop the five", REVIEW, async (page) => {
  await review(page, SHORT_LOSS);
  await headline(page, /(mistake|slip)s? in 9 moves/);
  assert.match(await detail(page), /^Black wins\. .*White.* move [2468]\.$/);
  for (let stops = 0; !(await headline(page, /move/i)).startsWith("Move 8"); stops++) {
    assert.ok(stops < 8, "Next mistake passed move 8 by");
    await press(page, "Next mistake");
  }
  const advice = /^This allowed a win in 1 move\. (?:Better was|Lost anyway, but) row (\d), column (\d)/;
  const [, row, column] = advice.exec(await detail(page));
  assert.equal(await page.locator("#board .placing").getAttribute("aria-label"), `Row ${row}, column ${column}: White`);

  await press(page, "Play out the punishment");
  await openAfresh(page);
  await headline(page, "The punishment, 1 of 1");
  assert.match(await detail(page), /Black has five in a row\.$/);
  assert.equal(await page.locator("#board .five.player-1").count(), 5);
  await press(page, "Back to the game");
  await headline(page, "Move 8");

  await press(page, "Play out the better move");
  await headline(page, "The better move, 1 of");
  assert.equal(await marbles(page), 8);
  await press(page, "Open in Perfect play");
  await choose(page, "Win this turn");
  await headline(page, "Black cannot win this turn");
  await choose(page, "Review");
  await headline(page, "Move 8");
});

pageTest(
  "a missed win is played out to its five, and back",
  `${REVIEW}&board=${WIN_IN_3}&moves=1/4+3L`,
  async (page) => {
    await headline(page, "in 1 move");
    await press(page, "Next mistake");
    await headline(page, /^Move 1: Black's (mistake|slip)$/);
    assert.match(await detail(page), /^This missed a win in 2 moves/);
    await press(page, "Play out the better move");
    await press(page, "Next");
    await press(page, "Next");
    await headline(page, "The better move, 3 of 3");
    assert.match(await detail(page), /Black has five in a row\.$/);
    assert.ok(!(await isEnabled(page, "Next")));
    assert.equal(await page.locator("#chances").textContent(), "Proven: a win for Black");
    for (let ply = 0; ply < 3; ply++) await press(page, "Previous");
    await headline(page, "Move 1");
    assert.equal(await board(page), WIN_IN_3);
  },
);

pageTest("Next mistake stops at every kind, and a guess never looks like a proof", "/", async (page, gateway) => {
  await openJudged(page, gateway, [
    { suggestion: move(2, 2), chances_before: chances(0.996, 0.003, 0.001), chances_after: chances(0.2, 0.5, 0.3) },
    {},
    { verdict: "mistake", before: "win", after: "draw", better: move(2, 2), chances_after: chances(0, 1, 0) },
    { verdict: "sound", before: "loss", after: "loss", allowed_win: { plies: 3, line: [], instead: move(2, 2) } },
    { verdict: "sound", before: "win", after: "win", missed_win: { plies: 5, line: [move(2, 2)] } },
  ]);
  await headline(page, "1 mistake, 2 slips, 1 likely mistake in 5 moves");
  assert.equal(await detail(page), "The game is not over. It probably turned at Black's move 1.");
  for (const [step, title, words, isGuess] of [
    [1, "probably Black's mistake", /^The estimate of a win went from >99% to 20%\. Try row 2, column 2/, true],
    [3, "Black's mistake", /^A win became a draw\. Better was row 2, column 2/, false],
    [4, "White's slip", /^This allowed a win in 2 moves\. Lost anyway, but row 2, column 2/, false],
    [5, "Black's slip", /^This missed a win in 3 moves, but still wins\. Better was/, false],
  ]) {
    await press(page, "Next mistake");
    await headline(page, `Move ${step}: ${title}`);
    assert.match(await detail(page), words);
    for (const part of ["#status", `#step-${step}`, "#board .marked"]) {
      assert.equal(await isDashed(page.locator(part)), isGuess, `${part} at move ${step}`);
    }
  }
  assert.ok(!(await isEnabled(page, "Play out the punishment")));
  assert.equal(await page.locator("#graph-1 .estimate").count(), 1);
  assert.equal(await page.locator("#graph-3 .estimate").count(), 0);
});

pageTest("the turning point is the largest swing, wherever it comes", "/", async (page, gateway) => {
  const likely = (loss) => ({ suggestion: move(2, 2), chances_after: chances(0, 1 - loss, loss) });
  const proven = {
    verdict: "mistake",
    better: move(2, 2),
    chances_before: chances(1, 0, 0),
    chances_after: chances(0, 0, 1),
  };
  for (const [entries, winner, turn] of [
    [[likely(0.9), {}, likely(0.5)], null, "probably turned at Black's move 1"],
    [[likely(0.5), {}, likely(0.9)], null, "probably turned at Black's move 3"],
    [[proven, {}, likely(0.9)], null, "turned at Black's move 1"],
    [[proven, likely(0.9), {}, likely(0.5)], 1, "probably turned at White's move 2"],
  ]) {
    await openJudged(page, gateway, entries, { status: winner ? "won" : "ongoing", winner });
    await headline(page, "likely mistake");
    assert.ok((await detail(page)).endsWith(`It ${turn}.`), await detail(page));
    const marked = page.locator("#graph button:has(.turning-point)");
    assert.match(await marked.getAttribute("title"), new RegExp(`^Move ${turn.at(-1)}, .*, the turning point\\.`));
  }
});

pageTest("a review and its line outlast a reload, until Search again", "/", async (page, gateway) => {
  gateway.answer(
    "/pentago/solve",
    solution([valued(move(3, 3), chances(0.4, 0.3, 0.3), { variation: "1/9 4R, 2/5 4R" })]),
  );
  await openJudged(page, gateway, [{}, { suggestion: move(2, 2), chances_after: chances(0.1, 0.1, 0.8) }]);
  await press(page, "Next mistake");
  await press(page, "Play out the better move");
  await press(page, "Next");
  await headline(page, "The better move, 2 of 3");
  const shown = await board(page);

  // From now on the service finds no fault, and expects other play.
  const even = chances(0.4, 0.3, 0.3);
  const moves = [1, 2].map((player) => ({
    player,
    move: move(1, player),
    verdict: "unproven",
    chances_before: even,
    chances_after: even,
  }));
  gateway.answer("/pentago/review", { moves, status: "ongoing", winner: null });
  gateway.answer("/pentago/solve", solution([valued(move(4, 1), even, { variation: "3/1 4R" })]));
  for (const reopen of [() => page.reload(), () => openAfresh(page)]) {
    await reopen();
    await headline(page, "The better move, 2 of 3");
    assert.equal(await board(page), shown);
    assert.equal(await page.locator("#graph-2 .turning-point").count(), 1);
  }
  await press(page, "Search again");
  await headline(page, "Move 2: no mistake found");
  assert.equal(await page.locator("#graph .turning-point").count(), 0);
});

pageTest("a review works in a browser that refuses storage", "/", async (page, { url }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "sessionStorage", {
      get: () => {
        throw new Error("refused");
      },
    });
  });
  await openAfresh(page, `${url}${REVIEW}&moves=1/5+1R`);
  assert.match(await headline(page, /move/), /in 1 move$/);
});

pageTest(
  "a line that is not proven is played out as a guess, with each board's chances",
  "/",
  async (page, gateway) => {
    // The player to move is given a tenth of a win for each marble, so that each board has chances of its own.
    gateway.answer("/pentago/solve", ({ board }) => {
      const win = board.replace(/[0/]/g, "").length / 10;
      return solution([valued(move(3, 3), chances(win, 1 - win, 0), { variation: "1/9 4R, 2/5 4R, 3/5 4R" })]);
    });
    await openJudged(page, gateway, [{ suggestion: move(2, 2), chances_after: chances(0.1, 0.1, 0.8) }]);
    await headline(page, "1 likely mistake in 1 move");
    assert.match(await detail(page), /It probably turned at Black's move 1\.$/);
    const shares = () => page.locator("#chances").textContent();
    await press(page, "Next mistake");
    await headline(page, "Move 1");
    assert.equal(await shares(), "Estimate: Black 40%, draw 30%, White 30%");
    await press(page, "Show the move played");
    await headline(page, "Move 1");
    assert.equal(await shares(), "Estimate: Black 10%, draw 10%, White 80%");

    for (const [name, length, end] of [
      ["better move", 4, "000000/010010/002000/000000/020000/000000"],
      ["punishment", 3, "100000/000010/002000/000000/020000/000000"],
    ]) {
      await press(page, `Play out the ${name}`);
      for (let ply = 1; ply <= length; ply++) {
        if (ply > 1) await press(page, "Next");
        await headline(page, `The ${name}, ${ply} of ${length}`);
        assert.match(await detail(page), /^A guess\./);
        assert.ok(await isDashed(page.locator("#status")));
        const count = await marbles(page);
        assert.match(await shares(), new RegExp(`${count % 2 ? "White" : "Black"} ${count}0%`));
      }
      assert.equal(await board(page), end);
    }
  },
);

pageTest("a proven variation is played out as far as it goes, however short", "/", async (page, gateway) => {
  gateway.answer("/pentago/solve", solution([valued(move(3, 3), "win", { variation: "1/9 4R" })]));
  await openJudged(page, gateway, [{ verdict: "mistake", before: "win", after: "loss", better: move(2, 2) }]);
  await press(page, "Next mistake");
  await press(page, "Play out the punishment");
  await headline(page, "The punishment, 1 of 1");
  assert.match(await detail(page), /^White plays row 3, column 3, [^.]*\.$/);
  assert.ok(!(await isEnabled(page, "Next")));
});

pageTest(
  "the graph gives each colour its chances, and leads to each move",
  "/",
  async (page, gateway) => {
    await openJudged(page, gateway, [{}, { chances_after: chances(0.7, 0.2, 0.1) }, {}]);
    await headline(page, "No mistake found in 3 moves");
    assert.equal(await page.locator("#graph button").count(), 4);
    await button(page, "Move 2. Estimate: Black 10%, draw 20%, White 70%").click();
    await headline(page, "Move 2");
    assert.equal(await marbles(page), 2);
    const heights = await page.locator("#graph-2 .bar > *").evaluateAll((all) => all.map((part) => part.offsetHeight));
    assert.ok(heights[0] < heights[1] && heights[1] < heights[2], String(heights));

    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
    await headline(page, "Move 3");
    assert.equal(await page.evaluate(() => document.activeElement.id), "graph-3");
  },
  PHONE,
);

pageTest("a copied record gives the same game again, from any start", "/", async (page, { url }) => {
  for (const [start, text] of [
    [EMPTY, "4/5 1L, 4/9 3R"],
    [FIRST, JSON.stringify({ board: FIRST, player: 1, record: "4/5 1L, 4/9 3R" })],
  ]) {
    await openAfresh(page, `${url}/#mode=play&board=${start}&moves=4/5+1L,4/9+3R`);
    await headline(page, "Your move");
    await page.evaluate(() => void (navigator.clipboard.writeText = async (text) => (window.copied = text)));
    await press(page, "Copy the record");
    await button(page, "Copied").waitFor();
    assert.equal(await page.evaluate(() => window.copied), text);

    await openAfresh(page, url + REVIEW);
    assert.ok(!(await isEnabled(page, "Copy the record")));
    await review(page, text);
    await headline(page, "in 2 moves");
    assert.equal(await board(page), start);
  }

  await page.evaluate(() => void (navigator.clipboard.writeText = () => Promise.reject(new Error("not allowed"))));
  await press(page, "Copy the record");
  await button(page, "Selected: now copy it").waitFor();
  assert.match(await page.evaluate(() => String(getSelection())), /"4\/5 1L, 4\/9 3R"/);
});
