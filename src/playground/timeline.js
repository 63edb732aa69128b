// The positions of a game so far, for undo.

/** @template {{ by?: "you" | "service" }} Position */
export class Timeline extends EventTarget {
  /** @type {Position[]} */
  #positions = [];

  get now() {
    return this.#positions[this.#positions.length - 1];
  }

  get canUndo() {
    return this.#positions.length > 1;
  }

  /** @param {Position} position */
  restart(position) {
    this.#positions = [];
    this.push(position);
  }

  /** @param {Position} position */
  push(position) {
    this.#positions.push(position);
    this.dispatchEvent(new Event("change"));
  }

  /** Takes back the last move, and if that was the service's reply, the move it replied to. */
  undo() {
    do this.#positions.pop();
    while (this.now.by === "you");
    this.dispatchEvent(new Event("change"));
  }
}
