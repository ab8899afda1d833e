// The address is #VIEW/XGID. Someone else's game or review opens as its position.
import { attempt, part } from './dom.js';
import { showGame, storedGame } from './game.js';
import { showPosition } from './position.js';
import { hasReview, showReview } from './review.js';

/** @type {Record<string, (position: string) => unknown>} */
const VIEWS = { play: showGame, position: showPosition, review: showReview };

/** @param {string} address as it was asked for, since a game may have rewritten it by now */
function route(address) {
  const [name, ...rest] = decodeURIComponent(new URL(address).hash.slice(1)).split('/');
  const position = rest.join('/');
  const isOurs = name === 'review' ? hasReview() : position === storedGame()?.xgid;
  const view = position && !isOurs ? 'position' : Object.hasOwn(VIEWS, name) ? name : 'play';
  for (const other of Object.keys(VIEWS)) {
    part(other).hidden = other !== view;
    part(`${other}-tab`).ariaCurrent = other === view ? 'page' : null;
  }
  return VIEWS[view](position);
}

window.addEventListener('hashchange', ({ newURL }) => attempt(() => route(newURL)));
attempt(() => route(location.href));
