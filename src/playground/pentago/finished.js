// Reads a finished board. The service writes out any other board when a move is played on it, but this one takes no
// move. It has checked the text, though, so all that is left to do is to pick out the cells.

/** @import { End } from "./referee.js" */

import { Objection } from "../status.js";
import { resultWords } from "./endings.js";
import { boardOf, cellAt } from "./notation.js";

const NAME = /^\s*[A-Za-z_$][\w$. :;[\]<>]*=|^\s*[A-Za-z_]\w*\s*:/;
const CALL = /^\s*[\w.]*(?:array|matrix|tensor)\s*\(|dtype=.*$/gs;
const RULE = /^[-=+|\s\u2500-\u257f]*[+\u2500-\u257f][-=+|\s\u2500-\u257f]*$/;
const BAR = /[|│┃║]/;
const PUNCTUATION = /[\s,;/|()[\]{}"'`\u2500-\u257f]+/;

/**
 * @param {string} text
 * @param {string} symbols
 * @param {End} end As the service found it.
 */
export function readFinished(text, symbols, { winner, lines }) {
  const matrix = text.replace(NAME, "").replace(CALL, "").toLowerCase();
  const rows = matrix.split(/\r?\n/).filter((row) => !RULE.test(row));
  const readings = (symbols ? [marksIn(symbols.toLowerCase())] : [[..."012"], [...".12"]]).flatMap((marks) =>
    [asWords(rows), asFields(rows, marks), asCharacters(rows, marks), asPadded(rows), asQuoted(matrix)].map((cells) =>
      cells.map((cell) => ownerOf(cell, marks)),
    ),
  );
  const cells = readings.find(
    (cells) =>
      cells.length === 36 &&
      !cells.includes(-1) &&
      lines.every((line) => line.cells.every((pos) => cells[cellAt(pos)] === line.player)),
  );
  if (cells) return boardOf(cells);
  throw new Objection(resultWords(winner), "That game is over. To see its board, write it as six plain rows.");
}

/** @param {string} symbols Three characters, or three words. */
function marksIn(symbols) {
  return [...symbols].length === 3 ? [...symbols] : symbols.trim().split(/[\s,]+/);
}

/**
 * @param {string} cell
 * @param {string[]} marks
 */
function ownerOf(cell, marks) {
  const isNumber = (/** @type {string} */ text) => /\d/.test(text);
  return marks.findIndex(
    (mark) => mark.trim() === cell.trim() || (isNumber(mark) && isNumber(cell) && +mark === +cell),
  );
}

/** @param {string[]} rows Such as `[0. 1. -1.]`. */
function asWords(rows) {
  return rows.flatMap((row) => row.split(PUNCTUATION)).filter(Boolean);
}

/**
 * @param {string[]} rows Such as `..xo.x`.
 * @param {string[]} marks
 */
function asCharacters(rows, marks) {
  return [...rows.join("")].filter((character) => marks.includes(character));
}

/** @param {string[]} rows Such as `| x   o |   o   |`, where a space is both an empty cell and padding. */
function asPadded(rows) {
  return rows
    .flatMap((row) => row.split(BAR).slice(1, -1))
    .flatMap((part) => [...part].filter((_, index) => index % 2));
}

/** @param {string} matrix Such as `[["x", "", "o"]]`, where an empty cell may have nothing in it. */
function asQuoted(matrix) {
  return [...matrix.matchAll(/(["'])(.*?)\1/g)].map((match) => match[2]);
}

/**
 * @param {string[]} rows Such as `1,,2,,,`, from a spreadsheet, where an empty cell may be blank.
 * @param {string[]} marks
 */
function asFields(rows, [empty]) {
  // Beside either of the others, a tab is only padding.
  const separator = [",", ";"].find((mark) => rows.some((row) => row.includes(mark))) ?? "\t";
  return rows
    .map((row) => row.split(separator))
    .filter((fields) => fields.length === 6)
    .flatMap((fields) => fields.map((field) => field.replace(/["'\s]/g, "") || empty));
}
