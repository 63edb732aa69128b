// The banner that gives the verdict, and the one job at a time that works towards it.

import { Refusal } from "./api.js";
import { button, find } from "./dom.js";

const TICK_MS = 100;
/** A quicker job shows no clock, which would only flicker. */
const PATIENCE_MS = 500;

const banner = find("status", HTMLElement);
const working = find("working", HTMLElement);
const elapsed = find("elapsed", HTMLElement);

let current = new AbortController();

/**
 * @param {import("./api.js").Outcome | "plain" | "error"} tone
 * @param {string} headline
 * @param {string} detail
 */
export function say(tone, headline, detail) {
  banner.className = tone;
  find("headline", HTMLElement).textContent = headline;
  find("detail", HTMLElement).textContent = detail;
}

/**
 * @param {number} count
 * @param {string} one
 */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/**
 * Runs `job` in place of the one before, whose requests are hung up on so that the service stops too.
 * @param {(signal: AbortSignal) => Promise<void>} job
 */
export async function run(job) {
  current.abort();
  const mine = (current = new AbortController());
  const started = performance.now();
  const clock = setInterval(() => {
    const ms = performance.now() - started;
    elapsed.textContent = `${(ms / 1000).toFixed(1)} s`;
    working.hidden = ms < PATIENCE_MS;
  }, TICK_MS);
  banner.ariaBusy = "true";
  try {
    await job(mine.signal);
  } catch (error) {
    if (!mine.signal.aborted) report(error);
  } finally {
    clearInterval(clock);
    if (current === mine) {
      working.hidden = true;
      banner.ariaBusy = "false";
    }
  }
}

/** @param {unknown} error */
function report(error) {
  if (error instanceof Refusal) say("error", error.problem.title, error.problem.detail);
  else say("error", "No answer from the service", String(error));
}

button("cancel", () => {
  current.abort();
  say("plain", "Cancelled", "The page hung up, which stops the search.");
});
