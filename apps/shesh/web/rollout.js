// A rollout in short parts, so that it shows its progress and can stop at any time.
import { ask } from './api.js';
import { html, row, signed, table } from './dom.js';
import { t } from './language.js';

/** @import { Decision, Query, Rollout } from './api.js' */
/** @typedef {[name: string, equity: number, standardError: number, chanceOfBeingBest?: number]} Result */

const PARTS = 36, TRIALS = 1296;

/** @param {number} chance which a rollout never makes certain */
const roughly = (chance) => (chance > 0.99 ? '>99%' : chance < 0.01 ? '<1%' : `${Math.round(100 * chance)}%`);

/** @type {(rollout: Rollout, kind: Decision['kind']) => Result[]} */
function resultsOf(rollout, kind) {
  const { plays = [], chance_best: chances, double_take: taken, double_take_se: takenError, double_pass: passed } = rollout;
  if (plays.length > 0) return plays.map(({ play, equity, equity_se: error, chance_best: chance }) => [play, equity, error, chance]);
  if (kind === 'double') {
    return [[t('no double'), rollout.no_double, rollout.no_double_se], [t('double, take'), taken, takenError], [t('double, pass'), passed, 0]];
  }
  if (kind !== 'take') return [[kind === 'play' ? t('no move') : t('On roll'), rollout.equity, rollout.equity_se]];
  /** @type {Result[]} */
  const answers = [[t('take'), -taken, takenError, chances.take], [t('pass'), -passed, 0, chances.pass]];
  return answers.sort((a, b) => b[1] - a[1]);
}

/** @type {(rollout: Rollout, kind: Decision['kind']) => HTMLElement[]} */
function describeRollout(rollout, kind) {
  const results = resultsOf(rollout, kind), isContest = kind !== 'double' && results.length > 1;
  const rows = results.map(([name, equity, error, chance = 0]) =>
    row([name, signed(equity), `±${(1.96 * error).toFixed(3)}`, ...(isContest ? [roughly(chance)] : [])]));
  const headings = ['', t('Equity'), '95%', ...(isContest ? [t('Chance best')] : [])];
  const figures = table(t('Rollout of {trials} games', { trials: rollout.trials }), headings, rows, 'wide');
  if (kind !== 'double') return [figures];
  const { double, take } = rollout.chance_best;
  return [figures, html('p', {}, t('The chance that a double is right is {double}, and that a take is right {take}.', { double: roughly(double), take: roughly(take) }))];
}

/**
 * @param {Query} query
 * @param {Decision['kind']} kind
 * @param {string[]} plays
 * @param {AbortSignal} signal
 */
export async function* rollOut(query, kind, plays, signal) {
  const shares = [];
  for (let part = 1; part <= PARTS; part++) {
    shares.push((await ask('rollout', { ...query, play: plays, plies: 0, trials: TRIALS, seed: 1, part: `${part}/${PARTS}` }, signal)).share);
    const rollout = await ask('merge', { shares, partial: true }, signal);
    yield { elements: describeRollout(rollout, kind), trials: rollout.trials, share: part / PARTS };
  }
}
