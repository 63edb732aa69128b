import assert from "node:assert/strict";
import { pageTest } from "./harness.js";
import {
  brackets,
  button,
  detail,
  example,
  follow,
  headline,
  isInView,
  knock,
  lanesBox,
  PHONE,
  pin,
  press,
  runCurl,
} from "./page.js";

pageTest("lanes are typed and clicked, and the winning moves are marked", "/", async (page) => {
  await follow(page, "Pin alley");
  await lanesBox(page).fill("IIIII\nII\n");
  await headline(page, "6 winning moves");
  assert.equal((await brackets(page)).length, 6);

  await pin(page, 0, 4).click();
  await headline(page, "2 winning moves");
  assert.deepEqual(await brackets(page), [
    "Winning move: pins 0 to 1 in lane 0",
    "Winning move: pins 2 to 3 in lane 0",
  ]);
  assert.equal(await lanesBox(page).inputValue(), "IIII.\nII");
  assert.deepEqual(...(await runCurl(page)));

  await press(page, "Remove lane 0");
  await headline(page, "1 winning move");
  assert.equal(await lanesBox(page).inputValue(), "II");
});

pageTest("lanes are read however they are pasted", "/#game=pin-alley", async (page) => {
  const sent = async () => JSON.parse(/'(\{.*\})'/.exec(await page.locator("#curl").textContent())[1]);
  for (const text of [
    '[["IIII",".II."]]',
    '["IIII",".II."]',
    '[\n  "IIII",\n  ".II."\n]',
    '- [["IIII",".II."]]',
    '1. `["IIII", ".II."]`',
    "- IIII\n- .II.",
    "```\nIIII\n.II.\n```",
    '* {"lanes": ["IIII", ".II."]}',
    "IIII, .II.",
    "IIII;.II.;",
    "IIII/.II.",
    "IIII\t.II.",
    " IIII \r\n.II.\r\n",
    "lanes = ['IIII', '.II.'];",
    "[“IIII”, “.II.”]",
    "[IIII, .II.]",
    "('IIII', '.II.')",
    '{"IIII", ".II."}',
    '"lanes": ["IIII", ".II."],',
    '{"lanes": ["IIII", ".II."]}',
    `$ curl -d '{"lanes": ["IIII", ".II."]}' http://127.0.0.1:8080/pin-alley/winning-moves\n{"count":2}`,
  ]) {
    await lanesBox(page).fill("II");
    await lanesBox(page).fill(text);
    await headline(page, "2 winning moves");
    assert.deepEqual((await sent()).lanes, ["IIII", ".II."], text);
    assert.equal(await lanesBox(page).inputValue(), text.replaceAll("\r", ""));
  }

  await lanesBox(page).fill('{"lanes": ["II"], "take": [1, 2], "misere": true}');
  await headline(page, "2 winning moves");
  assert.ok(await page.getByLabel("Misère").isChecked());

  for (const text of ["II\nIIo", "I I I", "XII."]) {
    await lanesBox(page).fill(text);
    await headline(page, "Those lanes cannot be read");
    assert.match(await detail(page), /lane \d/i);
  }
});

pageTest("the rule is chosen, and the address brings it back", "/#game=pin-alley&lanes=III&take=2", async (page) => {
  await headline(page, "2 winning moves");
  await page.getByLabel("Misère").check();
  await headline(page, "Misère cannot be used");
  await page.getByRole("checkbox", { name: "3" }).check();
  await headline(page, "No winning move");
  await page.reload();
  await headline(page, "No winning move");
  await page.getByLabel("Misère").uncheck();
  await headline(page, "3 winning moves");
});

pageTest("pins are edited by keyboard, and lanes in X keep to it", "/#game=pin-alley&lanes=IIx/II", async (page) => {
  await headline(page, "No winning move");
  await pin(page, 0, 0).focus();
  for (const key of ["ArrowDown", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await headline(page, "1 winning move");
  assert.equal(await lanesBox(page).inputValue(), "IIx\nIX");
  await page.keyboard.press("Space");
  await headline(page, "No winning move");
});

pageTest(
  "the runs' values are shown with their XOR, unless there are too many",
  "/#game=pin-alley&lanes=IIII/.II.",
  async (page) => {
    await headline(page, "2 winning moves");
    const rows = await page
      .locator("#runs tr")
      .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent).join(" ")));
    assert.deepEqual(rows, ["0 0–3 2 10 2", "1 1–2 1 01 0", "All XOR 3 11 2"]);
    assert.match(await page.locator("#sum").textContent(), /^2 ⊕ 1 = 3\./);

    await lanesBox(page).fill("II.".repeat(1001));
    await headline(page, "1,001 winning moves");
    assert.match(await page.locator("#sum").textContent(), /too many runs/);
    assert.ok(await page.locator("#lanes-cut").isVisible());
  },
);

for (const [screen, options] of Object.entries({ desktop: { viewport: { width: 1280, height: 800 } }, phone: PHONE })) {
  pageTest(
    `16 long lanes fit a ${screen}, and the list leads to the pins`,
    "/#game=pin-alley",
    async (page) => {
      await example(page, "16 long lanes");
      await headline(page, /\d\d winning moves/);
      assert.ok(
        await page.evaluate(() => document.documentElement.scrollWidth <= document.documentElement.clientWidth),
      );
      assert.equal(await page.locator("#overview button").count(), 16);
      assert.ok((await page.locator("#overview").boundingBox()).height < 300);

      for (const move of [page.locator("#pin-moves button").last(), page.locator("#pin-moves button").nth(3)]) {
        await move.click();
        const [lane, first, last] = (await move.textContent()).match(/\d+/g);
        for (const index of [first, last]) {
          assert.ok(await isInView(pin(page, lane, index).and(page.locator(".picked"))));
          assert.equal(await pin(page, lane, index).textContent(), index);
        }
        assert.ok(await isInView(page.locator("#status")));
      }
      await press(page, /^Enlarge lane 15/);
      assert.equal(await page.locator("#lane-15 .pin").count(), 15);
    },
    options,
  );
}

const GAME = "/#game=pin-alley&mode=play&lanes=IIIIIIII/III.IIII";

for (const rule of ["", "&misere=1"]) {
  pageTest(
    `following the winning moves beats the service${rule && " at misère"}`,
    GAME + rule,
    async (page, gateway) => {
      await page.getByLabel("Show winning moves").check();
      while ((await headline(page, /Your move|win/)).startsWith("Your move")) {
        await page.locator("#pin-moves button").first().click();
        await press(page, "Knock down");
      }
      await headline(page, "You win");
      assert.match(await detail(page), rule ? /^The service took.*In misère/ : /^You took/);
      assert.ok(gateway.sent("/pin-alley/play").length > 1);
      await press(page, "New game");
      await headline(page, "Your move");
      assert.equal(await lanesBox(page).inputValue(), "IIIIIIII\nIII.IIII");
    },
  );
}

pageTest("the referee refuses a move, and its pins stay picked", GAME, async (page) => {
  await headline(page, "Your move");
  await knock(page, 0, 0, 2);
  await headline(page, "That move is not allowed");
  assert.match(await detail(page), /not 1/);
  await knock(page, 0, 3);
  await headline(page, "Your move");
  assert.match(await lanesBox(page).inputValue(), /^..\.\./);

  const lanes = await lanesBox(page).inputValue();
  await page.locator(".pin:not(.down, .fallen)").first().click();
  await press(page, "Undo");
  assert.equal(await page.locator(".picked").count(), 0);
  await press(page, "Open in Winning moves");
  assert.equal(await lanesBox(page).inputValue(), lanes);
});

pageTest("with hints off, nothing gives the moves away", "/#game=pin-alley&lanes=IIIIIIII/III.IIII", async (page) => {
  const hints = /\d+ winning move|best_move|"count"/;
  const assertNoHints = async () => {
    await headline(page, "Your move");
    assert.doesNotMatch(await page.locator("main").innerText(), hints);
    assert.deepEqual(await brackets(page), []);
  };
  await headline(page, /\d winning move/);
  await press(page, "Play from here");
  await assertNoHints();
  await knock(page, 0, 0, 1);
  await assertNoHints();
  await page.getByLabel("Show winning moves").check();
  await headline(page, "Your move");
  assert.match(await detail(page), hints);
  await page.getByLabel("Show winning moves").uncheck();
  await assertNoHints();
});

pageTest("only a winning move is advised, whatever is picked", "/#game=pin-alley", async (page, { url }) => {
  const link = (picked) => () => page.goto(`${url}/#game=pin-alley&lanes=IIII/.II.&picked=${picked}`);
  const pasted = '{"lanes":["IIII",".II."],"move":{"lane":0,"start":1,"pins":2}}';
  const first = "Knock down pins 0 to 1 in lane 0.";
  for (const [pick, advice, ringed] of [
    [() => lanesBox(page).fill(pasted), `Taking pins 1 to 2 in lane 0 does not win. ${first}`, 0],
    [link("5:3:3"), first, 0],
    [link("1:0:2"), first, 0],
    [link("0:2:2"), "Knock down pins 2 to 3 in lane 0.", 2],
  ]) {
    await pick();
    await headline(page, "2 winning moves");
    assert.equal(await detail(page), advice);
    assert.equal(await page.locator(".picked").count(), ringed);
  }
  await page.goto(`${url}/#game=pin-alley&mode=play&lanes=IIII&picked=5:3:3`);
  await headline(page, "Your move");
  assert.ok(await button(page, "Knock down").isDisabled());
});

pageTest("misère is named, and no move is taken under a rule that is refused", `${GAME}&misere=1`, async (page) => {
  await headline(page, "Your move");
  assert.match(await detail(page), /^In misère, whoever moves last loses\./);
  await press(page, "Open in Winning moves");
  await headline(page, /winning moves? in misère/);
  await press(page, "Play from here");

  await page.getByRole("checkbox", { name: "3" }).uncheck();
  await headline(page, "Misère cannot be used");
  for (const index of [0, 1]) await pin(page, 0, index).click();
  await button(page, "Knock down").dispatchEvent("click");
  await headline(page, "Misère cannot be used");
  assert.equal(await page.locator(".picked, .fallen").count(), 0);
});

pageTest("a lane that is tapped has its own moves listed and advised", "/#game=pin-alley", async (page) => {
  await lanesBox(page).fill([...Array(15).fill("II"), "IIII"].join("\n"));
  await headline(page, "2 winning moves");
  await press(page, "Enlarge lane 3");
  await headline(page, "2 winning moves");
  assert.equal(await page.locator("#pin-moves button").count(), 0);
  assert.equal(await detail(page), "Lane 3 has none. Knock down pins 0 to 1 in lane 15.");

  await lanesBox(page).fill([...Array(15).fill("II.II"), "III"].join("\n"));
  await headline(page, "33 winning moves");
  await press(page, /^Enlarge lane 15/);
  assert.deepEqual(await page.locator("#pin-moves button").allTextContents(), [
    "Lane 15: 0–1",
    "Lane 15: 0–2",
    "Lane 15: 1–2",
  ]);
  assert.equal(await detail(page), "Knock down pins 0 to 1 in lane 15.");
});

pageTest("the moves past the first thousand can be reached", "/#game=pin-alley", async (page) => {
  const lanes = Array(16).fill("III.".repeat(30));
  await lanesBox(page).fill(lanes.with(15, lanes[15].replace("II", "..")).join("\n"));
  await headline(page, "1,437 winning moves");
  assert.equal(await button(page, /^Enlarge lane \d+, with (90|87) winning moves$/).count(), 16);
  await press(page, /^Enlarge lane 15/);
  await press(page, "Show pins 117 to 118 in lane 15");
  assert.equal(await page.locator("#pin-moves button").count(), 87);
  assert.equal((await brackets(page)).length, 87);
  assert.ok(await isInView(pin(page, 15, 118).and(page.locator(".picked"))));
});

pageTest("an exception of misère is called one", "/#game=pin-alley&misere=1", async (page) => {
  for (const [lanes, verdict, words] of [
    ["II/II", "2 winning moves", /normal play the player to move loses.*exceptions, where that player wins/],
    ["II", "No winning move", /normal play the player to move wins.*exceptions, where that player loses/],
    ["IIII", /\d winning move/, /same winner here/],
  ]) {
    await lanesBox(page).fill(lanes);
    await headline(page, verdict);
    assert.match(await page.locator("#sum").textContent(), words);
  }
});

pageTest(
  "a mistyped pin is shown, wherever it is",
  "/#game=pin-alley",
  async (page) => {
    const lanes = Array(16).fill("I".repeat(120));
    const mistyped = lanes.with(11, `${"I".repeat(97)}l${"I".repeat(22)}`);
    for (const text of [mistyped.join("\n"), JSON.stringify({ lanes: mistyped })]) {
      await lanesBox(page).fill(text);
      await headline(page, "Those lanes cannot be read");
      assert.ok(await isInView(page.getByLabel("Lane 11, pin 97: mistyped as l")));
    }
    await lanesBox(page).fill(mistyped.join("\n"));
    await pin(page, 11, 97).click();
    await headline(page, "No winning move");
  },
  PHONE,
);
