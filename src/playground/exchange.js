// The panel that shows the latest request and its answer.

/** @import { Reply } from "./call.js" */

import { copyFrom } from "./clipboard.js";
import { create, find } from "./dom.js";

const LINE_WIDTH = 50;

const curl = find("curl");
const copy = find("copy");
const answer = find("answer");
const answerStatus = find("answer-status");

/**
 * @param {string} url
 * @param {string} body
 */
export function showRequest(url, body) {
  curl.textContent = commandFor(url, body);
  copy.textContent = "Copy curl";
  copy.hidden = false;
  answer.textContent = "";
  answerStatus.textContent = "none yet";
}

/** Empties the panel, at the start of a game whose only calls would give its moves away. */
export function withholdExchange() {
  curl.textContent = "The first move's request will be shown here.";
  copy.hidden = true;
  answer.textContent = "";
  answerStatus.textContent = "none yet";
}

/**
 * @param {string} url
 * @param {string} body
 */
function commandFor(url, body) {
  // Without -N, curl would hold back a stream's lines.
  return `curl ${url.endsWith("/stream") ? "-N " : ""}${shellWord(url)} \\\n  -d ${shellWord(body)}`;
}

/** @param {string} text */
function shellWord(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * @param {string} url
 * @param {string} body
 * @param {Reply} reply
 */
export function showAnswer(url, body, { status, text, json, line }) {
  if (curl.textContent !== commandFor(url, body)) showRequest(url, body);
  const aroundKeys = json === undefined ? [text] : layOut(json).split(/("\w+":)/);
  const coloured = document.createDocumentFragment();
  aroundKeys.forEach((part, i) => coloured.append(i % 2 ? create("span", {}, part) : part));
  answer.replaceChildren(coloured);
  answerStatus.textContent = status ? `HTTP ${status}${line ? `, line ${line}` : ""}` : "none";
}

/**
 * Indented JSON that keeps whatever is short, such as a move or a row, on one line.
 * @param {unknown} value
 * @returns {string}
 */
function layOut(value, indent = "", label = "") {
  if (typeof value !== "object" || value === null) return label + JSON.stringify(value);
  const isList = Array.isArray(value);
  const inner = `${indent}  `;
  const items = Object.entries(value).map(([key, item]) => layOut(item, inner, isList ? "" : `"${key}": `));
  const flat = items.join(", ");
  const fits = indent.length + label.length + flat.length + 2 <= LINE_WIDTH;
  const content = fits ? flat : `\n${inner}${items.join(`,\n${inner}`)}\n${indent}`;
  return label + (isList ? `[${content}]` : `{${content}}`);
}

copy.addEventListener("click", () => copyFrom(curl, copy));
