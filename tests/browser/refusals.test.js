// A pasted request or a link gets the service's own answer, or an error.

import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { pageTest } from "./harness.js";
import {
  board,
  choose,
  detail,
  EMPTY,
  FIRST,
  headline,
  lanesBox,
  marbles,
  paste,
  press,
  review,
  runCurl,
  WIN_IN_3,
} from "./page.js";

/** Checks that the page sent this very body, and tells the service's refusal of it. */
async function assertRefused(page, body) {
  await page.locator('#status.error[aria-busy="false"]').waitFor();
  assert.ok((await page.locator("#curl").textContent()).endsWith(`'${body}'`), body);
  const [fromShell] = await runCurl(page);
  assert.ok((await detail(page)).includes(fromShell.detail.slice(1)), body);
}

const ticks = (page) => page.locator("#take :checked").evaluateAll((all) => all.map(({ value }) => value).join());

pageTest("the service judges a pasted pin alley request", "/#game=pin-alley&lanes=II", async (page) => {
  for (const body of [
    '{"lanes":["IIII"],"takes":[1,2]}',
    '{"lanes":["IIII"],"misere":"true"}',
    '{"lanes":["IIII"],"take":"2"}',
    '{"lanes":["IIII"],"take":[1],"take":[2]}',
    '{"lanes":["IIII"],"limit":-1}',
    '{"lanes":["IIII"],"take":[1,2]',
    '{"lane":["IIII"]}',
    '["II/II"]',
    '[["II"], ["II"]]',
  ]) {
    await lanesBox(page).fill(body);
    await assertRefused(page, body);
  }
  await lanesBox(page).fill(`curl -d '{"lanes":["IIII"]}' 'localhost:8080/pin-alley/winning-moves?take=1,2'`);
  await assertRefused(page, '{"lanes":["IIII"]}');
  await page.reload();
  await press(page, "Discard");
  await headline(page, "1 winning move");
  assert.equal(await lanesBox(page).inputValue(), "II");
});

pageTest("the service judges a pasted Pentago request", "/", async (page) => {
  for (const keys of ['"players":2', '"player":"2"', '"player":3', '"level":9', '"player":1,"player":2']) {
    const body = `{"board":"${FIRST}",${keys}}`;
    await paste(page, body);
    await assertRefused(page, body);
  }
  const body = `{"board":"${FIRST}","all_moves":true}`;
  await paste(page, `curl -d '${body}' http://127.0.0.1:8080/pentago/winning-move`);
  await assertRefused(page, body);

  await choose(page, "Review");
  await review(page, '{"record":"1/5 2R","moves":[]}');
  await assertRefused(page, '{"record":"1/5 2R","moves":[]}');
});

pageTest("a request owes nothing to the controls", "/#ms=30000", async (page) => {
  const url = "http://127.0.0.1:8080/pentago";
  for (const [command, verdict] of [
    [`curl -d '{"board": "${FIRST}"}' ${url}/winning-move`, "Black wins this turn"],
    [`curl.exe -sd "{\\"board\\": \\"${FIRST}\\"}" ${url}/winning-move/`, "Black wins this turn"],
    [`{'board': '${FIRST}'}`, "Black wins this turn"],
    [`$ curl ${url}/solve \\\n  --json '{"board": "${WIN_IN_3}"}'`, "Black wins in 3 plies"],
    [`{"board": "${FIRST}", "move": {"pos": [3, 5], "rot": [[0, 1], [0, 0]]}}`, /^Black wins$/],
  ]) {
    await choose(page, "White (2) moves");
    await paste(page, command, "021");
    await headline(page, verdict);
  }
  await choose(page, "Review");
  await review(page, '{"record": "1/5 2R", "time_limit_ms": 1}');
  await page.getByLabel("Time").selectOption("100");
  await headline(page, "in 1 move");
  assert.equal(await board(page), EMPTY);
});

pageTest("a request with a record goes to the route that takes its other keys", "/#ms=100", async (page, gateway) => {
  for (const [keys, route, view, count] of [
    [{ top: 2, time_limit_ms: 1 }, "solve/stream", "Perfect play", 2],
    [{ move: "1/1 4R" }, "play", "Win this turn", 3],
    [{ level: 1 }, "bot", "Win this turn", 2],
    [{}, "review", "Review", 0],
  ]) {
    const request = { record: "1/5 2R, 4/5 1L", ...keys };
    await choose(page, "Win this turn");
    await paste(page, JSON.stringify(request));
    await headline(page, /win|loses|draw|Too close|in 2 moves/);
    assert.deepEqual(
      gateway.sent(`/pentago/${route}`).filter((sent) => isDeepStrictEqual(sent, request)),
      [request],
    );
    assert.ok(await page.getByRole("radio", { name: view }).isChecked(), view);
    assert.equal(await marbles(page), count, route);
  }
});

pageTest("a record in the box for a board is pointed to Review", "/#ms=100", async (page) => {
  const moves = [
    {
      pos: [2, 2],
      rot: [
        [0, 1],
        [0, 0],
      ],
    },
  ];
  for (const [view, text, count] of [
    ["Play a game", "1. 1/5 2R, 4/5 1L", "2 moves"],
    ["Play a game", JSON.stringify(moves), "1 move"],
    ["Win this turn", "b2v e5s a1t", "3 moves"],
  ]) {
    await choose(page, view);
    await paste(page, text);
    await headline(page, "That looks like a record");
    await press(page, "Open in Review");
    await headline(page, `in ${count}`);
  }
  await choose(page, "Play a game");
  await headline(page, "Your move");
  assert.equal(await board(page), EMPTY);
});

pageTest("the box and the ticks agree", "/#game=pin-alley&take=4&misere=1", async (page) => {
  await lanesBox(page).fill('{"lanes": ["IIII"], "take": [1]}');
  await headline(page, "No winning move");
  assert.equal(await ticks(page), "1");
  assert.ok(!(await page.getByLabel("Misère").isChecked()));

  await page.getByRole("checkbox", { name: "2" }).check();
  assert.equal(await lanesBox(page).inputValue(), "IIII");
  await lanesBox(page).press("End");
  await lanesBox(page).press("I");
  await headline(page, "1 winning move");
  assert.equal(await ticks(page), "1,2");

  await lanesBox(page).fill(`curl -d '["IIII", ".II."]' http://127.0.0.1:8080/pin-alley/winning-moves`);
  await headline(page, "2 winning moves");
  assert.equal(await ticks(page), "2,3");
});

pageTest("a link's switches mean what they say", "/", async (page, { url }) => {
  for (const [fields, verdict] of [
    ["misere=0", "1 winning move"],
    ["misere=1", "No winning move"],
    ["misere=false", "1 winning move"],
    ["misere=True", "No winning move"],
  ]) {
    await page.goto(`${url}/#game=pin-alley&lanes=II&${fields}`);
    await headline(page, verdict);
  }
  for (const [game, field, verdict] of [
    ["game=pin-alley&lanes=II", "misere=maybe", "1 winning move"],
    ["game=pin-alley&lanes=II", "take=2,x", "1 winning move"],
    ["game=pin-alley&lanes=II/II", "moves=0:0:2,1:0", "1 winning move"],
    ["game=pentago", "player=white", "Black wins this turn"],
  ]) {
    await page.goto(`${url}/#${game}&${field}`);
    await headline(page, "That link cannot be read");
    assert.equal(await detail(page), `It has ${field}.`);
    await press(page, "Open anyway");
    await headline(page, verdict);
  }
});

pageTest("an illegal move anywhere in a link is an error, in every view", "/", async (page, { url }) => {
  const pentago = `level=1&ms=100&board=${EMPTY}&moves=1/5+1R,1/5+1R,2/5+1R,3/5+1R`;
  await page.goto(`${url}/#mode=review&${pentago}`);
  await headline(page, "cannot be played");
  for (const mode of ["solve", "play", "win"]) {
    await page.goto(`${url}/#mode=${mode}&${pentago}`);
    await headline(page, "Move 2 cannot be played");
  }
  await press(page, "Stop before it");
  await headline(page, "White cannot win");
  assert.equal(await marbles(page), 1);

  for (const moves of ["0:0:2,0:1:2,1:0:2", "0:0:2,0:2:1,1:0:2", "0:0:2,0:4:2,1:0:2", "0:0:2,5:0:2"]) {
    for (const mode of ["play", "count"]) {
      await page.goto("about:blank");
      await page.goto(`${url}/#game=pin-alley&mode=${mode}&lanes=IIIII/IIII&moves=${moves}`);
      await headline(page, "Move 2 cannot be played");
    }
  }
  await press(page, "Stop before it");
  assert.equal(await lanesBox(page).inputValue(), "..III\nIIII");
});
