// The position in the address, so that it can be shared. The fragment never reaches the server.

export function readLink() {
  return new URLSearchParams(location.hash.slice(1));
}

/** @param {Record<string, string>} fields */
export function writeLink(fields) {
  const readable = String(new URLSearchParams(fields)).replace(/%2F|%2C/g, decodeURIComponent);
  history.replaceState(null, "", `#${readable}`);
  // The game's tab leads back to this position.
  document.getElementById(`${fields.game}-link`)?.setAttribute("href", `#${readable}`);
}
