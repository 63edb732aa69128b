// A game against the service: `/pentago/solve` chooses its moves and `/pentago/play` referees.

/** @import { Move } from "../api.js" */
/** @import { Board } from "./board.js" */
/** @import { Position, View } from "./game.js" */
/** @import { Twist } from "./notation.js" */
/** @import { Twists } from "./twists.js" */

import { post } from "../api.js";
import { button, enable } from "../dom.js";
import { run, say } from "../status.js";
import { after, game, requestFor, searchFor } from "./game.js";
import { cellAt, cellsOf, moveOf, moveWords, playerName, twistOf } from "./notation.js";

/** @param {Position} position A finished game, whose `player` made the last move. */
function sayResult({ end, player, by }) {
  const detail = "Undo, or empty the board for a new game.";
  if (!end?.winner) say("draw", "A draw", detail);
  else if ((end.winner === player) === (by === "service")) say("loss", "The service wins", detail);
  else say("win", "You win", detail);
}

/**
 * @param {Board} board
 * @param {Twists} twists
 * @returns {View}
 */
export function playView(board, twists) {
  /** @type {number | undefined} Where your marble waits for its twist. */
  let placed;
  /** @type {Promise<{ moves: Move[] }> | undefined} Your wins this turn; unset while it isn't your turn. */
  let wins;

  const noTwist = button("no-twist", () => twist(undefined));
  const serviceMoves = button("service-moves", () => run(reply));

  /**
   * @param {Move} move
   * @param {"you" | "service"} by
   * @param {AbortSignal} signal
   */
  async function play(move, by, signal) {
    game.push({ ...(await after(game.now, move, signal)), by });
    board.swing(twistOf(move));
  }

  /** @param {AbortSignal} signal */
  async function reply(signal) {
    wins = undefined;
    place(undefined);
    say("plain", "The service is thinking…", `It plays ${playerName(game.now.player)}.`);
    const { best_move } = await post("pentago/solve", searchFor(game.now), signal);
    if (best_move) await play(best_move, "service", signal);
    else say("draw", "A draw", "No move is left.");
  }

  /** @param {number | undefined} cell */
  function place(cell) {
    placed = cell;
    board.draw({ board: game.now.board, lines: game.now.end?.lines, focus: cell, placing: game.now.player });
    twists.draw({ enabled: cell !== undefined });
    enable(noTwist, cell !== undefined);
  }

  /** @param {Twist | undefined} chosen */
  function twist(chosen) {
    const cell = placed;
    if (cell !== undefined) run((signal) => play(moveOf(cell, chosen), "you", signal));
  }

  return {
    async show(signal) {
      const position = game.now;
      wins = undefined;
      place(undefined);
      enable(serviceMoves, !position.end);
      if (position.end) return sayResult(position);
      if (position.by === "you") return reply(signal);
      const last = position.by === "service" ? position.move : undefined;
      const detail = last ? `The service played ${moveWords(last)}.` : "Click an empty cell.";
      say("plain", `Your move, as ${playerName(position.player)}`, detail);
      wins = post("pentago/winning-move", requestFor(position), signal, { background: last !== undefined });
      await wins;
    },

    async onCell(cell) {
      const position = game.now;
      if (cellsOf(position.board)[cell] !== 0) return;
      // `show` reports a failure.
      const answer = await wins?.catch(() => undefined);
      if (!answer || position !== game.now) return;
      place(cell);
      if (answer.moves.some((move) => cellAt(move.pos) === cell && !twistOf(move))) twist(undefined);
      else say("plain", "Now twist a block", "Use the arrows above and below the board, or pick another cell.");
    },

    onTwist: twist,
  };
}
