// The first click of a double click often puts a new button under the pointer. The player has not
// seen that button, so the second click must not press it.

const DOUBLE_TAP = 400; // milliseconds: not every browser counts the taps of a finger as it does clicks
const hasFingers = matchMedia('(pointer: coarse)');

/** @type {{target: Node, x: number, y: number, time: number} | null} the last click that counted */
let last = null;

/** @param {MouseEvent} event */
function onClick(event) {
  const { target, detail, clientX: x, clientY: y } = event;
  if (detail === 0 || !(target instanceof Node)) return; // from the keyboard, or from a script
  const isRepeat = last && (detail > 1 || (hasFingers.matches && Date.now() - last.time < DOUBLE_TAP));
  if (last && isRepeat && !last.target.contains(document.elementFromPoint(last.x, last.y))) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    last = { target, x, y, time: Date.now() };
  }
}

export const guardClicks = () => window.addEventListener('click', onClick, { capture: true });
