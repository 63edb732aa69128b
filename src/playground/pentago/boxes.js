// The boxes for a board and for a record. What is sent from them becomes the draft.

/** @import { Draft, State } from "./state.js" */

import { find, ticked } from "../dom.js";
import { EMPTY_BOARD, spacedRecordOf } from "./notation.js";
import { AT_REST, isSetUp, startAt, store } from "./state.js";

const boardForm = find("board-form", HTMLFormElement);
const recordForm = find("record-form", HTMLFormElement);
const board = find("board-text", HTMLTextAreaElement);
const symbols = find("symbols", HTMLInputElement);
const record = find("record-text", HTMLTextAreaElement);
const fromStart = find("from-start", HTMLInputElement);

/**
 * Sets only defaults, which give way to whatever has been typed and not yet sent.
 * @param {State} state
 */
export function drawBoxes({ game, draft }) {
  if (draft) board.defaultValue = draft.board;
  symbols.defaultValue = draft?.symbols ?? "";
  symbols.ariaInvalid = null;
  record.defaultValue = draft ? draft.record : spacedRecordOf(game.moves);
  // The moves in the box were made from this start. With none, a record is likelier to be of a whole game.
  fromStart.defaultChecked = draft ? isSetUp(draft) : isSetUp(game) && game.moves.length > 0;
  find("from-start-field").hidden = !isSetUp(game);
}

export function resetBoxes() {
  boardForm.reset();
  recordForm.reset();
}

/**
 * Opens the box whose board was refused.
 * @param {boolean} needsSymbols
 */
export function askAgain(needsSymbols) {
  find("paste", HTMLDetailsElement).open = true;
  if (!needsSymbols) return;
  symbols.ariaInvalid = "true";
  symbols.focus({ preventScroll: true });
  boardForm.scrollIntoView({ block: "nearest" });
}

/**
 * @param {HTMLFormElement} form
 * @param {() => Draft} draftOf
 */
function onSend(form, draftOf) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const changes = { ...AT_REST, draft: draftOf() };
    form.reset();
    // A second try at a paste is the same step.
    if (store.now.draft) store.amend(changes);
    else store.change(changes);
  });
}

onSend(boardForm, () => {
  const player = Number(ticked(find("mover", HTMLFormElement))[0] ?? 1);
  return { board: board.value, symbols: symbols.value, player, record: "" };
});
onSend(recordForm, () => {
  const start = fromStart.checked ? store.now.game : startAt(EMPTY_BOARD);
  return { board: start.board, symbols: "", player: start.player, record: record.value };
});
