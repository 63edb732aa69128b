// Reads and writes the values in an address.

/** @typedef {Record<string, string | number | undefined>} Written */

const YES = /^(|1|true|yes|on)$/i;

export const FLAG = /^(|1|true|yes|on|0|false|no|off)$/i;

/** @param {string | null} text */
export function flagIn(text) {
  return text !== null && YES.test(text);
}

/**
 * A field's whole number, if it is one within these bounds.
 * @param {string | null} text
 * @param {number} least
 * @param {number} most
 */
export function numberIn(text, least, most) {
  const number = Number(text);
  return text && Number.isInteger(number) && number >= least && number <= most ? number : undefined;
}

/**
 * Reads the fields named `group-…`, if there are any.
 * @template T
 * @param {URLSearchParams} fields
 * @param {string} group
 * @param {(fields: URLSearchParams) => T} read
 */
export function readGroup(fields, group, read) {
  const own = [...fields].filter(([key]) => key.startsWith(`${group}-`));
  if (own.length === 0) return undefined;
  return read(new URLSearchParams(own.map(([key, value]) => [key.slice(group.length + 1), value])));
}

/**
 * @param {string} group
 * @param {Written | undefined} written
 * @returns {Written}
 */
export function writeGroup(group, written = {}) {
  return Object.fromEntries(Object.entries(written).map(([key, value]) => [`${group}-${key}`, value]));
}

/**
 * The fields of one part of a state. The part on show has them under their plain names, which keeps links easy to write.
 * @param {URLSearchParams} fields
 * @param {string} part
 * @param {string} shown
 */
export function fieldsOfPart(fields, part, shown) {
  return readGroup(fields, part, (own) => own) ?? (part === shown ? fields : new URLSearchParams());
}

/**
 * Writes every part, but leaves out those that are out of sight and as they began.
 * @template Parts
 * @param {Parts} parts
 * @param {string} shown
 * @param {(parts: Parts) => Record<string, Written>} write
 * @param {Parts} untouched
 * @returns {Written}
 */
export function writeParts(parts, shown, write, untouched) {
  const [written, usual] = [write(parts), write(untouched)];
  const kept = Object.keys(written)
    .filter((part) => part !== shown && JSON.stringify(written[part]) !== JSON.stringify(usual[part]))
    .map((part) => writeGroup(part, written[part]));
  return Object.assign({}, written[shown], ...kept);
}
