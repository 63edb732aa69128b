// What a search has done so far. In an opening the verdict may not change for the whole wait, but this does.

/** @import { Solution } from "../answers.js" */

import { find, setText } from "../dom.js";

const line = find("progress");

export function clearProgress() {
  setText(line, "");
}

/**
 * @param {Solution} solution
 * @param {number} nodes
 */
export function drawProgress({ outcome, horizon }, nodes) {
  const reach = outcome === "unknown" && horizon ? ` No forced win within ${horizon} plies.` : "";
  setText(line, `Positions searched: ${nodes.toLocaleString("en")}.${reach}`);
}
