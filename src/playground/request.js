// Finds a whole request in a paste. Its body is left as it is, so that the service accepts or refuses it.

import { parseJson, withoutMarkup } from "./text.js";

/**
 * @typedef {object} Pasted
 * @property {string} body
 * @property {any} json Undefined if the body is not JSON.
 * @property {string} path Of a curl command's address. It only ever chooses among this service's own routes.
 * @property {string} query
 */

const SHELL_WORD = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\])+/gs;
const QUOTED = /'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)/gs;
const BODY_OPTION = /^(?:-[a-zA-Z]*?d|--data[a-z-]*|--json)=?(.*)$/s;

/**
 * The request in a curl command or a JSON object.
 * @param {string} typed
 * @returns {Pasted | undefined}
 */
export function requestIn(typed) {
  const text = withoutMarkup(typed).replace(/[“”]/g, '"').replace(/[‘’]/g, "'").trim();
  if (/^(\S*[$>%#] *)?curl(\.exe)?\s/.test(text)) return commandIn(text);
  const object = text.replace(/^\w+\s*=\s*/, "").replace(/;$/, "");
  if (!/^\{\s*(\}|["']?[\w -]+["']?\s*:)/.test(object)) return undefined;
  // Python prints its strings in single quotes.
  return requestOf(object.includes('"') ? object : object.replaceAll("'", '"'));
}

/**
 * @param {string} body
 * @returns {Pasted}
 */
export function requestOf(body, address = "") {
  const [, path, query] = /^([^?#]*?)\/?(\?[^#]*)?(#.*)?$/s.exec(address) ?? [];
  return { body, json: parseJson(body), path, query: query ?? "" };
}

/** @param {string} command */
function commandIn(command) {
  const words = (command.replace(/[\\^`]\r?\n/g, " ").match(SHELL_WORD) ?? []).map(unquoted);
  const at = words.findIndex((word) => BODY_OPTION.test(word));
  const body = at < 0 ? "" : BODY_OPTION.exec(words[at])?.[1] || (words[at + 1] ?? "");
  const address = words.find((word) => /^[^\s{]*\/(pentago|pin-alley)\//.test(word));
  return requestOf(body, address);
}

/** @param {string} word */
function unquoted(word) {
  return word.replace(
    QUOTED,
    (_, single, double, escaped) => single ?? escaped ?? double.replace(/\\(["\\$`])/g, "$1"),
  );
}
