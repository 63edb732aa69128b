// The view of `/pentago/solve`: what every cell and twist is worth, and the best line.

/** @import { Move, Solution, ValuedMove } from "../api.js" */
/** @import { Board } from "./board.js" */
/** @import { View } from "./game.js" */
/** @import { Mark } from "./notation.js" */
/** @import { Twists } from "./twists.js" */

import { post } from "../api.js";
import { counted, run, say } from "../status.js";
import { after, endWords, game, searchFor } from "./game.js";
import { BestLine } from "./line.js";
import { cellAt, markOf, moveOf, moveWords, playerName, twistOf } from "./notation.js";
import { sameTwist } from "./twists.js";

/**
 * Each cell is worth its best twist, and the service lists the moves best first.
 * @param {ValuedMove[]} moves
 */
function cellMarks(moves) {
  /** @type {Map<number, Mark>} */
  const marks = new Map();
  for (const move of moves) {
    const cell = cellAt(move.pos);
    const best = marks.get(cell);
    if (!best) marks.set(cell, markOf(move));
    else if (best.outcome === "draw" && move.outcome === "unknown") {
      marks.set(cell, { outcome: "draw", text: "≥D", words: "at least a draw" });
    }
  }
  return marks;
}

/**
 * @param {Solution} solution
 * @param {string} mover
 */
function sayVerdict({ outcome, plies, horizon, complete, best_move }, mover) {
  const distance = plies ? ` in ${counted(plies, "ply", "plies")}` : "";
  const headline = {
    win: `${mover} wins${distance}`,
    loss: `${mover} loses${distance}`,
    draw: "A draw with perfect play",
    unknown: `No forced result within ${horizon} plies`,
  }[outcome];
  const advice = best_move ? `${outcome === "unknown" ? "Try" : "Play"} ${moveWords(best_move)}.` : "No move is left.";
  say(outcome, headline, complete ? advice : `${advice} More time will tell more.`);
}

/**
 * @param {Board} board
 * @param {Twists} twists
 * @returns {View}
 */
export function solveView(board, twists) {
  /** @type {Solution | undefined} */
  let solution;
  let selected = 0;

  const line = new BestLine((position, step, steps) => {
    if (step === 0 || !position.move) return showSolution();
    board.draw({ board: position.board, lines: position.end?.lines });
    board.swing(twistOf(position.move));
    twists.draw({ focus: twistOf(position.move) });
    const ending = position.end ? `: ${endWords(position.end)}` : "";
    say("plain", `Ply ${step} of ${steps}${ending}`, `Played ${moveWords(position.move)}.`);
  });

  /** @param {number} cell */
  function movesAt(cell) {
    return solution?.moves?.filter((move) => cellAt(move.pos) === cell) ?? [];
  }

  /** @param {number} cell */
  function select(cell) {
    selected = cell;
    const moves = movesAt(cell);
    board.draw({ board: game.now.board, focus: cell, marks: cellMarks(solution?.moves ?? []) });
    twists.draw({
      enabled: true,
      focus: twistOf(moves[0]),
      markFor(twist) {
        // A cell that wins by placement is listed once, and wins whatever twist is sent with it.
        return markOf(moves.find((move) => sameTwist(twistOf(move), twist)) ?? moves[0]);
      },
    });
  }

  function showSolution() {
    if (!solution) return;
    sayVerdict(solution, playerName(game.now.player));
    if (solution.best_move) select(cellAt(solution.best_move.pos));
  }

  /** @param {Move} move */
  function explore(move) {
    run(async (signal) => {
      game.push(await after(game.now, move, signal));
      board.swing(twistOf(move));
    });
  }

  return {
    async show(signal) {
      const position = game.now;
      solution = undefined;
      line.load(position, []);
      if (position.end) return say("plain", endWords(position.end), "Undo to try another move.");
      say("plain", "Searching…", `Valuing every move for ${playerName(position.player)}.`);
      solution = await post("pentago/solve", { ...searchFor(position), all_moves: true }, signal);
      line.load(position, solution.line);
      showSolution();
    },

    onCell(cell) {
      if (line.step === 0 && movesAt(cell).length > 0) select(cell);
    },

    onTwist: (twist) => explore(moveOf(selected, twist)),
  };
}
