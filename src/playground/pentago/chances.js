// The chances of each outcome, as words and as a bar. An estimate is named as one, and its bar is striped.

/** @import { Chances } from "../answers.js" */

import { create, fill, find, outdate } from "../dom.js";

/** @typedef {{ black: number, draw: number, white: number }} Shares Chances by colour, whoever is to move. */

const ROOM_FOR_A_NAME = 0.3;

const panel = find("chances");

/**
 * @param {Chances} chances
 * @param {number} player Whose they are.
 * @returns {Shares}
 */
export function sharesOf({ win, draw, loss }, player) {
  return player === 1 ? { black: win, draw, white: loss } : { black: loss, draw, white: win };
}

/**
 * The one number that ranks moves: 1 for a proven win, and -1 for a proven loss.
 * @param {Chances} chances
 */
export function leadOf({ win, loss }) {
  // Chances have three decimals. Without rounding, equal leads could differ in their last bit.
  return Math.round((win - loss) * 1000) / 1000;
}

/** @param {Chances} chances */
export function likeliest({ win, draw, loss }) {
  return win >= Math.max(draw, loss) ? "win" : draw >= loss ? "draw" : "loss";
}

/**
 * Only a proof gives 0 or 1, so an estimate is never rounded to either.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.01) return "<1%";
  return chance > 0.99 && chance < 1 ? ">99%" : `${Math.round(chance * 100)}%`;
}

/** @param {Shares} shares */
function isProven(shares) {
  return Object.values(shares).includes(1);
}

/** @param {Shares} shares */
export function sharesWords(shares) {
  const { black, draw, white } = shares;
  if (isProven(shares)) return `Proven: ${black ? "a win for Black" : white ? "a win for White" : "a draw"}`;
  return `Estimate: Black ${percent(black)}, draw ${percent(draw)}, White ${percent(white)}`;
}

/** @param {Shares} shares */
export function barOf(shares) {
  const parts = Object.entries(shares).map(([colour, share]) => {
    const part = create("span", { className: `share-${colour}` });
    if (share >= ROOM_FOR_A_NAME) part.dataset.name = `${colour} ${percent(share)}`;
    part.style.flexGrow = String(share);
    return part;
  });
  return create("span", { className: isProven(shares) ? "bar" : "bar estimate" }, ...parts);
}

export function clearChances() {
  outdate(panel);
}

/** @param {Shares} shares Of the position on show. */
export function drawChances(shares) {
  fill(panel, [barOf(shares), create("p", {}, sharesWords(shares))]);
}
