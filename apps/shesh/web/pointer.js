// Reports clicks, drags and the space bar on the board.
import { checkerInHand, root } from './board.js';
import { svg } from './dom.js';

/** @import { Mover } from './mover.js' */
/**
 * @typedef {object} Handlers
 * @property {(place: number) => void} [click]
 * @property {(place: number) => boolean} [lift] whether a checker can be dragged from there
 * @property {(place: number | null) => void} [drop]
 */

/** @type {Handlers} */
let handlers = {};
let wasDragged = false; // since the last press, so that the click which ends a drag is no click

/** @param {Handlers} next */
export function listenToBoard(next) {
  handlers = next;
}

/** @param {() => Mover | null | undefined} current gives the play in hand, if there is one */
export const listenToMover = (current) => listenToBoard({
  click: (place) => current()?.click(place),
  lift: (place) => current()?.lift(place) ?? false,
  drop: (place) => current()?.drop(place),
});

/** @param {EventTarget | null} target */
const placeOf = (target) => (target instanceof SVGElement && target.dataset.place ? Number(target.dataset.place) : null);

/** @param {PointerEvent} press */
function followPointer(press) {
  const from = placeOf(press.target);
  const ghost = svg('g', { class: 'dragged' });
  const following = new AbortController();
  wasDragged = false;
  if (from === null || press.button !== 0) return;

  /** @type {(event: PointerEvent) => void} */
  const move = ({ clientX, clientY }) => {
    const isFar = Math.hypot(clientX - press.clientX, clientY - press.clientY) > 8;
    if (!ghost.isConnected && isFar && handlers.lift?.(from)) root.append(ghost);
    const spot = new DOMPoint(clientX, clientY).matrixTransform(root.getScreenCTM()?.inverse());
    ghost.replaceChildren(checkerInHand(spot));
  };
  /** @type {(event: PointerEvent) => void} */
  const release = ({ type, clientX, clientY }) => {
    const to = type === 'pointerup' ? placeOf(document.elementFromPoint(clientX, clientY)) : null;
    wasDragged = ghost.isConnected;
    if (wasDragged) handlers.drop?.(to);
    ghost.remove();
    following.abort();
  };
  window.addEventListener('pointermove', move, { signal: following.signal });
  window.addEventListener('pointerup', release, { signal: following.signal });
  window.addEventListener('pointercancel', release, { signal: following.signal });
}

root.addEventListener('pointerdown', followPointer);
root.addEventListener('click', ({ target }) => {
  const place = placeOf(target);
  if (place !== null && !wasDragged) handlers.click?.(place);
});
root.addEventListener('keydown', (event) => {
  const place = placeOf(event.target);
  if (place === null || event.key !== ' ') return;
  event.preventDefault();
  handlers.click?.(place);
});
