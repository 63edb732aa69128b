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
 * Hides what an old answer put in `root` until it is filled again. Meanwhile `root` holds the focus for its children.
 * @param {HTMLElement} root
 */
export function outdate(root) {
  holdFocus(root);
  root.classList.add("outdated");
}

/**
 * Replaces what is in `root`. The focus goes to the element that has the old one's id, or else to the first button.
 * @param {HTMLElement} root
 * @param {(Node | string)[]} children Elements that are in their places already stay there, so a click on one survives.
 */
export function fill(root, children) {
  const kept = children.findIndex((child, index) => child !== root.childNodes[index]);
  const count = kept < 0 ? children.length : kept;
  const dropped = [...root.childNodes].slice(count);
  if (dropped.some((node) => node.contains(document.activeElement))) holdFocus(root);
  for (const node of dropped) node.remove();
  root.append(...children.slice(count));
  root.classList.remove("outdated");
  if (document.activeElement !== root) return;
  const heir = document.getElementById(root.dataset.focused ?? "") ?? root.querySelector("button");
  heir?.focus({ preventScroll: true });
}

/** @param {HTMLElement} root */
function holdFocus(root) {
  const { activeElement } = document;
  if (!activeElement || activeElement === root || !root.contains(activeElement)) return;
  root.dataset.focused = activeElement.id;
  root.tabIndex = -1;
  root.focus({ preventScroll: true });
}

/**
 * Changes an element's text only if it differs, so that a screen reader does not repeat it.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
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
  const all = rows.flat();
  /** @param {HTMLElement} stop */
  const stopAt = (stop) => all.forEach((element) => (element.tabIndex = element === stop ? 0 : -1));
  stopAt(all.find((element) => element === document.activeElement) ?? all[0]);
  rows.forEach((elements, row) =>
    elements.forEach((element, column) => {
      element.onfocus = () => stopAt(element);
      element.onkeydown = (event) => {
        const step = steps[event.key];
        if (!step || event.altKey || event.metaKey) return;
        event.preventDefault();
        const target = rows[row + step[0]] ?? [];
        target[Math.min(column + step[1], target.length - 1)]?.focus();
      };
    }),
  );
}
