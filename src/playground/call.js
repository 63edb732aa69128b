// One HTTP call, and its latest reply. A stream has a reply for each line, and any other call has just one.

import { parseJson } from "./text.js";

/**
 * @typedef {object} Reply
 * @property {number} status 0 if nothing came back, or if a stream broke off.
 * @property {string} text
 * @property {any} [json]
 * @property {number} [line] Which line of a stream it is, from 1.
 * @property {boolean} [isStopped] Whether the user ended the stream here.
 */

/** @param {Reply} reply */
export function isAnswer({ status, json }) {
  return status === 200 && json instanceof Object;
}

export class Call {
  /** @type {Reply | undefined} */
  #latest;
  #isOver = false;
  #hangUp = new AbortController();
  #changes = new EventTarget();
  /** @type {AbortSignal | undefined} Of the last drawing that followed it. */
  #wantedBy;

  /**
   * @param {string} url
   * @param {string} body
   */
  constructor(url, body) {
    this.#send(url, body).then(
      () => this.#end(this.#latest),
      () => this.#end(undefined),
    );
  }

  /** Whether it ended with no answer, so that it is worth making again. */
  get hasFailed() {
    return this.#isOver && !(this.#latest && isAnswer(this.#latest));
  }

  /**
   * The latest reply, and then each newer one.
   * @param {AbortSignal} signal
   */
  async *replies(signal) {
    signal.throwIfAborted();
    this.#wantedBy = signal;
    // Hanging up stops a search, so the next drawing first gets its chance to want the same call.
    signal.addEventListener("abort", () => setTimeout(() => this.#wantedBy?.aborted && this.#end(undefined)));
    let seen;
    while (!this.#isOver || seen !== this.#latest) {
      if (seen === this.#latest)
        await new Promise((wake) => this.#changes.addEventListener("change", wake, { once: true }));
      signal.throwIfAborted();
      if (this.#latest && seen !== this.#latest) yield (seen = this.#latest);
    }
  }

  /** Ends a stream at the line that it has reached, and says whether there was one to end. */
  stop() {
    if (this.#isOver || !this.#latest?.line) return false;
    this.#end({ ...this.#latest, isStopped: true });
    return true;
  }

  /** @param {Reply | undefined} last */
  #end(last) {
    if (this.#isOver) return;
    this.#tell(last ?? { status: 0, text: "" });
    this.#isOver = true;
    this.#hangUp.abort();
  }

  /** @param {Reply} reply */
  #tell(reply) {
    if (this.#isOver) return;
    this.#latest = reply;
    this.#changes.dispatchEvent(new Event("change"));
  }

  /**
   * @param {string} url
   * @param {string} body
   */
  async #send(url, body) {
    const headers = { "content-type": "application/json" };
    const response = await fetch(url, { method: "POST", headers, body, signal: this.#hangUp.signal });
    const replyOf = (/** @type {string} */ text) => ({ status: response.status, text, json: parseJson(text) });
    if (!response.body || !response.headers.get("content-type")?.includes("ndjson")) {
      return this.#tell(replyOf(await response.text()));
    }
    let line = 0;
    for await (const text of linesOf(response.body)) this.#tell({ ...replyOf(text), line: ++line });
  }
}

/** @param {NonNullable<Response["body"]>} body */
async function* linesOf(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.filter(Boolean);
  }
  if (rest) yield rest;
}
