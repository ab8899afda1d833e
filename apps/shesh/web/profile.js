// Where a player loses rating, and whether that is changing.
import { linkTo } from './address.js';
import { filtersIn, openCareer } from './career.js';
import { byId, part } from './dom.js';
import { describeProfile } from './profile_figures.js';
import { Slot } from './tasks.js';

/** @import { Address } from './address.js' */
/** @import { LinkTo } from './profile_figures.js' */

const loading = new Slot();

/** @type {LinkTo} */
const linkToReview = (match, mistake) => ({
  href: linkTo({ view: 'review', position: mistake?.xgid, options: { match, at: mistake?.decision, made: mistake?.made, triple: mistake?.rules.triple } }),
});

/** @type {(address: Address, profile?: import('./api.js').Profile) => void} */
function draw(address, profile) {
  const href = linkTo({ view: 'practice', options: filtersIn(address) });
  Object.assign(byId('practise', HTMLAnchorElement), { href, hidden: !profile?.mistakes.length });
  part('career').replaceChildren(...(profile ? describeProfile(profile, linkToReview) : []));
}

/** @param {Address} address */
export function showProfile(address) {
  loading.run(async (signal) => {
    try {
      const career = await openCareer(address, signal);
      part('no-profile').hidden = Boolean(career);
      draw(address, career?.profile);
    } catch (error) {
      if (!signal.aborted) draw(address); // the figures of other filters must not stay under these
      throw error;
    }
  });
}
