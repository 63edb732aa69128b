// Text that people paste, and words for them to read.

/**
 * @param {string} text
 * @returns {any} Undefined if the text is not JSON.
 */
export function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A bullet, a number or a quotation mark at the start of a line, as in Markdown and YAML. */
export const LIST_MARK = /^[ \t]*(?:[-*+•–>]|\d+[.)])[ \t]+/;

/**
 * A paste without what a document puts around code: backticks, and a list mark before a list, an object or a command.
 * Before anything else, such a mark might be a cell.
 * @param {string} text
 */
export function withoutMarkup(text) {
  const rest = text.trimStart().replace(LIST_MARK, "");
  const item = /^([[{`]|curl\s)/.test(rest) ? rest : text;
  const [, fenced, inline] = /^\s*(?:```[\w-]*\r?\n(.*?)\r?\n```|`+(.*?)`+)\s*$/s.exec(item) ?? [];
  return fenced ?? inline ?? item;
}

/**
 * @param {number} count
 * @param {string} one
 */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** @param {string} clause */
export function sentence(clause) {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;
}
