// Slow and failing requests.

import assert from "node:assert/strict";
import { BAD_GATEWAY } from "./gateway.js";
import { pageTest, startService } from "./harness.js";
import {
  brackets,
  button,
  cell,
  choose,
  detail,
  doubleClick,
  EMPTY,
  FIRST,
  follow,
  headline,
  knock,
  lanesBox,
  marbles,
  openAfresh,
  pending,
  place,
  press,
  TWIST,
  WIN_IN_3,
} from "./page.js";

const NEW_GAME = `/#mode=play&level=1&board=${EMPTY}`;

pageTest("the old verdict goes as soon as the position changes", "/", async (page, gateway) => {
  await headline(page, "Black wins this turn");
  let held = gateway.hold();
  await press(page, "Empty board");
  await pending(page, "Asking");
  assert.equal(await page.locator("#pentago :is(.player-1, .five, .focus, .turning)").count(), 0);
  held.release();
  await headline(page, "cannot win");

  await follow(page, "Pin alley");
  await lanesBox(page).fill("IIIII\nII");
  await headline(page, "6 winning moves");
  held = gateway.hold();
  await lanesBox(page).fill("II\nII");
  await pending(page, "Asking");
  assert.deepEqual(await brackets(page), []);
  assert.equal(await page.locator(":is(#pin-moves button, #runs td, #sum):visible").count(), 0);
  await held.arrived;
  await lanesBox(page).fill("II");
  await held.hungUp;
  held.release();
  await headline(page, "1 winning move");
});

pageTest("a game goes on after any one of its requests fails", NEW_GAME, async (page, gateway) => {
  let turns = 0;
  for (const route of ["/pentago/play", "/pentago/bot", "/pentago/winning-move"]) {
    await page.locator("#board .player-0").first().click();
    await headline(page, "Now twist");
    const mend = gateway.fail(route, BAD_GATEWAY);
    await press(page, TWIST);
    await headline(page, "The service did not answer");
    mend();
    await press(page, "Try again");
    await headline(page, "Your move, as Black");
    assert.equal(await marbles(page), 2 * ++turns);
  }

  await page.goto(`${gateway.url}/#game=pin-alley&mode=play&lanes=II/II/II/II/II/II`);
  for (const [lane, route] of [
    [5, "/pin-alley/play"],
    [4, "/pin-alley/winning-moves"],
  ]) {
    await headline(page, "Your move");
    const mend = gateway.fail(route, BAD_GATEWAY);
    await knock(page, lane, 0, 1);
    await headline(page, "The service did not answer");
    assert.ok(await button(page, "Let the service move").isDisabled());
    mend();
    await press(page, "Try again");
  }
  await headline(page, "Your move");
  assert.equal(await lanesBox(page).inputValue(), "..\n..\nII\nII\n..\n..");
});

pageTest("a game outlasts a restart of the service", "/", async (page, _, context) => {
  let service = await startService();
  context.after(() => service.stop());
  await page.goto(service.url + NEW_GAME);
  await place(page, 2, 2);
  await service.stop();
  await press(page, TWIST);
  await headline(page, "The service cannot be reached");
  service = await startService([], new URL(service.url).port);
  await press(page, "Try again");
  await headline(page, "Your move, as Black");
  assert.equal(await marbles(page), 2);
});

pageTest("a double click is one move, however late its second half", NEW_GAME, async (page, { url }) => {
  async function pressTwice(target, verdict) {
    await headline(page, /./);
    await doubleClick(page, target);
    await headline(page, verdict);
  }

  await pressTwice(button(page, "Let the service move"), "Your move, as White");
  assert.equal(await marbles(page), 1);
  await page.locator("#board .player-0").first().click();
  await pressTwice(button(page, TWIST), "Your move, as White");
  assert.equal(await marbles(page), 3);

  await page.goto(`${url}/#mode=solve&ms=30000&board=${WIN_IN_3}`);
  await headline(page, "Black wins in 3 plies");
  await pressTwice(page.locator(".twists .focus"), "White loses in 2 plies");

  await page.goto(`${url}/#game=pin-alley&mode=play&lanes=II/II/II`);
  await pressTwice(button(page, "Let the service move"), "Your move");
  assert.equal(await lanesBox(page).inputValue(), "..\nII\nII");
});

pageTest("a double click changes one lane, though the controls move under it", "/", async (page, { url }) => {
  for (const [name, lanes] of [
    ["Remove lane 0", "III\nIIII"],
    ["Shorten lane 0", "I\nIII\nIIII"],
    ["Add a lane", "II\nIII\nIIII\nIIIII"],
  ]) {
    await page.goto(`${url}/#game=pin-alley&lanes=II/III/IIII`);
    await headline(page, /winning move/);
    // The right end of "Add a lane" is where the new lane's first pin comes.
    await doubleClick(page, button(page, name));
    await headline(page, /winning move/);
    assert.equal(await lanesBox(page).inputValue(), lanes, name);
  }
});

pageTest(
  "each press of Next counts on a slow link",
  "/#mode=solve&ms=30000&board=020211/122122/000021/002011/012211/010002",
  async (page, gateway) => {
    await headline(page, "Black wins in 5 plies");
    const before = await marbles(page);
    const held = gateway.hold();
    for (let ply = 0; ply < 4; ply++) await press(page, "Next");
    held.release();
    await headline(page, "Ply 4 of 5");
    assert.equal(await marbles(page), before + 4);
    assert.equal(gateway.sent("/pentago/play").length, 4);
  },
);

pageTest("whatever goes wrong is told in plain words", "/", async (page, gateway) => {
  const busy = JSON.stringify({ status: 503, code: "busy", detail: "too many searches" });
  for (const [answer, words, more] of [
    [BAD_GATEWAY, "The service did not answer", /HTTP 502/],
    [{ status: 429, body: '{"message": "slow down"}' }, "Too many requests", /wait/],
    [{ status: 503, body: busy }, "The service is busy", /^Too many searches\.$/],
    [{ status: 401 }, "The service did not answer", /HTTP 401/],
    [{ status: 200, type: "text/html", body: "<b>Sign in</b>" }, "The service did not answer", /gateway/],
  ]) {
    const mend = gateway.fail("/", answer);
    await (answer === BAD_GATEWAY ? press(page, "Empty board") : press(page, "Try again"));
    await headline(page, words);
    assert.match(await detail(page), more);
    assert.equal(await page.locator("#status b, .exchange b").count(), 0);
    mend();
  }
  await press(page, "Try again");
  await headline(page, "Black cannot win this turn");
});

pageTest("a gateway's own JSON is never taken for an answer, on any route", "/", async (page, gateway) => {
  const pins = "game=pin-alley&mode=play&lanes=II/II/II&moves=0:0:2";
  const game = `level=1&ms=100&board=${EMPTY}&moves=1/5+1R`;
  for (const [route, link, verdict] of [
    ["/pin-alley/play", pins, "Your move"],
    ["/pin-alley/winning-moves", pins, "Your move"],
    ["/pentago/winning-move", "mode=win", "Black wins this turn"],
    ["/pentago/play", `mode=play&${game}`, "Your move"],
    ["/pentago/bot", `mode=play&${game}`, "Your move"],
    ["/pentago/review", `mode=review&${game}`, "in 1 move"],
    ["/pentago/solve/stream", "mode=solve&ms=100", "Black wins in 1 ply"],
  ]) {
    const mend = gateway.answer(route, { status: "ok", moves: [] });
    await openAfresh(page, `${gateway.url}/#${link}`);
    await headline(page, "The service did not answer");
    mend();
    await press(page, "Try again");
    await headline(page, verdict);
  }
});

pageTest(
  "a search shows its clock, hangs up on Cancel and can be tried again",
  `/#ms=30000&board=${WIN_IN_3}`,
  async (page, gateway) => {
    const held = gateway.hold("/pentago/solve");
    await choose(page, "Perfect play");
    await held.arrived;
    await page.locator("#elapsed", { hasText: /\d s/ }).waitFor();
    await press(page, "Cancel");
    await held.hungUp;
    await headline(page, "Cancelled");
    held.release();
    await press(page, "Try again");
    await headline(page, "Black wins in 3 plies");
    await cell(page, 2, 1).click();
    await headline(page, "Black wins in 3 plies");
    const asked = gateway.sent("/pentago/solve/stream").map(({ top }) => (top ? "top" : "all"));
    assert.deepEqual(asked, ["top", "top", "all"]);
  },
);

pageTest("every search works under a low ceiling on time", "/", async (page, _, context) => {
  const service = await startService(["--max-time-limit-ms", "500"]);
  context.after(service.stop);
  for (const ms of [1000, 30000]) {
    await page.goto(`${service.url}/#mode=solve&ms=${ms}&board=${WIN_IN_3}`);
    await headline(page, /Black|draw|Too close/);
  }
  assert.equal(await page.locator("#ceiling").textContent(), "This service allows at most 0.5 s.");
  await page.goto(`${service.url}/#mode=play&level=5&you=2&ms=5000&board=${FIRST}`);
  await headline(page, "The service wins");
  await press(page, "Review this game");
  await headline(page, "in 1 move");
});
