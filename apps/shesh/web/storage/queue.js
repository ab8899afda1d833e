// Analyses the matches that wait in the library, one by one. A match leaves the queue only when it
// has been kept, or has proved to be no match, so whatever interrupts this loses nothing.
import { ask } from '../api.js';
import { t } from '../language.js';
import { Slot, isRefusal, messageOf } from '../tasks.js';
import { dequeue, findAnalysed, keepAnalysed, waitingAfter, waitingCount } from './library.js';

/** @import { Review } from '../api.js' */
/** @import { Waiting } from './library.js' */
/**
 * @typedef {object} Outcome
 * @property {Waiting} match
 * @property {string} [id] if it was kept
 * @property {string[]} [warnings]
 * @property {string} [refusal] why it was not
 * @property {Review} [position] of a file with one position, which would skew a profile
 */

const POSITION_NAME = /\.xgp(\.gz)?$/i;
const analysing = new Slot({ outlastsView: true });
const results = new EventTarget();
let hasNewArrivals = false;

/** @param {(outcomes: Outcome[]) => unknown} listener called when the queue has been gone through */
export const onQueueDone = (listener) => results.addEventListener('done', (event) => listener(/** @type {CustomEvent} */ (event).detail));

/** @type {(match: Waiting, signal: AbortSignal) => Promise<Outcome>} */
async function analyse(match, signal) {
  const known = await findAnalysed(match);
  if (known) {
    await dequeue([match]);
    return { match, id: known };
  }
  try {
    const review = await ask('analyze', { file: match.name, summary: true }, signal, new Blob([match.bytes]));
    if (POSITION_NAME.test(match.name)) {
      await dequeue([match]);
      return { match, position: review, refusal: t('This holds a position, not a match. Paste its XGID under Position.') };
    }
    await keepAnalysed(match, review);
    return { match, id: review.summary.id, warnings: review.warnings };
  } catch (error) {
    if (!isRefusal(error) || match.series) throw error; // of a match played here, this is the only copy
    await dequeue([match]);
    return { match, refusal: messageOf(error) };
  }
}

/** @param {AbortSignal} signal */
async function goThrough(signal) {
  /** @type {Outcome[]} */
  const outcomes = [];
  const failures = []; // these matches stay, and do not hold up the rest
  for (let turn = 0; !signal.aborted;) {
    hasNewArrivals = false;
    const match = await waitingAfter(turn);
    if (!match && !hasNewArrivals) break;
    if (!match) continue;
    turn = match.turn;
    const done = outcomes.length + failures.length, count = outcomes.length + await waitingCount();
    if (count > 1) analysing.showProgress(t('Match {number} of {count}', { number: done + 1, count }), done / count);
    try {
      outcomes.push(await analyse(match, signal));
    } catch (error) {
      failures.push(t('{name}: {what}', { name: match.name, what: t(messageOf(error)) }));
    }
  }
  if (outcomes.length > 0) results.dispatchEvent(new CustomEvent('done', { detail: outcomes }));
  signal.throwIfAborted();
  if (failures.length > 0) throw new Error([failures[0], ...refusalsIn(outcomes)].join('\n'));
}

/** @param {Outcome[]} outcomes */
export const refusalsIn = (outcomes) =>
  outcomes.flatMap(({ match, refusal }) => (refusal ? [t('{name}: {what}', { name: match.name, what: refusal })] : []));

export function analyseWaiting() {
  hasNewArrivals = true;
  if (!analysing.isRunning) analysing.run(goThrough);
}
