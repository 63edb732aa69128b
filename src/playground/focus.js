// Keeps the keyboard's place when the control that has it goes away.

/** The first of these that is on show takes over. */
const HOMES = ["#next", "#board [tabindex='0']", "#lanes [tabindex='0']", "#lanes-text"];

/**
 * @template T
 * @param {() => T} change
 */
export function keepingFocus(change) {
  const hadFocus = isShown(document.activeElement);
  const result = change();
  if (hadFocus && !isShown(document.activeElement)) {
    const homes = HOMES.map((selector) => document.querySelector(selector));
    homes.find(isShown)?.focus({ preventScroll: true });
  }
  return result;
}

/**
 * @param {Element | null} element
 * @returns {element is HTMLElement}
 */
function isShown(element) {
  return element instanceof HTMLElement && element !== document.body && element.getClientRects().length > 0;
}
