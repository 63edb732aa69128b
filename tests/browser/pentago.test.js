import assert from "node:assert/strict";
import { pageTest } from "./harness.js";
import {
  board,
  button,
  cell,
  choose,
  detail,
  EMPTY,
  example,
  FIRST,
  forgetAnswers,
  headline,
  isInView,
  marbles,
  openAfresh,
  paste,
  pending,
  PHONE,
  place,
  press,
  review,
  runCurl,
  TWIST,
  WIN_IN_3,
} from "./page.js";

const SOLVE = `/#mode=solve&ms=30000&board=${WIN_IN_3}`;

/** A board's rows, with other marks for 0, 1 and 2. */
const written = (marks, plain = FIRST) => plain.split("/").map((row) => [...row].map((digit) => marks[digit]));
const joined = (rows, cells, lines) => rows.map((row) => row.join(cells)).join(lines);

pageTest("the first screen shows a winning move, its twist, its five and a working curl", "/", async (page) => {
  await headline(page, "Black wins this turn");
  assert.equal(await cell(page, 3, 5).getAttribute("class"), "cell player-1 focus placing");
  assert.equal(await page.locator(".twists .focus").getAttribute("title"), "Twist the top-right block clockwise");
  assert.equal(await page.locator("#result-board .five").count(), 5);
  const [fromShell, onPage] = await runCurl(page);
  assert.deepEqual(fromShell.pos, [3, 5]);
  assert.deepEqual(fromShell, onPage);
});

pageTest("a board is edited by keyboard, and in Perfect play too", "/", async (page) => {
  await headline(page, "Black wins this turn");
  await cell(page, 1, 1).focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await headline(page, "Black cannot win this turn");
  assert.equal(await cell(page, 2, 1).getAttribute("aria-label"), "Row 2, column 1: White");

  await choose(page, "Perfect play");
  await choose(page, "Edit marbles");
  await cell(page, 2, 1).dblclick();
  await headline(page, "Black wins in 1 ply");
  assert.equal(await board(page), FIRST);
});

pageTest("every form of board that the service reads is drawn", "/", async (page) => {
  const digits = written([0, 1, 2]);
  const rule = "+-------------+";
  for (const [text, symbols] of [
    [`A1 = [${joined(digits, " ", "; ")}];`],
    [JSON.stringify(digits)],
    [JSON.stringify(FIRST.split("/"))],
    [FIRST.replaceAll("/", "")],
    [`- ${JSON.stringify(digits)}`],
    [`\`\`\`json\n{"board": "${FIRST}"}\n\`\`\``],
    [joined(written("-xo"), " ", "\n"), "-xo"],
    [FIRST.replaceAll("0", ".")],
    [`array([[${joined(written(["0.", "1.", "2."]), " ", "]\n [")}]])`],
    [`curl -d '{"board": "${FIRST}"}' http://127.0.0.1:8080/pentago/winning-move`],
    [JSON.stringify({ board: written([null, 1, 2]), symbols: "null 1 2" })],
    [`${rule}\n| ${joined(written(".WB"), " ", " |\n| ")} |\n${rule}`, ".wb"],
    [joined(written([0, 1, -1]), ",", "\r\n"), "0 1 -1"],
    [joined(written(" xo"), "", "\n"), " xo"],
    [joined(written("021"), "", "/"), "021"],
    [`${joined(written(["", 1, 2]), "\t", "\n")}\n`],
  ]) {
    await press(page, "Empty board");
    await paste(page, text, symbols);
    await headline(page, "Black wins this turn");
    assert.equal(await board(page), FIRST, text);
  }
});

pageTest("a finished board is drawn too, in every form", "/", async (page) => {
  const won = "222220/111100/000000/000000/000000/000001";
  const full = "112211/221122/112211/221122/112211/221122";
  const lists = (marks, plain) => `[[${joined(written(marks, plain), ", ", "],\n [")}]]`;
  const framed = (plain) => `+---+---+\n| ${joined(written(" xo", plain), " | ", " |\n| ")} |\n+---+---+`;
  for (const [plain, verdict] of [
    [won, "White wins"],
    [full, "A draw"],
  ]) {
    for (const [text, symbols] of [
      [joined(written(".12", plain), " ", "\n")],
      [joined(written(["0.0", "1.0", "2.0"], plain), " ", "\n")],
      [joined(written("-xo", plain), " ", "\n"), "-xo"],
      [`np.array(${lists("012", plain)})`],
      [`board2 = np.array(${lists(["0.", "1.", "2."], plain)}, dtype=np.float32)`],
      [`board = ${joined(written(".ab", plain), "", "/")}`, ".ab"],
      [lists([0, 1, -1], plain), "0 1 -1"],
      [JSON.stringify(written([null, 1, 2], plain)), "null 1 2"],
      [JSON.stringify(written(["", "x", "o"], plain)), " xo"],
      [framed(plain), " xo"],
      [`${joined(written(["", 1, 2], plain), "\t", "\n")}\n`],
      [`sep=;\n${joined(written(["", "X", "O"], plain), ";", "\n")}`, " xo"],
      [`- ${lists("012", plain)}`],
    ]) {
      await press(page, "Empty board");
      await paste(page, text, symbols);
      await headline(page, verdict);
      assert.equal(await board(page), plain, text);
    }
  }
});

pageTest("a board in other marks asks for its symbols", "/", async (page) => {
  await paste(page, joined(written(".wb"), "", "\n"));
  await headline(page, "That board cannot be read");
  await page.keyboard.type(".w");
  await page.keyboard.press("Enter");
  await headline(page, "Those symbols cannot be used");
  await page.getByLabel("Symbols").fill(".wb");
  await page.keyboard.press("Enter");
  await headline(page, "Black wins this turn");
});

pageTest("awkward text stays text in the page and the shell", "/", async (page) => {
  const text = `<b>it's</b> $(echo 0) "\\`;
  await paste(page, text);
  await headline(page, "That board cannot be read");
  const [fromShell, onPage] = await runCurl(page);
  assert.deepEqual(fromShell, onPage);
  assert.ok((await detail(page)).includes(fromShell.detail.slice(1)));
  assert.equal(await page.locator("#status b, .exchange b").count(), 0);
  await page.reload();
  await headline(page, "That board cannot be read");
  assert.equal(await page.getByLabel("Board as text").inputValue(), text);
});

pageTest("every cell and twist is valued, and playing one solves what follows", SOLVE, async (page) => {
  await headline(page, "Black wins in 3 plies");
  assert.equal(await page.locator("#board .marked").count(), 12);
  assert.equal(await page.locator("#board .focus").textContent(), "W3");
  assert.equal(await page.locator(".twists .marked").count(), 8);
  await page.locator(".twists .focus").click();
  await headline(page, "White loses in 2 plies");
  await press(page, "Undo");
  await headline(page, "Black wins in 3 plies");
});

pageTest(
  "a whole game is played against a chosen level, and then reviewed",
  "/#mode=play&ms=100",
  async (page, gateway) => {
    await page.getByLabel("Opponent").selectOption("4");
    await press(page, "New game");
    while ((await headline(page, /Your move|win|draw/)).startsWith("Your move")) {
      await page.locator("#board .player-0").first().click();
      if (/twist/.test(await headline(page, /Now twist|win|draw/))) await press(page, TWIST);
    }
    assert.match(await detail(page), /played row \d, column \d/);
    assert.deepEqual(new Set(gateway.sent("/pentago/bot").map(({ level }) => level)), new Set([4]));
    const { winner } = JSON.parse(await page.locator("#answer").textContent());
    await headline(page, { 1: "You win", 2: "The service wins", null: "A draw" }[winner]);

    const [end, moves] = [await board(page), await marbles(page)];
    await press(page, "Review this game");
    await headline(page, `in ${moves} moves`);
    await page.locator("#steps button").last().click();
    if (/'s (mistake|slip)/.test(await headline(page, `Move ${moves}`))) await press(page, "Show the move played");
    assert.equal(await board(page), end);
  },
);

pageTest(
  "the service's winning move is described, and marked where it ends up",
  `/#mode=play&level=5&board=${FIRST}`,
  async (page) => {
    await press(page, "Let the service move");
    await headline(page, "The service wins");
    assert.match(await detail(page), /The service played row 3, column 5, twisting the top-right block clockwise\.$/);
    assert.match(await page.locator("#board .focus").getAttribute("aria-label"), /^Row 2, column 4: Black/);
  },
);

pageTest("a twist that is due cannot be skipped", `/#mode=play&board=${WIN_IN_3}`, async (page) => {
  await place(page, 2, 1);
  await press(page, "Skip the twist");
  await headline(page, "That move is not allowed");
  assert.equal(await page.locator("#board .placing").count(), 1);
  await press(page, TWIST);
  await headline(page, /Your move|win/);
});

pageTest("a review marks a mistake and shows the better move", "/#mode=review&ms=30000", async (page, gateway) => {
  await headline(page, "No moves to review");
  // Black wins by a twist, but plays elsewhere and leaves White's four open.
  await review(page, JSON.stringify({ board: "000020/111210/000000/020200/010000/222200", record: "1/1 2l" }));
  await headline(page, "1 mistake in 1 move");
  assert.equal(await page.locator("#steps .mistake").count(), 1);

  await press(page, "Next mistake");
  await openAfresh(page);
  await headline(page, "Move 1: Black's mistake");
  assert.match(await detail(page), /^This missed a win in 1 move, and allowed one in 1 move\. Better was row \d/);
  assert.match(await cell(page, 1, 1).getAttribute("aria-label"), /the move played, a mistake/);
  assert.equal(await page.locator("#board .placing").count(), 1);
  await press(page, "Show the move played");
  assert.equal(await cell(page, 1, 1).getAttribute("aria-label"), "Row 1, column 1: Black");
  gateway.hold("/pentago/solve");
  await press(page, "Open in Perfect play");
  await pending(page, "Searching");
  assert.equal(await detail(page), "Valuing White's moves.");
});

pageTest(
  "a record is pasted, mended and stepped through while it is judged",
  "/#mode=review&ms=100",
  async (page, gateway) => {
    await review(page, "2/3 2l\n5/7 3r");
    await headline(page, "That record cannot be read");
    assert.equal(await page.getByLabel("Record:").inputValue(), "2/3 2l\n5/7 3r");
    await review(page, "2/3 2l\n3/7 3r");
    await headline(page, "in 2 moves");
    assert.equal(await page.getByLabel("Record:").inputValue(), "2/3 2L, 3/7 3R");

    const held = gateway.hold("/pentago/review");
    await forgetAnswers(page);
    await page.reload();
    await held.arrived;
    const asked = gateway.sent("/pentago/review").length;
    await press(page, "Next");
    await press(page, "Next");
    held.release();
    if (/'s (mistake|slip)/.test(await headline(page, "Move 2"))) await press(page, "Show the move played");
    assert.equal(await board(page), "000100/000000/000000/200000/000000/000000");
    assert.equal(gateway.sent("/pentago/review").length, asked);
    await example(page, "A game to review");
    await headline(page, /in \d\d moves/);
  },
);

pageTest(
  "on a phone nothing scrolls sideways, the board stays put and errors are in view",
  `/#mode=play&level=1&ms=100&board=${EMPTY}`,
  async (page, gateway) => {
    const top = () => page.locator("#board").evaluate((board) => board.getBoundingClientRect().top + scrollY);
    await headline(page, "Your move");
    const before = await top();
    const held = gateway.hold("/pentago/bot");
    await place(page, 2, 2);
    await press(page, TWIST);
    await pending(page, "thinking");
    await button(page, "Cancel").waitFor();
    assert.equal(await top(), before);
    held.release();
    await headline(page, "Your move");
    assert.equal(await top(), before);

    await paste(page, "0".repeat(200));
    await headline(page, "That board cannot be read");
    assert.ok(await isInView(page.locator("#status")));
    await example(page, "Win in 3 plies");
    for (const view of ["Win this turn", "Perfect play", "Play a game", "Review"]) {
      await choose(page, view);
      await headline(page, /./);
      assert.ok(
        await page.evaluate(() => document.documentElement.scrollWidth <= document.documentElement.clientWidth),
        view,
      );
    }
  },
  PHONE,
);

pageTest("an ending is given its reason, in every view", "/", async (page, { url }) => {
  // Turning the top-right block clockwise completes a five in one of the top rows, or in both.
  for (const [start, result, reason] of [
    ["111000/222120/000120/000000/000000/000000", "A draw", /^Both players have five in a row\./],
    ["110000/222120/000120/000000/000000/000000", "The service wins", /^Black's twist gave White five in a row\./],
    ["111000/220120/000120/000000/000000/000000", "You win", /^Black has five in a row\./],
  ]) {
    await page.goto(`${url}/#mode=play&ms=100&board=${start}&moves=4/9+2R`);
    await headline(page, result);
    assert.match(await detail(page), reason);
    for (const view of ["Win this turn", "Perfect play", "Review"]) {
      await choose(page, view);
      if (view !== "Perfect play") await page.locator("#fetch-game").click();
      if (view === "Review") await press(page, "Next");
      await headline(page, /wins|draw|Move 1/);
      assert.match(await detail(page), reason, view);
    }
  }
});
