/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export const part = (id) => byId(id, HTMLElement);

/**
 * Strings become text nodes, so nothing from a file is ever read as markup.
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** @type {(cells: string[], tag?: string) => HTMLElement} */
export const row = (cells, tag = 'td') => html('tr', {}, ...cells.map((cell) => html(tag, {}, cell)));

/**
 * Runs a task, and shows its failure on the page.
 * @param {() => unknown} task
 */
export async function attempt(task) {
  part('problem').textContent = '';
  try {
    await task();
  } catch (error) {
    part('problem').textContent = error instanceof Error ? error.message : String(error);
  }
}

/** @type {(id: string, event: string, task: () => unknown) => void} */
export function on(id, event, task) {
  part(id).addEventListener(event, (happened) => {
    if (event === 'submit') happened.preventDefault();
    attempt(task);
  });
}

/** @param {string} view */
export const isShowing = (view) => !part(view).hidden;

/** @type {(view: string, xgid: string) => void} */
export const setAddress = (view, xgid) => history.replaceState(null, '', `#${view}/${xgid}`);

/** @param {number} value */
export const signed = (value) => (value < 0 ? '' : '+') + value.toFixed(3);

/** @param {number} chance */
export const percent = (chance) => (100 * chance).toFixed(1);
