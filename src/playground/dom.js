// Typed helpers over the DOM.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new TypeError(`#${id} is missing, or of another type`);
  return /** @type {T} */ (element);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function create(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Gives a button its job, or with none disables it. Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {HTMLElement} button
 * @param {(() => void) | undefined | false} action
 * @param {{ once?: boolean }} [options] With `once`, a double click counts as one.
 */
export function onPress(button, action, { once = false } = {}) {
  button.onclick = action ? (event) => void ((once && event.detail > 1) || action()) : null;
  button.ariaDisabled = String(!action);
  button.tabIndex = action ? 0 : -1;
}

/**
 * Hides what an old answer put in `root` until it is filled again.
 * @param {HTMLElement} root
 */
export function outdate(root) {
  root.classList.add("outdated");
}

/**
 * Replaces what is in `root`. The focus goes to the new element that has the old one's id.
 * @param {HTMLElement} root
 * @param {(Node | string)[]} children
 */
export function fill(root, children) {
  const focused = root.contains(document.activeElement) ? document.activeElement?.id : undefined;
  root.replaceChildren(...children);
  root.classList.remove("outdated");
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * Scrolls `box`, and never the page, to centre a child that is out of its view.
 * @param {Element} box
 * @param {Element | null | undefined} child
 */
export function scrollWithin(box, child) {
  if (!child) return;
  const [outer, inner] = [box.getBoundingClientRect(), child.getBoundingClientRect()];
  if (inner.left < outer.left || inner.right > outer.right) box.scrollLeft += inner.left - outer.left - outer.width / 2;
  if (inner.top < outer.top || inner.bottom > outer.bottom) box.scrollTop += inner.top - outer.top - outer.height / 2;
}

/**
 * Shows the elements under `root` whose `data-<key>` lists `value`, and hides those where it doesn't.
 * @param {HTMLElement} root
 * @param {string} key
 * @param {string} value
 */
export function reveal(root, key, value) {
  for (const element of root.querySelectorAll(`[data-${key}]`)) {
    element.toggleAttribute("hidden", !element.matches(`[data-${key}~="${value}"]`));
  }
}

/**
 * The values of a form's ticked inputs.
 * @param {HTMLFormElement} form
 */
export function ticked(form) {
  return [...new FormData(form).values()].map(String);
}

/**
 * Ticks just the inputs that have these values.
 * @param {HTMLFormElement} form
 * @param {unknown[]} values
 */
export function tick(form, values) {
  for (const input of form.querySelectorAll("input")) input.checked = values.map(String).includes(input.value);
}

/**
 * Fills a menu of examples, and returns a way to make it name the one on show.
 * @template T
 * @param {string} id
 * @param {Record<string, T>} examples
 * @param {(example: T) => void} load
 */
export function offerExamples(id, examples, load) {
  const menu = find(id, HTMLSelectElement);
  menu.append(new Option("Examples…", ""), ...Object.keys(examples).map((name) => new Option(name)));
  menu.addEventListener("change", () => menu.value && load(examples[menu.value]));
  return (/** @type {(example: T) => boolean} */ isShown) => {
    menu.value = Object.keys(examples).find((name) => isShown(examples[name])) ?? "";
  };
}

/**
 * Makes rows of buttons one stop for Tab, with the arrow keys moving inside.
 * @param {HTMLElement[][]} rows
 */
export function arrowKeys(rows) {
  /** @type {Record<string, number[] | undefined>} */
  const steps = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  let stop = rows[0]?.[0];
  rows.forEach((elements, row) =>
    elements.forEach((element, column) => {
      element.tabIndex = element === stop ? 0 : -1;
      element.addEventListener("focus", () => {
        stop.tabIndex = -1;
        stop = element;
        stop.tabIndex = 0;
      });
      element.addEventListener("keydown", (event) => {
        const step = steps[event.key];
        if (!step || event.altKey || event.metaKey) return;
        event.preventDefault();
        const target = rows[row + step[0]] ?? [];
        target[Math.min(column + step[1], target.length - 1)]?.focus();
      });
    }),
  );
}
