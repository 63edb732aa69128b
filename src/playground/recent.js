// A map that holds only its most recently used entries.

/**
 * Puts an entry last, and drops the first if there are then too many.
 * @template Value
 * @param {Map<string, Value>} map
 * @param {string} key
 * @param {Value} value
 * @param {number} most
 */
export function setRecent(map, key, value, most) {
  map.delete(key);
  map.set(key, value);
  if (map.size > most) map.delete([...map.keys()][0]);
}
