// The best play or cube action at every score of a match.
import { ask } from './api.js';
import { html } from './dom.js';
import { t } from './language.js';

/** @import { Decision, Query, ScoreTable } from './api.js' */
/** @typedef {{away: number, isCrawford: boolean}} Need the points that one side needs */

const LONGEST = 7; // points, as a wider table would not fit

/** @param {ScoreTable['scores'][number]} [cell] */
const choiceIn = (cell) => cell?.play ?? cell?.action;

/** @type {(query: Query, kind: Decision['kind'], signal: AbortSignal) => Promise<HTMLElement[]>} */
export async function byScore(query, kind, signal) {
  const { match } = await ask('show', { position: query.position, cubeless: query.cubeless }, signal);
  const request = { ...query, scores: true, ...(match > LONGEST && { match: LONGEST, score: '0-0' }) };
  const { scores, match_length: length } = await ask(kind === 'play' ? 'move' : 'cube', request, signal);
  const choices = [...new Set(scores.toReversed().flatMap((cell) => choiceIn(cell) ?? []))];
  const hasCrawford = scores.some((cell) => cell.crawford && choiceIn(cell));
  const needs = [...(hasCrawford ? [{ away: 1, isCrawford: true }] : []), ...Array.from({ length }, (_, i) => ({ away: i + 1, isCrawford: false }))];
  /** @param {number} choice */
  const letter = (choice) => t('ABCDEFGHIJKLMNOPQRSTUV')[choice];
  /** @param {Need} need */
  const heading = ({ away, isCrawford }) => html('th', {}, isCrawford ? t('1C') : `${away}`);

  /** @type {(own: Need, opp: Need) => HTMLElement} */
  function cellAt(own, opp) {
    const cell = scores.find(({ away, crawford }) => away[0] === own.away && away[1] === opp.away && crawford === (own.isCrawford || opp.isCrawford));
    const choice = choices.indexOf(choiceIn(cell) ?? '');
    if (choice < 0) return html('td');
    const margin = cell?.margin?.toFixed(3).replace(/^0/, '') ?? '';
    return html('td', { class: `choice-${choice}`, title: t(choices[choice]) }, letter(choice), html('small', {}, margin));
  }

  return [html('figure', {}, html('figcaption', {}, t('The best choice at each score')),
    ...choices.map((choice, i) => html('p', { class: 'legend' }, html('b', { class: `choice-${i}` }, letter(i)), html('bdi', {}, t(choice)))),
    html('table', { class: 'heat scores', dir: 'ltr' }, html('tr', {}, html('th'), ...needs.map(heading)),
      ...needs.map((own) => html('tr', {}, heading(own), ...needs.map((opp) => cellAt(own, opp))))),
    html('p', { class: 'quiet' }, t('Down, the points that the side on roll needs; across, the opponent’s. Each figure is the lead over the next best choice.'),
      hasCrawford ? ` ${t('1C is the Crawford game, and 1 is after it.')}` : ''))];
}
