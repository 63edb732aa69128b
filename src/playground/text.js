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

/**
 * The JSON in a paste, which may be a whole curl command.
 * @param {string} text
 */
export function pastedJson(text) {
  return parseJson(/\s(?:-d|--data\S*|--json) +'([^']*)'/.exec(text)?.[1] ?? text.trim());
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
