// A rollout in short batches, so that it shows its progress and can stop at any time.
import { ask } from './api.js';
import { row, signed, table } from './dom.js';
import { t } from './language.js';

/** @import { Decision, Query, Rollout } from './api.js' */
/** @typedef {[name: string, equity: number, standardError: number]} Result */

const BATCH = 36, TRIALS = 1296; // a batch has each first roll once

/** @type {(batch: Rollout, kind: Decision['kind']) => Result[]} */
function resultsOf(batch, kind) {
  if (kind === 'play') return (batch.plays ?? []).map(({ play, equity, equity_se: error }) => [play, equity, error]);
  if (kind === 'roll') return [[t('On roll'), batch.no_double, batch.no_double_se]];
  if (kind === 'take') return [[t('take'), -batch.double_take, batch.double_take_se], [t('pass'), -batch.double_pass, 0]];
  return [[t('no double'), batch.no_double, batch.no_double_se],
    [t('double, take'), batch.double_take, batch.double_take_se], [t('double, pass'), batch.double_pass, 0]];
}

/**
 * @param {Query} query
 * @param {Decision['kind']} kind
 * @param {string[]} plays
 * @param {AbortSignal} signal
 */
export async function* rollOut(query, kind, plays, signal) {
  /** @type {Map<string, {sum: number, variance: number}>} */
  const totals = new Map();
  for (let trials = 0, seed = 1; trials < TRIALS; seed++) {
    const batch = await ask('rollout', { ...query, play: plays, plies: 0, trials: BATCH, seed }, signal);
    trials += batch.trials;
    for (const [name, equity, error] of resultsOf(batch, kind)) {
      const { sum, variance } = totals.get(name) ?? { sum: 0, variance: 0 };
      totals.set(name, { sum: sum + batch.trials * equity, variance: variance + (batch.trials * error) ** 2 });
    }
    const ranked = [...totals].sort(([, a], [, b]) => (kind === 'double' ? 0 : b.sum - a.sum));
    const rows = ranked.map(([name, { sum, variance }]) =>
      row([name, signed(sum / trials), `±${(1.96 * Math.sqrt(variance) / trials).toFixed(3)}`]));
    const element = table(t('Rollout of {trials} games', { trials }), ['', t('Equity'), '95%'], rows);
    yield { element, trials, share: trials / TRIALS };
  }
}
