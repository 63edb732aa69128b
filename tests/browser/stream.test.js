// Perfect play as it thinks: its stream, Cancel, and what can be done meanwhile.

import assert from "node:assert/strict";
import { pageTest } from "./harness.js";
import { chances, move, solution, valued } from "./made-up.js";
import {
  board,
  cell,
  choose,
  detail,
  focused,
  headline,
  isInView,
  paste,
  pending,
  press,
  TWIST,
  WIN_IN_3,
} from "./page.js";
import { EARLY, LATER, openStream, PROVEN, shares, START, STREAM } from "./thinking.js";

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

pageTest("a stream that stops short of its final line is cut off, however it stops", START, async (page, gateway) => {
  for (const stop of ["end", "breakOff"]) {
    for (const rest of ["", JSON.stringify(PROVEN).slice(0, 40)]) {
      await choose(page, "Win this turn");
      const stream = await openStream(page, gateway);
      await stream.write(rest);
      await stream[stop]();
      await headline(page, "The search was cut off");
      assert.equal(await shares(page), "Estimate: Black 40%, draw 30%, White 30%");
      assert.ok(await page.locator("#top-2").isEnabled());
      assert.deepEqual(JSON.parse(await page.locator("#answer").textContent()), EARLY);
    }
  }
  gateway.answer(STREAM, PROVEN);
  await press(page, "Try again");
  await headline(page, /^Black wins$/);
});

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
