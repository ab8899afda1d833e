// Quiz progress: what is remembered of each card, by its XGID.
import { recall, remember } from './stored.js';

/** @typedef {{streak: number, due: number, answered?: number}} Memory the first release noted no time of answering */
/** @typedef {Record<string, Memory>} Progress */

const changes = new EventTarget();

/** @param {() => unknown} listener */
export const onProgress = (listener) => changes.addEventListener('change', listener);

/** @returns {Progress} */
export const quizProgress = () => recall('memories') ?? {};

/** @param {Progress} newer */
function update(newer) {
  remember('memories', { ...quizProgress(), ...newer });
  changes.dispatchEvent(new Event('change'));
}

/** @type {(xgid: string, memory: Memory) => void} */
export const noteAnswer = (xgid, memory) => update({ [xgid]: { ...memory, answered: Date.now() } });

/** @type {(a: Memory, b: Memory) => boolean} */
const isLater = (a, b) => ((a.answered ?? 0) - (b.answered ?? 0) || a.due - b.due) > 0;

/** @type {(other: Progress) => number} how many cards changed: the later answer to each counts */
export function mergeProgress(other) {
  const own = quizProgress();
  const newer = Object.entries(other).filter(([xgid, memory]) => !own[xgid] || isLater(memory, own[xgid]));
  update(Object.fromEntries(newer));
  return newer.length;
}
