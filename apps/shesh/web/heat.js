// The 21 rolls as coloured triangles.
import { ask } from './api.js';
import { html, signed } from './dom.js';
import { t } from './language.js';

/** @import { Decision, Query, RollTable } from './api.js' */

const FACES = [1, 2, 3, 4, 5, 6];
const SHADE = 0.08, DARKEST = 4; // of equity, and in shades

/** @type {(title: string, table: RollTable, middle: number, sign: number) => HTMLElement} */
function heatMap(title, { rolls, mean }, middle, sign) {
  /** @type {(high: number, low: number) => HTMLElement[]} */
  const cell = (high, low) => rolls.filter(({ dice }) => dice[0] === high && dice[1] === low).map(({ play, equity }) => {
    const shade = Math.max(-DARKEST, Math.min(DARKEST, Math.round(sign * (equity - middle) / SHADE)));
    return html('td', { class: `shade${shade}`, title: play }, signed(sign * equity, 2));
  });
  return html('figure', {}, html('figcaption', {}, t('{name}: {what}', { name: title, what: signed(sign * mean) })),
    html('table', { class: 'heat', dir: 'ltr' },
      ...FACES.map((high) => html('tr', {}, html('th', {}, `${high}`), ...FACES.flatMap((low) => cell(high, low)))),
      html('tr', {}, html('th'), ...FACES.map((low) => html('th', {}, `${low}`)))));
}

/**
 * A ply less than the verdict's own, so that the rolls add up to it.
 * @type {(query: Query, kind: Decision['kind'], plays: string[], signal: AbortSignal) => Promise<HTMLElement[]>}
 */
export async function heatMaps(query, kind, plays, signal) {
  const plies = Math.max(Number(query.plies ?? 2) - 1, 0);
  const answer = await ask('rolls', { ...query, plies, play: plays }, signal);
  if (plays.length > 0) return plays.map((play, i) => heatMap(t('Replies to {play}', { play }), answer.plays[i], answer.mean, 1));
  return [kind === 'take' ? heatMap(t('The doubler’s rolls after a take, per point of the cube'), answer, answer.mean, -1)
    : heatMap(t('Each roll'), answer, answer.mean, 1)];
}
