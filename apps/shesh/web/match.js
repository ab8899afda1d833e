// The match in progress. The copy in storage is the only one: each action starts from it, and is
// kept only if no other tab has changed it meanwhile. A finished match goes to the library before the
// player sees that it is over, so a new one cannot erase it.
import { ask } from './api.js';
import { continues, enqueue, keptMatches } from './storage/library.js';
import { analyseWaiting } from './storage/queue.js';
import { onChangeElsewhere, recall, remember } from './storage/stored.js';

/** @import { Game, Step } from './api.js' */
/**
 * @typedef {object} Saved
 * @property {string} record
 * @property {string} xgid
 * @property {Step[][]} [moves] so far this turn
 * @property {number} [began]
 * @property {boolean} [isFiled] the library has had this record, and the player may have removed it since
 */
/** @typedef {{action: string} & Record<string, unknown>} Order */

/** @returns {Saved | null} */
export const savedMatch = () => recall('game');

/** @param {() => void} listener */
export const onMatchChangedElsewhere = (listener) => onChangeElsewhere('game', listener);

/** @param {Saved} saved */
const originOf = ({ record, began }) => ({ source: record, series: `${began}` });

/** @param {string} record */
export function noteFiled(record) {
  const saved = savedMatch();
  if (saved?.record === record) remember('game', { ...saved, isFiled: true });
}

/**
 * Saves the match in the library, and has it analysed afterwards.
 * @param {Saved} saved
 */
export async function fileMatch(saved) {
  await enqueue([{ ...originOf(saved), name: 'shesh.mat', bytes: new TextEncoder().encode(saved.record).buffer }]);
  analyseWaiting();
}

/**
 * Money play has no last game, so it is finished when the player starts another match.
 * @param {Game | null} game as last seen
 */
export async function fileMoneySession(game) {
  const saved = savedMatch();
  if (saved && !saved.isFiled && game?.table.match === 0 && (game.game > 1 || game.outcome)) await fileMatch(saved);
}

/**
 * A backup's match goes on here, unless that would replace another. Then it goes to the library.
 * @param {Saved} other
 */
export async function mergeMatch(other) {
  const own = savedMatch();
  if (!own || continues(originOf(other), originOf(own))) return remember('game', other);
  const known = [originOf(own), ...await keptMatches()];
  return other.isFiled || known.some((origin) => continues(origin, originOf(other))) ? undefined : fileMatch(other);
}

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
  const saved = savedMatch();
  if (game.phase === 'match over' && saved && !saved.isFiled) {
    await fileMatch(saved);
    noteFiled(saved.record);
    signal.throwIfAborted();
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
