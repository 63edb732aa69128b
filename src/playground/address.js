// The address holds the whole state, and every change to it draws the page again. So a reload, a link, Back and Undo
// all end in the same place. It is in the fragment, which never reaches the server.

/** @import { Written } from "./fields.js" */

/** @typedef {"pentago" | "pin-alley"} Game */

const MOST_UNDOS = 100;
const THROTTLED_MS = 2000;

/** The fields of the game on show, and those of the other as `game.field`. */
let fields = new URLSearchParams();
/** @type {Partial<Record<Game, string[]>>} Each game's earlier fields. They are kept in the history entry. */
let undos = {};
let draw = () => {};
let retry = 0;

/** @param {() => void} drawPage */
export function followAddress(drawPage) {
  draw = drawPage;
  const load = () => {
    fields = new URLSearchParams(location.hash.slice(1));
    undos = history.state ?? {};
    draw();
  };
  addEventListener("popstate", load);
  load();
}

/** @returns {Game} */
export function shownGame() {
  return fields.get("game") === "pin-alley" ? "pin-alley" : "pentago";
}

/**
 * The same state with `game` on show.
 * @param {Game} game
 */
export function showing(game) {
  const named = [...fields]
    .filter(([key]) => key !== "game")
    .map(([key, value]) => [key.includes(".") ? key : `${shownGame()}.${key}`, value]);
  return new URLSearchParams([["game", game], ...named.map(([key, value]) => [key.replace(`${game}.`, ""), value])]);
}

/** @param {URLSearchParams} linked */
export function linkTo(linked) {
  return `#${String(linked).replace(/%2F|%2C|%3A/g, decodeURIComponent)}`;
}

/**
 * @param {URLSearchParams} next
 * @param {"pushState" | "replaceState"} method
 */
export function go(next, method) {
  fields = next;
  clearTimeout(retry);
  // Browsers refuse for a while when a held key changes the address too often.
  if (!save(method)) retry = setTimeout(save, THROTTLED_MS, "replaceState");
  draw();
}

/** @param {"pushState" | "replaceState"} method */
function save(method) {
  try {
    history[method](undos, "", linkTo(fields));
  } catch {
    return false;
  }
  return location.hash === linkTo(fields);
}

/**
 * How a game's state is kept and undone.
 * @template State
 * @typedef {object} Form
 * @property {Record<string, RegExp>} patterns For the fields where falling back on a default would change the answer.
 * @property {(fields: URLSearchParams) => State} read
 * @property {(state: State) => Written} write
 * @property {(earlier: State, now: State) => State | undefined} restore What Undo makes of an earlier state, if it is
 *   this view's to undo.
 * @property {(now: State) => State | undefined} takeBack What it does with none, as in a link just opened.
 */

/**
 * One game's part of the address, for use while that game is on show.
 * @template State
 */
export class Store {
  /** @param {Form<State>} form */
  constructor(form) {
    this.form = form;
  }

  get now() {
    return this.form.read(fields);
  }

  /** The first field of a link that cannot be read. Any change writes the address anew, without it. */
  get flaw() {
    return [...fields].find(([key, value]) => {
      const name = key.replace(/^(study|draft)-/, "");
      return Object.hasOwn(this.form.patterns, name) && !this.form.patterns[name].test(value);
    });
  }

  /**
   * A step for both Undo and Back.
   * @param {Partial<State>} changes
   */
  change(changes) {
    const before = this.#text(this.now);
    if (this.#differs(changes)) this.#keep([...this.#earlier, before].slice(-MOST_UNDOS));
    this.visit(changes);
  }

  /**
   * A step for Back alone, such as another view of the same position.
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

  /** What the Undo button does, if there is anything to undo. */
  get undo() {
    const { now, form } = this;
    const restored = this.#earlier.map((text) => form.restore(form.read(new URLSearchParams(text)), now));
    const last = restored.findLastIndex((state) => state && this.#differs(state));
    const state = restored[last] ?? form.takeBack(now);
    if (!state) return undefined;
    return () => {
      this.#keep(this.#earlier.filter((_, index) => index < last || !restored[index]));
      this.visit(state);
    };
  }

  get #earlier() {
    return undos[shownGame()] ?? [];
  }

  /** @param {string[]} earlier */
  #keep(earlier) {
    undos = { ...undos, [shownGame()]: earlier };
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
    const own = new URLSearchParams(this.#text({ ...this.now, ...changes }));
    return new URLSearchParams([["game", shownGame()], ...own, ...[...fields].filter(([key]) => key.includes("."))]);
  }
}
