// Answers that outlast a reload, for as long as the tab is open. A search that is made again may well find others.

/** @import { Reply } from "./call.js" */

import { setRecent } from "./recent.js";
import { parseJson } from "./text.js";

const MOST_KEPT = 40;
/** Services under several prefixes of one gateway share their storage. */
const NAME = `answers ${location.pathname}`;

/** @type {Map<string, Reply>} The one used last comes last. */
const replies = new Map(parseJson(withStorage((storage) => storage.getItem(NAME)) ?? "[]"));

/** @param {string} key */
export function keptReply(key) {
  return replies.get(key);
}

/**
 * @param {string} key
 * @param {Reply} reply
 */
export function keepReply(key, reply) {
  setRecent(replies, key, reply, MOST_KEPT);
  save();
}

/** @param {(key: string) => boolean} isUnwanted */
export function dropReplies(isUnwanted) {
  for (const key of replies.keys()) if (isUnwanted(key)) replies.delete(key);
  save();
}

function save() {
  withStorage((storage) => storage.setItem(NAME, JSON.stringify([...replies])));
}

/**
 * A browser may refuse storage, or have no room. Then answers last only until a reload.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
