// The match in progress. The copy in storage is the only one: each action starts from it, and is
// kept only if no other tab has changed it meanwhile.
import { ask } from './api.js';
import { onChangeElsewhere, recall, remember } from './stored.js';

/** @import { Game, Step } from './api.js' */
/** @typedef {{record: string, xgid: string, moves?: Step[][], began?: number}} Saved moves: so far this turn */
/** @typedef {{action: string} & Record<string, unknown>} Order */

/** @returns {Saved | null} */
export const savedMatch = () => recall('game');

/** @param {() => void} listener */
export const onMatchChangedElsewhere = (listener) => onChangeElsewhere('game', listener);

/**
 * An order that was given on an outdated board is dropped, and the answer is the match as it stands.
 * @param {Order} order
 * @param {string | undefined} seenRecord
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export async function carryOut(order, seenRecord, signal) {
  const before = savedMatch();
  const isNew = order.action === 'new';
  const only = isNew || before?.record === seenRecord ? order : { action: 'look' };
  const game = await ask('game', { record: isNew ? null : before?.record, ...only }, signal);
  if (!isNew && savedMatch()?.record !== before?.record) return carryOut({ action: 'look' }, undefined, signal);
  if (only.action !== 'look' && !game.tutor) {
    remember('game', { record: game.record, xgid: game.xgid, began: isNew ? Date.now() : before?.began });
  } else if (before) {
    game.record = before.record; // an earlier release may have worded it differently
  }
  return game;
}

/** @type {(game: Game, moves: Step[][]) => void} */
export function saveMoves(game, moves) {
  const saved = savedMatch();
  if (saved?.record === game.record) remember('game', { ...saved, moves });
}

/** @param {Game | null} game as last seen */
export function isUnderWay(game) {
  const saved = savedMatch();
  if (!saved || !game || saved.record !== game.record) return Boolean(saved);
  return game.phase !== 'match over' && (game.game > 1 || Boolean(game.outcome) || game.turns.some(({ yours }) => yours));
}
