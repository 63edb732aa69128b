// The banner that gives the verdict, and the one job at a time that works towards it.

/** @import { Outcome } from "./answers.js" */

import { Failure, forget, stopStreams } from "./api.js";
import { find, onPress, setText } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { sentence } from "./text.js";

const TICK_MS = 100;
/** A quicker job shows no clock, which would only flicker. */
const PATIENCE_MS = 800;
/** Long enough to see your own move before the reply. */
const REPLY_MS = 500;

/** @type {Record<string, string | undefined>} Headlines for a refusal, by its code or the key that it points to. */
const REFUSED = {
  invalid_json: "That request is not JSON",
  illegal_move: "Those moves cannot be played",
  game_over: "The game ends before its moves do",
  too_long: "Too many pins in a row",
  board: "That board cannot be read",
  symbols: "Those symbols cannot be used",
  record: "That record cannot be read",
  moves: "Those moves cannot be read",
  lanes: "Those lanes cannot be read",
  take: "That rule cannot be used",
  misere: "Misère cannot be used like that",
};

const banner = find("status");
const working = find("working");
const retry = find("retry");
const remedy = find("remedy");

let current = new AbortController();
let isWarning = false;

/** Why the page cannot go on, in its own words. */
export class Objection extends Error {
  /**
   * @param {string} headline
   * @param {string} detail
   */
  constructor(headline, detail) {
    super(headline);
    this.detail = detail;
  }
}

/**
 * @param {Outcome | "mistake" | "slip" | "likely" | "plain" | "error"} tone
 * @param {string} headline
 */
export function say(tone, headline, detail = "") {
  if (isWarning) return;
  banner.className = tone;
  setText(find("headline"), headline);
  setText(find("detail"), detail);
}

/**
 * Says why a move was taken back, in place of whatever the job under way has to say.
 * @param {string} reason
 */
export function warn(reason) {
  say("error", "That move is not allowed", sentence(reason));
  isWarning = true;
}

/**
 * Names a way out, to be offered if the job under way is refused.
 * @param {string} label
 * @param {() => void} action
 */
export function ifRefused(label, action) {
  remedy.textContent = label;
  remedy.onclick = action;
}

/**
 * The error for a link that has an illegal move.
 * @param {number} count Of the moves before it.
 * @param {string} reason
 * @param {() => void} keepThose
 */
export function objectToMove(count, reason, keepThose) {
  ifRefused("Stop before it", keepThose);
  return new Objection(`Move ${count + 1} cannot be played`, sentence(reason));
}

/**
 * Throws if a link has a field that cannot be read.
 * @param {{ flaw: string[] | undefined, amend: (changes: {}) => void }} store
 */
export function objectToLink(store) {
  if (!store.flaw) return;
  ifRefused("Open anyway", () => store.amend({}));
  throw new Objection("That link cannot be read", `It has ${store.flaw.join("=")}.`);
}

/**
 * Runs `job` in place of the one before, whose verdict goes at once.
 * @param {(signal: AbortSignal) => Promise<void>} job
 */
export async function run(job) {
  current.abort();
  const mine = (current = new AbortController());
  const started = performance.now();
  const clock = setInterval(() => {
    const ms = performance.now() - started;
    find("elapsed").textContent = `${(ms / 1000).toFixed(1)} s`;
    working.hidden = ms < PATIENCE_MS;
  }, TICK_MS);
  mine.signal.addEventListener("abort", () => clearInterval(clock));
  retry.onclick = () => run(job);
  remedy.onclick = null;
  try {
    await keepingFocus(() => {
      settle({ busy: true });
      say("plain", "Asking the service…");
      return job(mine.signal);
    });
    if (!mine.signal.aborted) keepingFocus(() => settle({}));
  } catch (error) {
    if (mine.signal.aborted) return;
    const isRefused = error instanceof Objection || (error instanceof Failure && isRefusal(error));
    keepingFocus(() => settle({ isRefused, canRetry: !isRefused }));
    say("error", ...explain(error));
  } finally {
    clearInterval(clock);
  }
}

/**
 * Holds back the service's reply for a moment, if it comes at once.
 * @template T
 * @param {Promise<T>} reply
 * @param {AbortSignal} signal
 */
export async function unhurried(reply, signal) {
  const [answer] = await Promise.all([reply, new Promise((resolve) => setTimeout(resolve, REPLY_MS))]);
  signal.throwIfAborted();
  return answer;
}

/** @param {Failure} failure */
function isRefusal({ status, problem }) {
  return problem !== undefined && [400, 413, 422].includes(status);
}

function settle({ busy = false, canRetry = false, isRefused = false }) {
  banner.ariaBusy = String(busy);
  working.hidden = true;
  retry.hidden = !canRetry;
  remedy.hidden = !isRefused || !remedy.onclick;
  if (busy || canRetry) isWarning = false;
}

/**
 * @param {unknown} error
 * @returns {[headline: string, detail: string]}
 */
function explain(error) {
  if (error instanceof Objection) return [error.message, error.detail];
  if (!(error instanceof Failure)) {
    console.error(error);
    forget();
    return ["That answer made no sense", "Something other than the service may have sent it."];
  }
  const { status, problem, isCutOff } = error;
  if (isCutOff) return ["The search was cut off", "Its answer ended early, so what is on show is not final."];
  if (status === 0) return ["The service cannot be reached", "Is it running? Nothing here is lost."];
  if (status === 429) return ["Too many requests", "A gateway asks you to wait a moment."];
  if (!problem) return ["The service did not answer", `A gateway answered instead, with HTTP ${status}.`];
  const key = problem.pointer?.split("/")[1] ?? "";
  const refused = REFUSED[problem.code] ?? REFUSED[key] ?? "The service refused the request";
  const headline = status === 503 ? "The service is busy" : status >= 500 ? "The service failed" : refused;
  return [headline, sentence(problem.detail)];
}

onPress(find("cancel"), () => {
  // The job goes on with what the stream had found, and so comes to its end.
  if (stopStreams()) return;
  current.abort();
  settle({ canRetry: true });
  retry.focus({ preventScroll: true });
  say("plain", "Cancelled", "Hanging up stops the search.");
});
