// A game of pin alley against the service, which chooses its own moves and checks yours.

/** @import { PinAnswer, PinMove } from "../api.js" */

import { post } from "../api.js";
import { button, enable, find } from "../dom.js";
import { counted, run, say } from "../status.js";
import { analyse, game, overwrite } from "./game.js";
import { drawLanes, isStanding, moveWords } from "./lanes.js";

/** Long enough to see your own pins fall before the reply. */
const REPLY_DELAY_MS = 400;

const hints = find("alley-hints", HTMLInputElement);
const knock = button("knock", () => run(knockPicked));
const serviceMoves = button("alley-service-moves", () => {
  if (turn?.best_move) play(turn.best_move, "service");
});

/** @type {PinAnswer | undefined} The position's value, while it is your turn. */
let turn;
/** @type {{ lane: number, pins: Set<number> }} */
let picked = { lane: 0, pins: new Set() };

function draw() {
  drawLanes({
    lanes: game.now.lanes,
    marked: hints.checked ? turn?.moves : [],
    fallen: game.now.move,
    isPicked: (lane, pin) => lane === picked.lane && picked.pins.has(pin),
    onPin: pick,
  });
  enable(knock, game.now.take.includes(picked.pins.size));
  enable(serviceMoves, Boolean(turn?.best_move));
}

/**
 * @param {number} lane
 * @param {number} pin
 */
function pick(lane, pin) {
  if (!turn?.best_move || !isStanding(game.now.lanes[lane][pin])) return;
  if (lane !== picked.lane) picked = { lane, pins: new Set() };
  if (!picked.pins.delete(pin)) picked.pins.add(pin);
  draw();
}

/**
 * The picked pins are a move if, with only them standing, the service finds a move that takes them all.
 * @param {AbortSignal} signal
 */
async function knockPicked(signal) {
  const { lane, pins } = picked;
  const alone = Array.from({ length: Math.max(...pins) + 1 }, (_, pin) => (pins.has(pin) ? "I" : ".")).join("");
  const request = { lanes: [alone], take: [pins.size] };
  const { best_move } = await post("pin-alley/winning-moves", request, signal, { background: true });
  if (best_move) play({ ...best_move, lane }, "you");
  else say("error", "That is not a move", "Pick pins that stand side by side.");
}

/**
 * @param {PinMove} move
 * @param {"you" | "service"} by
 */
function play(move, by) {
  const { lanes, take } = game.now;
  game.push({ lanes: overwrite(lanes, move.lane, move.start, ".".repeat(move.pins)), take, move, by });
}

/** @param {AbortSignal} signal */
export async function showPlay(signal) {
  const { take, move, by } = game.now;
  turn = undefined;
  picked.pins.clear();
  draw();
  const answer = await analyse(game.now, signal);

  if (by === "you") {
    if (!answer.best_move) return say("win", "You win", "The service has no move left.");
    say("plain", "The service moves…", "");
    await new Promise((resolve) => setTimeout(resolve, REPLY_DELAY_MS));
    signal.throwIfAborted();
    return play(answer.best_move, "service");
  }

  turn = answer;
  draw();
  const last = move ? `The service took ${moveWords(move)}. ` : "";
  if (!answer.best_move) return say("loss", "The service wins", `${last}You have no move left.`);
  const sizes = new Intl.ListFormat("en", { type: "disjunction" }).format(take.map(String));
  say("plain", `Your move: take ${sizes}`, `${last}You have ${counted(answer.count, "winning move")}.`);
}

hints.addEventListener("change", draw);
