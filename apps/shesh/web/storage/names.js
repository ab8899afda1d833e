// Which names belong to one person, and whose profile is on show.
import { recall, remember } from './stored.js';

/** @typedef {{joined: string[][], player: string}} Names `player` is empty until one is chosen */

const changes = new EventTarget();

/** @param {() => unknown} listener */
export const onJoining = (listener) => changes.addEventListener('change', listener);

/** @type {(names: string[], name: string) => boolean} */
export const isAmong = (names, name) => names.some((each) => each.toLowerCase() === name.toLowerCase());

/** @returns {Names} */
export const keptNames = () => ({ joined: recall('joined') ?? [], player: recall('player') ?? '' });

/** @param {string} name */
export const namesOf = (name) => keptNames().joined.find((names) => isAmong(names, name)) ?? [name];

/** @param {string} name */
export const choosePlayer = (name) => remember('player', name);

/** @param {string[]} names one person's, in place of every list that has any of them */
export function setNames(names) {
  remember('joined', [...keptNames().joined.filter((group) => !names.some((name) => isAmong(group, name))), names]);
  changes.dispatchEvent(new Event('change'));
}

/** @param {string[]} names these and all that are joined to them become one person's */
export const joinNames = (names) => setNames([...new Set(names.flatMap(namesOf))]);

/** @param {Names} other from a backup */
export function mergeNames({ joined, player }) {
  joined.forEach(joinNames);
  if (!keptNames().player) choosePlayer(player);
}
