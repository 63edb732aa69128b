// The boxes for a board and for a record. What is sent from them becomes the draft.

/** @import { Draft, State } from "./state.js" */

import { find, ticked } from "../dom.js";
import { stopEditing } from "./editing.js";
import { EMPTY_BOARD, spacedRecordOf } from "./notation.js";
import { recordWithStart } from "./record.js";
import { AT_REST, chosenSide, store } from "./state.js";

const boardForm = find("board-form", HTMLFormElement);
const recordForm = find("record-form", HTMLFormElement);
const board = find("board-text", HTMLTextAreaElement);
const symbols = find("symbols", HTMLInputElement);
const record = find("record-text", HTMLTextAreaElement);

/**
 * Sets only defaults, which give way to whatever has been typed and not yet sent.
 * @param {State} state
 */
export function drawBoxes({ mode, review, draft }) {
  if (draft) board.defaultValue = draft.board;
  symbols.defaultValue = draft?.symbols ?? "";
  symbols.ariaInvalid = null;
  record.defaultValue = recordWithStart(draft ?? review, draft?.record ?? spacedRecordOf(review.moves));
  find("load-board").textContent = mode === "play" ? "Start a new game" : "Load";
}

/**
 * @param {string} record
 * @returns {Draft}
 */
export function recordDraft(record) {
  return { board: EMPTY_BOARD, symbols: "", player: 1, record };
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
    stopEditing();
    // A second try at a paste is the same step.
    if (store.now.draft) store.amend(changes);
    else store.change(changes);
  });
}

onSend(boardForm, () => {
  const state = store.now;
  const player = Number((state.mode === "play" ? chosenSide(state) : ticked(find("mover", HTMLFormElement))[0]) ?? 1);
  return { board: board.value, symbols: symbols.value, player, record: "" };
});
onSend(recordForm, () => recordDraft(record.value));
