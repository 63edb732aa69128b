// One HTTP call, and its latest reply. A stream has a reply for each line, and any other call has just one.

/** @import { Answers } from "./answers.js" */

import { fitsRoute } from "./answers.js";
import { parseJson } from "./text.js";

/**
 * @typedef {object} Reply
 * @property {number} status 0 if nothing came back.
 * @property {string} text
 * @property {any} [json]
 * @property {boolean} [isAnswer] Whether it is the route's own answer, and neither a refusal nor a gateway's.
 * @property {number} [line] Which line of a stream it is, from 1.
 * @property {boolean} [isStopped] Whether the user ended the stream here.
 * @property {boolean} [isCutOff] Whether the stream ended here, short of its final line.
 */

export class Call {
  /** @type {Reply | undefined} */
  #latest;
  #isOver = false;
  #hangUp = new AbortController();
  #changes = new EventTarget();
  /** @type {AbortSignal | undefined} Of the last drawing that followed it. */
  #wantedBy;

  /**
   * @param {keyof Answers} route
   * @param {string} url
   * @param {string} body
   */
  constructor(route, url, body) {
    this.#send(route, url, body).then(
      (last) => this.#end(last),
      () => this.#end(undefined),
    );
  }

  /** Whether it ended with no answer, so that it is worth making again. */
  get hasFailed() {
    return this.#isOver && !this.#latest?.isAnswer;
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
   * Tells each line of a stream, and returns the last reply.
   * @param {keyof Answers} route
   * @param {string} url
   * @param {string} body
   * @returns {Promise<Reply>}
   */
  async #send(route, url, body) {
    const headers = { "content-type": "application/json" };
    const response = await fetch(url, { method: "POST", headers, body, signal: this.#hangUp.signal });
    const { status } = response;
    const replyOf = (/** @type {string} */ text) => {
      const json = parseJson(text);
      return { status, text, json, isAnswer: status === 200 && fitsRoute(route, json) };
    };
    const isStream = route.endsWith("/stream") && status === 200;
    if (!isStream || !response.body) return replyOf(await response.text());

    let line = 0;
    for await (const text of linesOf(response.body)) {
      const reply = { ...replyOf(text), line: ++line };
      if (!reply.isAnswer && line === 1) return reply;
      if (!reply.isAnswer) break;
      this.#tell(reply);
    }
    if (this.#latest?.json.final === true) return this.#latest;
    return { status, text: "", ...this.#latest, isAnswer: false, isCutOff: true };
  }
}

/**
 * A broken connection just ends them, since only the last line can tell whether any is missing.
 * @param {NonNullable<Response["body"]>} body
 */
async function* linesOf(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  const read = () => reader.read().catch(() => undefined);
  let rest = "";
  for (let chunk = await read(); chunk && !chunk.done; chunk = await read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.filter(Boolean);
  }
  if (rest) yield rest;
}
