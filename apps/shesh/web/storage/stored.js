// Small things that the browser keeps, for every tab alike.

/**
 * @param {string} name
 * @returns {any} null if it is missing or damaged
 */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`shesh.${name}`) ?? 'null');
  } catch {
    return null;
  }
}

/** @type {(name: string, value: unknown) => void} */
export const remember = (name, value) => localStorage.setItem(`shesh.${name}`, JSON.stringify(value));

/** @type {(name: string, listener: () => void) => void} */
export const onChangeElsewhere = (name, listener) =>
  window.addEventListener('storage', ({ key }) => key === `shesh.${name}` && listener());
