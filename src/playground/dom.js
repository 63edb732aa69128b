// Typed helpers over the DOM.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new TypeError(`#${id} is not a ${type.name}`);
  return element;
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
 * Finds a button and gives it its job.
 * @param {string} id
 * @param {() => void} action
 */
export function button(id, action) {
  const element = find(id, HTMLButtonElement);
  onPress(element, action);
  return element;
}

/**
 * @param {HTMLButtonElement} element
 * @param {() => void} action
 */
export function onPress(element, action) {
  element.addEventListener("click", () => {
    if (element.ariaDisabled !== "true") action();
  });
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {HTMLButtonElement} element
 * @param {boolean} enabled
 */
export function enable(element, enabled) {
  element.ariaDisabled = String(!enabled);
  element.tabIndex = enabled ? 0 : -1;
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
 * @param {string[]} values
 */
export function tick(form, values) {
  for (const input of form.querySelectorAll("input")) input.checked = values.includes(input.value);
}

/**
 * Fills a menu of examples.
 * @template T
 * @param {string} id
 * @param {Record<string, T>} examples
 * @param {(example: T) => void} load
 */
export function offerExamples(id, examples, load) {
  const menu = find(id, HTMLSelectElement);
  menu.append(new Option("Examples…", ""), ...Object.keys(examples).map((name) => new Option(name)));
  menu.addEventListener("change", () => {
    if (menu.value) load(examples[menu.value]);
  });
  return menu;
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
        if (!step) return;
        event.preventDefault();
        const target = rows[row + step[0]] ?? [];
        target[Math.min(column + step[1], target.length - 1)]?.focus();
      });
    }),
  );
}
