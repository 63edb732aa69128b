// A seeded random walk over the Pentago views. WALK_SEEDS names other seeds to try, such as "7 8 9".

import assert from "node:assert/strict";
import { pageTest } from "./harness.js";
import { choose, EMPTY, FIRST, headline, marbles, paste, review, WIN_IN_3 } from "./page.js";

const SEEDS = (process.env.WALK_SEEDS ?? "1 2 3").split(" ").map(Number);
const STEPS = 70;

const START = `/#mode=play&level=1&ms=100&board=${EMPTY}&moves=1/5+1R,2/5+1R,3/5+1R,4/5+1R`;
const BOARDS = [FIRST, WIN_IN_3, "00000/11", JSON.stringify({ record: "1/5 2R, 4/5 1L", time_limit_ms: 1 })];
const RECORDS = ["1/5 2R, 4/5 1L, 1/1 1L", "1/5 2R, 1/5 1L", JSON.stringify({ board: FIRST, record: "2/8 2R" })];

/** The walk presses any button or switch on show, and so finds new ones too. Cells are many, so they are a group. */
const GROUPS = ["#board button", ".twists button", ":is(#steps, #graph, #top-moves) button", "#pentago-modes input"];
const OTHERS = `:is(#pentago, #status) :is(button, input[type="radio"]):not(${GROUPS.join()}, #copy-record)`;

/** The labels of what may change the game, in any view and in Play alone. */
const SAYS_SO = /^Play (Black |White )?from here/;
const SAYS_SO_IN_PLAY = /^(Undo|New game|Start a new game|Bring back the last game|Let the service move|You play)/;
/** The labels of what may move the switch of sides. A game that is taken up again has its own side. */
const CHANGES_SIDE = /^(You play|Let the service move|Bring back the last game|Play (Black |White )?from here)/;
const MOVES = /^(Row \d|Twist the|Skip the twist)/;

/** Whole numbers below a bound, by a linear congruential generator. */
function randomFrom(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** The view and the game in progress, as a link would carry them. */
async function stateOf(page) {
  const fields = new URLSearchParams(await page.evaluate(() => location.hash.slice(1)));
  const isPlaying = fields.get("mode") === "play";
  const field = (name) => fields.get(isPlaying ? name : `play-${name}`);
  const player = field("player") ?? "1";
  const game = { board: field("board") ?? EMPTY, player, you: field("you") ?? player, moves: field("moves") ?? "" };
  return { isPlaying, game, side: field("side") ?? game.you, hasDraft: fields.has("draft-board") };
}

/** Clicks one of the controls that can be used, and returns its label. */
async function clickAny(page, selector, random) {
  const controls = page.locator(`${selector}:visible:not([aria-disabled="true"], :checked)`);
  const count = await controls.count();
  if (count === 0) return undefined;
  const control = controls.nth(random(count));
  const label = await control.evaluate((it) => it.ariaLabel ?? (it.closest("label") ?? it).textContent.trim());
  await control.click();
  return label;
}

/** Does one thing, and returns its label. */
async function takeStep(page, random) {
  const any = (list) => list[random(list.length)];
  const click = (selector) => () => clickAny(page, selector, random);
  async function pasteAny() {
    if (!(await page.locator("#paste").isVisible())) return review(page, any(RECORDS)).then(() => "Review the record");
    const label = await page.locator("#load-board").textContent();
    return paste(page, any(BOARDS)).then(() => label);
  }
  async function loadExample() {
    const menu = page.locator("#pentago-examples");
    return `Example: ${await menu.selectOption({ index: 1 + random((await menu.locator("option").count()) - 1) })}`;
  }
  const reload = () => page.reload().then(() => "Reload");
  const kinds = [...[...GROUPS, ...GROUPS, ...Array(6).fill(OTHERS)].map(click), pasteAny, loadExample, reload];
  return (await any(kinds)()) ?? takeStep(page, random);
}

for (const seed of SEEDS) {
  pageTest(`the game changes only by a move, Undo or a button that says so, from seed ${seed}`, START, async (page) => {
    const random = randomFrom(seed);
    const trail = [];
    let askedToEdit = false;
    await headline(page, "Your move");
    for (let step = 0; step < STEPS; step++) {
      // Play is one view of four, and the one that matters most.
      if (step % 20 === 0) await choose(page, "Play a game").then(() => headline(page, /./));
      const before = await stateOf(page);
      const label = await takeStep(page, random);
      await headline(page, /./);
      const { game, side, isPlaying, hasDraft } = await stateOf(page);
      trail.push(label);
      const message = `after step ${step}: ${trail.slice(-8).join(" > ")}`;

      if (before.isPlaying && MOVES.test(label)) {
        assert.deepEqual({ ...game, moves: game.moves.slice(0, before.game.moves.length) }, before.game, message);
      } else if (!SAYS_SO.test(label) && !(before.isPlaying && SAYS_SO_IN_PLAY.test(label))) {
        assert.deepEqual(game, before.game, message);
      }
      if (!CHANGES_SIDE.test(label)) assert.equal(side, before.side, message);
      if (isPlaying && !hasDraft) {
        const drawn = (await marbles(page)) - (await page.locator("#board .placing").count());
        assert.equal(drawn, game.board.replace(/[0/]/g, "").length + game.moves.split("/").length - 1, message);
      }
      const isEditing = await page.getByLabel("Edit marbles").isChecked();
      askedToEdit = isEditing && (askedToEdit || label === "Edit marbles");
      assert.equal(isEditing, askedToEdit, message);
    }
  });
}
