import { readAddress } from './address.js';
import { guardClicks } from './clicks.js';
import { on, part } from './dom.js';
import { listenToKeys } from './keys.js';
import { switchLanguage, translatePage } from './language.js';
import { savedMatch } from './match.js';
import { clearNotices } from './notices.js';
import { showPlay } from './play.js';
import { listenToBoard } from './pointer.js';
import { showPosition } from './position.js';
import { showPractice } from './practice.js';
import { showProfile } from './profile.js';
import { showReview } from './review.js';
import { guardStorage } from './storage/backup.js';
import { analyseWaiting } from './storage/queue.js';
import { listenForFiles } from './storage/uploads.js';
import { cancelTasksOfView, inTurn } from './tasks.js';

/** @import { Address } from './address.js' */

/** @type {Record<string, (address: Address) => unknown>} */
const VIEWS = { play: showPlay, position: showPosition, review: showReview, profile: showProfile, practice: showPractice };

/**
 * A link to someone else's game opens as its position.
 * @param {Address} address
 */
function viewOf({ view, position }) {
  const isOwnGame = history.state?.isOwn || position === savedMatch()?.xgid;
  if (Object.hasOwn(VIEWS, view) && view !== 'play') return view;
  return position && !isOwnGame ? 'position' : 'play';
}

function route() {
  const address = readAddress();
  const view = viewOf(address);
  cancelTasksOfView();
  clearNotices();
  listenToBoard({});
  if (document.body.dataset.view !== view) part('panel').scrollTop = 0;
  document.body.dataset.view = view;
  for (const name of Object.keys(VIEWS)) {
    part(name).hidden = name !== view;
    part(`${name}-tab`).ariaCurrent = name === view ? 'page' : null;
  }
  VIEWS[view](address);
}

translatePage();
listenToKeys();
guardClicks();
listenForFiles();
guardStorage();
on('language', 'click', () => inTurn(switchLanguage));
window.addEventListener('popstate', route);
route();
analyseWaiting();
