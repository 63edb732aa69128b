// Changes a game's state, and takes changes back. A state has parts, such as the game in progress and the position
// under study. Each view shows one part, and each part has its own Undo.

/** @import { Written } from "./fields.js" */

import { addressFields, go, memorise, recall, withOwnFields } from "./address.js";

const MOST_UNDOS = 100;
/** The list that holds the last game that a new one replaced. */
const REPLACED = "replaced";

/**
 * How a game's state is kept and undone.
 * @template State
 * @typedef {object} Form
 * @property {Record<string, RegExp>} patterns For the fields where falling back on a default would change the answer.
 * @property {(fields: URLSearchParams) => State} read
 * @property {(state: State) => Written} write
 * @property {(state: State) => "play" | "review" | "study"} partOf The part that the state's view shows.
 * @property {(state: State) => boolean} hasYourMove Whether you have moved in the game in progress.
 * @property {(earlier: State) => Partial<State>} resume The changes that go back to an earlier game, and your side in it.
 * @property {(earlier: State, now: State) => State | undefined} restore `now`, with the part on show as it was
 *   earlier. Undefined if a move is to be taken back first.
 * @property {(now: State) => State | undefined} takeBack `now`, with the last move of the part on show taken back.
 */

/**
 * One game's part of the address, for use while that game is on show.
 * @template {{ play: { moves: unknown[] } }} State
 */
export class Store {
  /** @param {Form<State>} form */
  constructor(form) {
    this.form = form;
  }

  get now() {
    return this.form.read(addressFields());
  }

  /** The first field of a link that cannot be read. Any change writes the address anew, without it. */
  get flaw() {
    return [...addressFields()].find(([key, value]) => {
      const name = key.replace(/^\w+-/, "");
      return Object.hasOwn(this.form.patterns, name) && !this.form.patterns[name].test(value);
    });
  }

  /**
   * A step for both Undo and Back.
   * @param {Partial<State>} changes
   */
  change(changes) {
    this.#offerUndo(changes);
    this.visit(changes);
  }

  /**
   * A step for Back alone, such as another view.
   * @param {Partial<State>} changes
   */
  visit(changes) {
    go(this.#fieldsWith(changes), this.#differs(changes) ? "pushState" : "replaceState");
  }

  /**
   * More of the last step, such as the reply to a move.
   * @param {Partial<State>} changes
   */
  amend(changes) {
    go(this.#fieldsWith(changes), "replaceState");
  }

  /**
   * Gives a part another position. In Play that is a new game: Undo stops at its start, and the old game is put aside.
   * @param {Partial<State>} changes
   * @param {{ isSameStep?: boolean }} [options] For the rest of a step, such as a paste that the service has now read.
   */
  load(changes, { isSameStep = false } = {}) {
    const { now, form } = this;
    const part = form.partOf({ ...now, ...changes });
    if (part === "play") {
      memorise(part, []);
      // A game that you never moved in must not push out one that you played.
      const isWorthKeeping = form.hasYourMove(now) || (now.play.moves.length > 0 && recall(REPLACED).length === 0);
      if (isWorthKeeping) memorise(REPLACED, [this.#text(now)]);
    } else if (!isSameStep || part !== form.partOf(now)) {
      this.#offerUndo(changes);
    }
    if (isSameStep) this.amend(changes);
    else this.visit(changes);
  }

  /** What the Undo button does, if there is anything to undo. A link just opened has only its moves to take back. */
  get undo() {
    const { now, form } = this;
    const part = form.partOf(now);
    const restored = recall(part).map((text) => form.restore(this.#state(text), now));
    const last = restored.findLastIndex((state) => state && this.#differs(state));
    const state = restored[last] ?? form.takeBack(now);
    if (!state) return undefined;
    return () => {
      memorise(
        part,
        recall(part).filter((_, index) => index < last || !restored[index]),
      );
      this.visit(state);
    };
  }

  /** Brings back the game that a new one replaced, if there is one. For use in Play. */
  get bringBack() {
    const [text] = recall(REPLACED);
    if (!text) return undefined;
    return () => {
      memorise(REPLACED, []);
      this.load(this.form.resume(this.#state(text)));
    };
  }

  /** @param {string} text */
  #state(text) {
    return this.form.read(new URLSearchParams(text));
  }

  /** @param {Partial<State>} changes */
  #offerUndo(changes) {
    const part = this.form.partOf({ ...this.now, ...changes });
    if (this.#differs(changes)) memorise(part, [...recall(part), this.#text(this.now)].slice(-MOST_UNDOS));
  }

  /** @param {Partial<State>} changes */
  #differs(changes) {
    return this.#text({ ...this.now, ...changes }) !== this.#text(this.now);
  }

  /** @param {State} state */
  #text(state) {
    const written = Object.entries(this.form.write(state)).filter(([, value]) => value !== undefined);
    return String(new URLSearchParams(written.map(([key, value]) => [key, String(value)])));
  }

  /** @param {Partial<State>} changes */
  #fieldsWith(changes) {
    return withOwnFields(new URLSearchParams(this.#text({ ...this.now, ...changes })));
  }
}
