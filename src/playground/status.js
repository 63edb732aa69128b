// The banner that gives the verdict, and the one job at a time that works towards it.

/** @import { Outcome } from "./answers.js" */

import { Failure, forget } from "./api.js";
import { find, onPress } from "./dom.js";
import { sentence } from "./text.js";

const TICK_MS = 100;
/** A quicker job shows no clock, which would only flicker. */
const PATIENCE_MS = 800;
/** Long enough to see your own move before the reply. */
const REPLY_MS = 500;

/** @type {Record<string, string | undefined>} Headlines for a refusal, by its code or the key that it points to. */
const REFUSED = {
  illegal_move: "Those moves cannot be played",
  game_over: "The game ends before its moves do",
  too_long: "Too many pins in a row",
  board: "That board cannot be read",
  symbols: "Those symbols cannot be used",
  record: "That record cannot be read",
  moves: "Those moves cannot be read",
  lanes: "Those lanes cannot be read",
  take: "Choose how many pins a move takes",
  misere: "Misère needs another rule",
};

const banner = find("status");
const working = find("working");
const retry = find("retry");

let current = new AbortController();
let isWarning = false;

/**
 * @param {Outcome | "plain" | "error"} tone
 * @param {string} headline
 */
export function say(tone, headline, detail = "") {
  if (isWarning) return;
  banner.className = tone;
  find("headline").textContent = headline;
  find("detail").textContent = detail;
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
  settle({ busy: true });
  say("plain", "Asking the service…");
  try {
    await job(mine.signal);
    if (!mine.signal.aborted) settle({});
  } catch (error) {
    if (mine.signal.aborted) return;
    settle({ canRetry: !(error instanceof Failure && error.status === 422) });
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

function settle({ busy = false, canRetry = false }) {
  banner.ariaBusy = String(busy);
  working.hidden = true;
  retry.hidden = !canRetry;
  if (busy || canRetry) isWarning = false;
}

/**
 * @param {unknown} error
 * @returns {[headline: string, detail: string]}
 */
function explain(error) {
  if (!(error instanceof Failure)) {
    console.error(error);
    forget();
    return ["That answer made no sense", "Something other than the service may have sent it."];
  }
  const { status, problem } = error;
  if (status === 0) return ["The service cannot be reached", "Is it running? Nothing here is lost."];
  if (status === 429) return ["Too many requests", "A gateway asks you to wait a moment."];
  if (!problem) return ["The service did not answer", `A gateway answered instead, with HTTP ${status}.`];
  const key = problem.pointer?.split("/")[1] ?? "";
  const refused = REFUSED[problem.code] ?? REFUSED[key] ?? "The service refused the request";
  const headline = status === 503 ? "The service is busy" : status >= 500 ? "The service failed" : refused;
  return [headline, sentence(problem.detail)];
}

onPress(find("cancel"), () => {
  current.abort();
  settle({ canRetry: true });
  say("plain", "Cancelled", "Hanging up stops the search.");
});
