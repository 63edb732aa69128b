// A click often moves the page's controls. The second half of a double click must not press whatever took their place.

/** How far the pointer may stray between the halves. Quick taps on two neighbours are further apart. */
const STRAY_PIXELS = 6;

export function guardDoubleClicks() {
  let first = { control: /** @type {Element | string | null} */ (null), x: 0, y: 0 };
  /** @param {MouseEvent} event */
  const guard = (event) => {
    const element = event.target instanceof Element ? event.target.closest("button, label, summary, a") : null;
    // Some controls are made anew at each drawing, and keep only their id.
    const control = element?.id || element;
    const isInPlace = Math.hypot(event.clientX - first.x, event.clientY - first.y) <= STRAY_PIXELS;
    if (event.detail > 1 && isInPlace && control !== first.control) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      first = { control, x: event.clientX, y: event.clientY };
    }
  };
  addEventListener("click", guard, { capture: true });
}
