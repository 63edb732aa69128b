// The address holds the whole state, and every change to it draws the page again. So a reload, a link, Back and Undo
// all end in the same place. It is in the fragment, which never reaches the server.

/** @typedef {"pentago" | "pin-alley"} Game */

const THROTTLED_MS = 2000;

/** The fields of the game on show, and those of the other as `game.field`. */
let fields = new URLSearchParams();
/** @type {Record<string, string[] | undefined>} Lists of earlier fields. They are kept in the history entry. */
let memory = {};
let draw = () => {};
let retry = 0;

/** @param {() => void} drawPage */
export function followAddress(drawPage) {
  draw = drawPage;
  const load = () => {
    fields = new URLSearchParams(location.hash.slice(1));
    memory = history.state ?? {};
    draw();
  };
  addEventListener("popstate", load);
  load();
}

export function addressFields() {
  return fields;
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

/**
 * The address with other fields for the game on show.
 * @param {URLSearchParams} own
 */
export function withOwnFields(own) {
  return new URLSearchParams([["game", shownGame()], ...own, ...[...fields].filter(([key]) => key.includes("."))]);
}

/** @param {string} name Of one of the lists that the game on show keeps. */
export function recall(name) {
  return memory[`${shownGame()}.${name}`] ?? [];
}

/**
 * Sets a list, which the next `go` saves.
 * @param {string} name
 * @param {string[]} list
 */
export function memorise(name, list) {
  memory = { ...memory, [`${shownGame()}.${name}`]: list };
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
    history[method](memory, "", linkTo(fields));
  } catch {
    return false;
  }
  return location.hash === linkTo(fields);
}
