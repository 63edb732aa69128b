// Perfect play makes two searches, and names one best move.

import assert from "node:assert/strict";
import { pageTest } from "./harness.js";
import { chances, move, solution, valued } from "./made-up.js";
import { detail, EMPTY, headline, openAfresh, SOLVED } from "./page.js";

/** It has no symmetry, so that every move is unlike the others. */
const LOPSIDED = "000000/000000/120000/000000/000000/000000";

const listed = (page) => page.locator("#top-moves li > :first-child").allTextContents();

/** Checks that the banner, the list, the rings and the answer on show agree, and returns that answer. */
async function assertOneBestMove(page) {
  await headline(page, SOLVED);
  const answer = JSON.parse(await page.locator("#answer").textContent());
  const [row, column] = answer.best_move.pos;
  const twist = (await page.locator(".twists .focus").getAttribute("title")).replace(/^Twist |:.*/g, "");
  const words = `row ${row}, column ${column}, twisting ${twist}`;
  const top = await page.locator("#top-1").getAttribute("title");
  assert.ok((await detail(page)).includes(words), await detail(page));
  assert.ok(top.startsWith(`1st: ${words}: ${answer.moves[0].outcome.replace("unknown", "an estimated")}`), top);
  assert.ok(
    (await page.locator("#board .focus").getAttribute("aria-label")).startsWith(`Row ${row}, column ${column}`),
  );
  return answer;
}

async function openSearched(page, gateway, first, second, board = LOPSIDED) {
  gateway.answer("/pentago/solve", (request) => (request.top ? first : second));
  await openAfresh(page, `${gateway.url}/#mode=solve&board=${board}`);
}

pageTest("the service's own searches give one best move", "/", async (page, { url }) => {
  await page.goto(`${url}/#mode=solve&ms=100&board=021002/000000/000012/001201/000100/001202`);
  await assertOneBestMove(page);
});

pageTest("so do searches that disagree, in whatever way", "/", async (page, gateway) => {
  const at = (column, worth, more) => valued(move(1, column), worth, more);
  const guesses = [at(1, chances(0.3, 0.3, 0.4)), at(2, chances(0.2, 0.4, 0.4)), at(3, chances(0.1, 0.4, 0.5))];
  const [one, two, three] = ["1]W? 30.0% L? 40.0%", "2]W? 20.0% L? 40.0%", "3]W? 10.0% L? 50.0%"];
  const unproven = { outcome: "unknown", chances: chances(0.1, 0.8, 0.1) };
  const hopeful = at(4, chances(0.9, 0.05, 0.05));
  for (const [first, second, list, shown] of [
    // The second search finds a win, a safe draw, a quicker win, and then that the best guess loses.
    [guesses, solution([at(4, "win"), ...guesses]), ["4]win", one, two], "second"],
    [guesses, solution([at(4, "draw"), ...guesses], unproven), ["4]draw", one, two], "second"],
    [
      [at(1, "win"), guesses[1]],
      solution([at(4, "win", { plies: 7 }), at(1, "win")]),
      ["4]win in 7", "1]win"],
      "second",
    ],
    [guesses, solution([...guesses.slice(1), at(1, "loss")]), [two, three, "1]loss"], "second"],
    // A short search's guess unseats nothing, and nor does a proof about a lesser move.
    [guesses, solution([hopeful, ...guesses]), [one, two, three], "first"],
    [guesses, solution([hopeful, at(2, "loss")]), [one, three, "2]loss"], "first"],
    // Another replica may know less.
    [[at(1, "win"), guesses[1]], solution([hopeful, ...guesses]), ["1]win", two], "first"],
  ]) {
    const answers = { first: solution(first), second };
    await openSearched(page, gateway, answers.first, answers.second);
    assert.deepEqual(await assertOneBestMove(page), answers[shown]);
    assert.deepEqual(
      (await listed(page)).map((text) => text.replace(/^.*\[1, /, "")),
      list,
    );
  }
});

pageTest("moves that leave the same board, even mirrored, are listed once", "/", async (page, gateway) => {
  const guesses = [2, 3].map((row) => valued(move(row, row), chances(0.5, 0.3, 0.2)));
  const wins = [move(1, 2), move(1, 2, 6), move(2, 1), move(1, 5, 4), move(1, 3)].map((won) => valued(won, "win"));
  await openSearched(page, gateway, solution(guesses), solution([...wins, ...guesses]), EMPTY);
  await assertOneBestMove(page);
  assert.deepEqual(await listed(page), ["1st[1, 2]win", "2nd[1, 3]win"]);
});

pageTest("a guessed variation is dropped once its move is proven", "/", async (page, gateway) => {
  const guess = (column) => valued(move(1, column), chances(0.5, 0.3, 0.2), { variation: `1/${column} 4R, 2/5 4R` });
  const second = solution([valued(move(1, 4), "win"), valued(move(1, 1), "win"), { ...guess(2), variation: null }]);
  await openSearched(page, gateway, solution([1, 2, 3].map(guess)), second);
  await headline(page, "Black wins");
  assert.deepEqual(await page.locator("#variation-2, #variation-3").allTextContents(), [
    "thenno reply is given",
    "then[2, 5]",
  ]);
});

pageTest("the list shows the chances that decide its order", "/", async (page, gateway) => {
  const answer = solution([
    valued(move(1, 1), chances(0.254, 0.586, 0.16)),
    valued(move(1, 2), chances(0.246, 0.6, 0.154)),
  ]);
  await openSearched(page, gateway, answer, answer);
  await assertOneBestMove(page);
  assert.deepEqual(await listed(page), ["1st[1, 1]W? 25.4% L? 16.0%", "2nd[1, 2]W? 24.6% L? 15.4%"]);
  assert.ok(await page.getByText("by win minus loss").isVisible());
});
