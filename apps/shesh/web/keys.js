// A key presses the button of the open view that names it in data-key. A digit or b starts a play.

/** @type {(selector: string) => HTMLElement | undefined} */
const visible = (selector) => [...document.querySelectorAll(selector)]
  .filter((each) => each instanceof HTMLElement).find((each) => each.offsetParent);

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  const takesKey = `input, select, textarea, dialog *${key === 'Enter' ? ', a, button, summary, tr' : ''}`;
  if (event.ctrlKey || event.metaKey || event.altKey || (target instanceof Element && target.matches(takesKey))) return;
  if (/^[0-9b]$/.test(key)) visible('.typed input')?.focus();
  const pressed = visible(`[data-key="${CSS.escape(key)}"]`);
  if (!pressed) return;
  event.preventDefault();
  if (!event.repeat || key !== 'Enter') pressed.click();
}

export const listenToKeys = () => document.addEventListener('keydown', onKey);
