// Calls the service's public routes. Answers are remembered, so that drawing the page again asks only what is new.

/** @import { Answers, Problem } from "./answers.js" */

import { showAnswer, showRequest } from "./exchange.js";
import { parseJson } from "./text.js";

const MOST_REMEMBERED = 300;

/** @typedef {{ status: number, text: string, json?: any }} Reply Its `status` is 0 if nothing came back. */

/** @type {Map<string, { reply: Promise<Reply>, wantedBy: AbortSignal, hangUp: AbortController }>} */
const calls = new Map();

/** A call that brought no answer. */
export class Failure extends Error {
  /** @param {Reply} reply */
  constructor({ status, json }) {
    super(`HTTP ${status}`);
    this.status = status;
    /** @type {Problem | undefined} Set if it was the service that refused, and not a gateway. */
    this.problem = typeof json?.code === "string" && typeof json.detail === "string" ? json : undefined;
  }
}

/** @param {unknown} error */
export function problemOf(error) {
  return error instanceof Failure ? error.problem : undefined;
}

/**
 * Calls a route and shows the exchange. One in the `background` is shown only if it fails.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object | string} request Text is sent as it is.
 * @param {AbortSignal} signal
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, request, signal, { background = false, query = "" } = {}) {
  // Relative, so that the page also works behind a gateway's path prefix.
  const url = new URL(route + query, document.baseURI).href;
  const body = typeof request === "string" ? request : JSON.stringify(request);
  if (!background) showRequest(url, body);
  const reply = await share(`${route}${query} ${body}`, signal, (hangUp) => send(url, body, hangUp));
  signal.throwIfAborted();
  if (background && isAnswer(reply)) return reply.json;
  showRequest(url, body);
  showAnswer(reply);
  if (!isAnswer(reply)) throw new Failure(reply);
  return reply.json;
}

/** Forgets the answers of one route, or of all. */
export function forget(route = "") {
  for (const key of calls.keys()) if (key.startsWith(route)) calls.delete(key);
}

/** @param {Reply} reply */
function isAnswer({ status, json }) {
  return status === 200 && json instanceof Object;
}

/**
 * Starts a call, unless it has been made or is under way.
 * @param {string} key
 * @param {AbortSignal} signal
 * @param {(hangUp: AbortSignal) => Promise<Reply>} start
 */
async function share(key, signal, start) {
  const hangUp = new AbortController();
  const call = calls.get(key) ?? { reply: start(hangUp.signal), wantedBy: signal, hangUp };
  call.wantedBy = signal;
  calls.delete(key);
  calls.set(key, call);
  if (calls.size > MOST_REMEMBERED) calls.delete([...calls.keys()][0]);

  // Hanging up stops a search, so the next drawing first gets its chance to want the same call.
  const abandon = () => setTimeout(() => call.wantedBy.aborted && call.hangUp.abort());
  signal.addEventListener("abort", abandon);
  const reply = await call.reply;
  signal.removeEventListener("abort", abandon);
  if (!isAnswer(reply) && calls.get(key) === call) calls.delete(key);
  return reply;
}

/**
 * @param {string} url
 * @param {string} body
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
async function send(url, body, signal) {
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body,
      signal,
    });
    const text = await response.text();
    return { status: response.status, text, json: parseJson(text) };
  } catch {
    return { status: 0, text: "" };
  }
}
