// Perfect play as it thinks: its stream, Cancel, and the top moves' variations.

import assert from "node:assert/strict";
import { pageTest } from "./harness.js";
import { chances, move, solution, valued } from "./made-up.js";
import {
  back,
  board,
  button,
  cell,
  choose,
  detail,
  EMPTY,
  focused,
  headline,
  isDashed,
  isInView,
  marbles,
  openAfresh,
  paste,
  pending,
  PHONE,
  press,
  runCurl,
  SOLVED,
  TWIST,
  WIN_IN_3,
} from "./page.js";

const STREAM = "/pentago/solve/stream";
const START = `/#mode=win&ms=30000&board=${EMPTY}`;

const CENTRE = { variation: "1/5 4R, 2/5 4R, 3/5 4R, 1/1 4R" };
const CORNER = { variation: "1/1 4R, 1/5 4R, 2/1 4R, 2/5 4R" };
const EARLY = solution(
  [valued(move(1, 1), chances(0.4, 0.3, 0.3), CORNER), valued(move(2, 2), chances(0.3, 0.4, 0.3), CENTRE)],
  { final: false },
);
const LATER = solution(
  [valued(move(2, 2), chances(0.8, 0.1, 0.1), CENTRE), valued(move(1, 1), chances(0.4, 0.3, 0.3), CORNER)],
  { final: false },
);
const PROVEN = solution([valued(move(2, 2), "win", CENTRE)]);

const shares = (page) => page.locator("#chances").textContent();

/** Opens Perfect play on a stream that has sent its first line. */
async function openStream(page, gateway) {
  const stream = gateway.stream(STREAM);
  await choose(page, "Perfect play");
  await stream.send(EARLY);
  await pending(page, "Too close to call");
  return stream;
}

pageTest("the verdict, the bar and the top moves follow the stream", START, async (page, gateway) => {
  const stream = await openStream(page, gateway);
  assert.equal(await shares(page), "Estimate: Black 40%, draw 30%, White 30%");
  assert.match(await page.locator("#top-1").textContent(), /\[1, 1\]/);

  // A network may cut a line anywhere.
  const line = `${JSON.stringify(LATER)}\n`;
  await stream.write(line.slice(0, 40));
  await page.locator("#top-1").focus();
  await stream.write(line.slice(40));
  await pending(page, "Black probably wins");
  assert.equal(await shares(page), "Estimate: Black 80%, draw 10%, White 10%");
  assert.match(await page.locator("#top-1").textContent(), /\[2, 2\]/);
  assert.equal(await page.locator("#answer-status").textContent(), "HTTP 200, line 2");
  assert.equal(await focused(page), "top-1");

  gateway.answer(STREAM, PROVEN);
  await stream.send(PROVEN);
  await stream.end();
  await headline(page, /^Black wins$/);
  assert.equal(await shares(page), "Proven: a win for Black");
  assert.equal(await page.locator("#top-moves li").count(), 1);
});

pageTest("Cancel hangs up and keeps what was found, until Search again", START, async (page, gateway) => {
  const stream = await openStream(page, gateway);
  await stream.send(LATER);
  await pending(page, "Black probably wins");
  await press(page, "Cancel");
  await stream.hungUp;
  await cell(page, 6, 6).click();
  await headline(page, "Black probably wins");
  assert.match(await detail(page), /^An estimate\..* Search cancelled\.$/);
  assert.equal(await shares(page), "Estimate: Black 80%, draw 10%, White 10%");
  assert.ok(await page.locator("#top-2").isVisible());
  assert.equal(gateway.sent(STREAM).length, 1);

  gateway.answer(STREAM, PROVEN);
  await press(page, "Search again");
  await headline(page, /^Black wins$/);
  assert.doesNotMatch(await detail(page), /cancelled/);
});

pageTest(
  "a move can be made in mid-search, even as a line arrives, and ends the search",
  START,
  async (page, gateway) => {
    const stream = await openStream(page, gateway);
    await page.locator("#top-2").hover();
    await page.mouse.down();
    await stream.send({ ...EARLY, chances: chances(0.7, 0.2, 0.1) });
    await pending(page, "Black probably wins");
    gateway.hold(STREAM);
    await page.mouse.up();
    await stream.hungUp;
    await pending(page, "Searching");
    assert.equal(await board(page), "000000/010000/000000/000000/000000/000000");
  },
);

pageTest("a stream that breaks off is not taken for a finished one", START, async (page, gateway) => {
  const stream = await openStream(page, gateway);
  await stream.breakOff();
  await headline(page, "The service cannot be reached");
  gateway.answer(STREAM, PROVEN);
  await press(page, "Try again");
  await headline(page, /^Black wins$/);
});

pageTest("nor is one that ends short of its final line", START, async (page, gateway) => {
  for (const rest of ["", JSON.stringify(PROVEN).slice(0, 40)]) {
    await choose(page, "Win this turn");
    const stream = await openStream(page, gateway);
    await stream.write(rest);
    await stream.end();
    await headline(page, "The search was cut off");
    assert.equal(await shares(page), "Estimate: Black 40%, draw 30%, White 30%");
  }
  gateway.answer(STREAM, PROVEN);
  await press(page, "Try again");
  await headline(page, /^Black wins$/);
});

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

pageTest("a cell that is clicked before the first answer stays picked", START, async (page, gateway) => {
  const stream = gateway.stream(STREAM);
  await choose(page, "Perfect play");
  await pending(page, "Searching");
  await cell(page, 6, 1).click();
  await stream.send(EARLY);
  await pending(page, "Too close to call");
  gateway.hold(STREAM);
  const referee = gateway.hold("/pentago/play");
  await press(page, new RegExp(`^${TWIST}`));

  // This one comes even before the referee's answer, and its twist before the search's.
  await referee.arrived;
  await cell(page, 6, 2).click();
  referee.release();
  await pending(page, "Searching");
  await press(page, TWIST);
  await page.getByText("Valuing Black's moves.").waitFor();
  assert.equal(await board(page), "000000/000000/000000/000000/000000/120000");
});

pageTest("a search whose verdict stands still shows how far it has got", START, async (page, gateway) => {
  const stream = await openStream(page, gateway);
  await stream.send({ ...EARLY, nodes: 1500, horizon: 6 });
  await page.getByText("Positions searched: 1,500. No forced win within 6 plies.").waitFor();
  await stream.send({ ...EARLY, nodes: 2_400_000, horizon: 8 });
  await page.getByText("Positions searched: 2,400,000. No forced win within 8 plies.").waitFor();
  assert.ok(await isInView(page.locator("#progress")));
});

for (const [route, ms] of [
  [STREAM, 30000],
  ["/pentago/solve", 2500],
]) {
  pageTest(`a pasted command for ${route} shows its board, and its search as it runs`, "/", async (page, gateway) => {
    const request = { board: WIN_IN_3, player: 1, top: 3, time_limit_ms: ms };
    // Neither stream ever ends. The first is the command itself, and the second the view's search.
    const [search, command] = [gateway.stream(STREAM), gateway.stream(STREAM)];
    await paste(page, `curl -N '${gateway.url}${route}' \\\n  -d '${JSON.stringify(request)}'`);
    await pending(page, "Running the request");
    assert.equal(await board(page), WIN_IN_3);

    const referee = gateway.hold("/pentago/winning-move");
    const line = solution([valued(move(2, 1), chances(0.8, 0.1, 0.1))], { final: false });
    await command.send(line);
    await command.hungUp;
    referee.release();
    await search.send(line);
    await pending(page, "Black probably wins");
    assert.equal(await board(page), WIN_IN_3);
    assert.equal(await page.getByLabel("Time").inputValue(), String(ms));
    assert.deepEqual(gateway.sent(STREAM), [request, request]);
  });
}
