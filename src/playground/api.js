// Calls the service's public routes. Answers are remembered, so that drawing the page again asks only what is new.

/** @import { Answers, Problem } from "./answers.js" */
/** @import { Reply } from "./call.js" */

import { Call } from "./call.js";
import { showAnswer, showRequest } from "./exchange.js";
import { dropReplies, keepReply, keptReply } from "./kept.js";
import { setRecent } from "./recent.js";

const MOST_REMEMBERED = 300;

/**
 * @typedef {object} Options
 * @property {boolean} [background] Whether the call is shown only if it fails.
 * @property {boolean} [keep] Whether its answer outlasts a reload. Not for a stream.
 * @property {string} [query]
 */

/**
 * One answer of a stream.
 * @template Answer
 * @typedef {object} Update
 * @property {Answer} answer
 * @property {boolean} isStopped Whether Cancel ended the stream here.
 * @property {() => void} show Puts it in the panel.
 */

/** @type {Map<string, Call>} The one used last comes last. */
const calls = new Map();

/** A call that brought no answer. */
export class Failure extends Error {
  /** @param {Reply} reply */
  constructor({ status, json, isCutOff = false }) {
    super(`HTTP ${status}`);
    this.status = status;
    this.isCutOff = isCutOff;
    /** @type {Problem | undefined} Set if it was the service that refused, and not a gateway. */
    this.problem = typeof json?.code === "string" && typeof json.detail === "string" ? json : undefined;
  }
}

/** @param {unknown} error */
export function problemOf(error) {
  return error instanceof Failure ? error.problem : undefined;
}

/**
 * An answer that the page can do without.
 * @template T
 * @param {Promise<T>} answer
 */
export function optional(answer) {
  return answer.catch((error) => {
    if (!(error instanceof Failure)) throw error;
    return undefined;
  });
}

/**
 * Calls a route, shows the exchange, and returns the final answer.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object | string} request Text is sent as it is.
 * @param {AbortSignal} signal
 * @param {Options} [options]
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, request, signal, options) {
  let last;
  for await (const { answer } of watch(route, request, signal, options)) last = answer;
  return /** @type {Answers[Route]} */ (last);
}

/**
 * The same, but gives each answer of a stream as it comes.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object | string} request
 * @param {AbortSignal} signal
 * @param {Options} [options]
 * @returns {AsyncGenerator<Update<Answers[Route]>>}
 */
export async function* watch(route, request, signal, { background = false, keep = false, query = "" } = {}) {
  signal.throwIfAborted();
  // Relative, so that the page also works behind a gateway's path prefix.
  const url = new URL(route + query, document.baseURI).href;
  const body = typeof request === "string" ? request : JSON.stringify(request);
  if (!background) showRequest(url, body);
  const key = `${route}${query} ${body}`;
  const kept = keep && keptReply(key);
  for await (const reply of kept ? [kept] : share(key, () => new Call(route, url, body)).replies(signal)) {
    signal.throwIfAborted();
    const show = () => showAnswer(url, body, reply);
    if (!background || !reply.isAnswer) show();
    if (!reply.isAnswer) throw new Failure(reply);
    if (keep) keepReply(key, reply);
    yield { answer: reply.json, isStopped: reply.isStopped === true, show };
  }
}

/** Forgets the answers of the routes that start like this, or of all. */
export function forget(route = "") {
  for (const key of calls.keys()) if (key.startsWith(route)) calls.delete(key);
  dropReplies((key) => key.startsWith(route));
}

/** Ends the streams under way at the answers that they have reached, and says whether there were any. */
export function stopStreams() {
  return [...calls.values()].filter((call) => call.stop()).length > 0;
}

/**
 * Starts a call, unless it has been answered or is under way.
 * @param {string} key
 * @param {() => Call} start
 */
function share(key, start) {
  const known = calls.get(key);
  const call = known && !known.hasFailed ? known : start();
  setRecent(calls, key, call, MOST_REMEMBERED);
  return call;
}
