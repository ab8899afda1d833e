// Whose profile and practice these are, and from which matches.
import { keptMatches } from './storage/library.js';
import { recall, remember } from './storage/stored.js';

/** @param {string} name */
export const choosePlayer = (name) => remember('player', name);

/** The request's keys, or null without matches. Unless one was chosen, the engine takes whoever played most. */
export async function career() {
  const matches = (await keptMatches()).map(({ summary }) => summary).reverse();
  const chosen = recall('player');
  const player = matches.some(({ players }) => players.some(({ name }) => name === chosen)) ? chosen : null;
  return matches.length > 0 ? { matches, player } : null;
}
