// Stepping through the top moves' variations.

import assert from "node:assert/strict";
import { pageTest } from "./harness.js";
import { chances, move, solution, valued } from "./made-up.js";
import {
  back,
  board,
  button,
  choose,
  detail,
  headline,
  isDashed,
  isInView,
  marbles,
  openAfresh,
  pending,
  PHONE,
  press,
  runCurl,
  SOLVED,
  WIN_IN_3,
} from "./page.js";
import { EARLY, LATER, openStream, shares, START, STREAM } from "./thinking.js";

pageTest("a variation is stepped through as a guess, while the search goes on", START, async (page, gateway) => {
  gateway.answer("/pentago/solve", solution([valued(move(6, 6), chances(0.6, 0.3, 0.1))]));
  const stream = await openStream(page, gateway);
  assert.equal(await page.locator("#variation-2").textContent(), "then[2, 5][5, 2][1, 1]");
  await page.locator("#variation-2").click();
  await pending(page, "Ply 1 of 4");
  await page.getByText("Estimate: Black 10%, draw 30%, White 60%").waitFor();
  await press(page, "Next");
  await stream.send(LATER);
  await page.locator('#variation-1[aria-current="true"]').waitFor();
  await press(page, "Next");
  await pending(page, "Ply 3 of 4");
  assert.equal(await board(page), "000000/010020/000000/000000/010000/000000");
  assert.match(await detail(page), /^A guess\./);
  assert.ok(await isDashed(page.locator("#status")));
  assert.equal(gateway.sent(STREAM).length, 1);

  await openAfresh(page);
  await headline(page, "Ply 3 of 4");
  await press(page, "Play from here");
  await headline(page, "Your move, as White");
  assert.equal(await marbles(page), 3);
});

pageTest(
  "each of the service's top moves has a variation that can be played to its end",
  `/#mode=solve&ms=100&moves=1/1+4R,4/5+1L`,
  async (page) => {
    for (const rank of [1, 2, 3]) {
      await headline(page, /Ply|wins|loses|draw|Too close/);
      const [, first] = /^\w+: ([^:]*):/.exec(await page.locator(`#top-${rank}`).getAttribute("title"));
      await page.locator(`#variation-${rank}`).click();
      const [length] = /\d+$/.exec(await headline(page, "Ply 1 of"));
      assert.ok((await detail(page)).includes(`Black plays ${first}.`));
      await page.locator("#steps button").last().click();
      await headline(page, `Ply ${length} of ${length}`);
      assert.equal(await marbles(page), 2 + Number(length));
    }
  },
);

pageTest(
  "a proven line is called one, and the stream's curl command works",
  `/#mode=solve&ms=30000&board=${WIN_IN_3}`,
  async (page) => {
    await headline(page, SOLVED);
    assert.equal(await page.locator("#line-title").textContent(), "Best line proven");
    const [fromShell, onPage] = await runCurl(page);
    assert.deepEqual([fromShell.plies, onPage.plies], [3, 3]);
    await button(page, /^Step through the 1st/).click();
    await headline(page, "Ply 1 of 3");
    assert.ok(!(await isDashed(page.locator("#status"))));
    assert.equal(await shares(page), "Proven: a win for Black");
  },
);

pageTest("a proven variation may stop at its first move, without ending the game", START, async (page, gateway) => {
  gateway.answer("/pentago/solve", solution([valued(move(2, 2), "win", { variation: "1/5 4R" })]));
  await choose(page, "Perfect play");
  await headline(page, /^Black wins$/);
  assert.equal(await page.locator("#variation-1").textContent(), "thenno reply is given");
  assert.equal(await page.locator("#line-title").textContent(), "Variation keeps the proven outcome");
  await page.locator("#variation-1").click();
  await headline(page, /^Ply 1 of 1$/);
  assert.doesNotMatch(await detail(page), /guess/);
});

pageTest("a proven variation stays proven when the search lengthens it", START, async (page, gateway) => {
  const proven = (variation) => solution([valued(move(2, 2), "win", { variation })], { final: false });
  const stream = await openStream(page, gateway);
  await stream.send(proven("1/5 4R"));
  await pending(page, /^Black wins$/);
  await page.locator("#variation-1").click();
  await pending(page, /^Ply 1 of 1$/);
  await stream.send(proven("1/5 4R, 2/5 4R, 3/5 4R"));
  await page.locator("#variation-1", { hasText: "[5, 2]" }).waitFor();
  assert.equal(await page.locator("#line-title").textContent(), "Variation keeps the proven outcome");
  assert.doesNotMatch(await detail(page), /guess/);
});

for (const [screen, options] of Object.entries({ desktop: { viewport: { width: 1280, height: 900 } }, phone: PHONE })) {
  pageTest(
    `on a ${screen}, a variation's controls act on its board or say otherwise`,
    `${START}&moves=4/9+1R`,
    async (page, gateway) => {
      gateway.answer("/pentago/solve", { ...EARLY, final: true });
      await choose(page, "Perfect play");
      await page.locator("#variation-2").click();
      await press(page, "Next");
      await headline(page, "Ply 2 of 4");
      assert.ok(await isInView(page.getByText("before the variation")));
      await press(page, "Undo");
      await headline(page, "Ply 1 of 4");
      gateway.hold("/pentago/review");
      await press(page, "Review these moves");
      await page.getByText("Judging 2 moves.").waitFor();
      await back(page);
      await press(page, "Undo");
      await headline(page, "Too close to call");
      assert.equal(await marbles(page), 1);
      assert.equal(await page.getByText("before the variation").count(), 0);
    },
    options,
  );
}
