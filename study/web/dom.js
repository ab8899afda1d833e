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

/** @type {(cells: (Node | string)[], tag?: string) => HTMLElement} */
export const row = (cells, tag = 'td') => html('tr', {}, ...cells.map((cell) => html(tag, {}, html('bdi', {}, cell))));

/** @type {(caption: string | Node, headings: string[], rows: HTMLElement[], className?: string) => HTMLElement} */
export const table = (caption, headings, rows, className = '') =>
  html('table', { class: className }, ...(caption ? [html('caption', {}, caption)] : []), row(headings, 'th'), ...rows);

/** @type {(label: string, onclick: () => unknown) => HTMLElement} */
export const button = (label, onclick) => Object.assign(html('button', {}, label), { onclick });

/** @type {(id: string, type: string, listener: (event: Event) => unknown) => void} */
export function on(id, type, listener) {
  part(id).addEventListener(type, (event) => {
    if (type === 'submit') event.preventDefault();
    listener(event);
  });
}

/** @type {(form: HTMLFormElement, name: string) => HTMLInputElement} */
export const field = (form, name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/**
 * Shows the buttons that are named, enabled or not, and hides the rest. They are never replaced, so
 * a click that has begun is not lost.
 * @type {(id: string, offered: Record<string, boolean>) => void}
 */
export function offer(id, offered) {
  for (const each of part(id).querySelectorAll('button')) {
    each.hidden = !Object.hasOwn(offered, each.value);
    each.disabled = !offered[each.value];
  }
}

/** @type {(id: string, listener: (value: string) => unknown) => void} */
export const onChoice = (id, listener) => on(id, 'click', ({ target }) => target instanceof HTMLButtonElement && listener(target.value));

/** @type {(name: string, content: BlobPart) => void} */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  html('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @type {(value: number, digits?: number) => string} */
export const signed = (value, digits = 3) => (Number(value.toFixed(digits)) < 0 ? '-' : '+') + Math.abs(value).toFixed(digits);

/** @param {number} chance */
export const percent = (chance) => (100 * chance).toFixed(1);

/** @param {number | null} pr null where there were no decisions */
export const rating = (pr) => pr?.toFixed(1) ?? '–';
