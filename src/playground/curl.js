// A request as a command for a POSIX shell.

/** @param {string} word */
function quote(word) {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * @param {string} url
 * @param {string} body
 */
export function curlCommand(url, body) {
  return `curl ${quote(url)} \\\n  -d ${quote(body)}`;
}
