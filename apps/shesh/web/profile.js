// Where a player loses rating, and whether that is changing.
import { linkTo, visit } from './address.js';
import { ask } from './api.js';
import { career, choosePlayer } from './career.js';
import { shownName } from './diagram.js';
import { byId, on, part } from './dom.js';
import { describeProfile } from './profile_figures.js';
import { Slot } from './tasks.js';

/** @import { LinkTo } from './profile_figures.js' */

const MISTAKES = 20;
const players = byId('player', HTMLSelectElement);
const loading = new Slot();

/** @type {LinkTo} */
const linkToReview = (match, mistake) => ({
  href: linkTo({ view: 'review', position: mistake?.xgid, options: { match, at: mistake?.decision, made: mistake?.made, triple: mistake?.rules.triple } }),
});

export function showProfile() {
  loading.run(async (signal) => {
    const request = await career();
    const profile = request && await ask('profile', { ...request, top: MISTAKES }, signal);
    part('no-profile').hidden = Boolean(profile);
    part('player-choice').hidden = !profile;
    players.replaceChildren(...(profile?.players ?? []).map(({ name }) => new Option(shownName(name), name, false, name === profile?.player)));
    part('career').replaceChildren(...(profile ? describeProfile(profile, linkToReview) : []));
  });
}

on('player', 'change', () => {
  choosePlayer(players.value);
  visit({ view: 'profile' });
});
