// The reasons for a decision: its candidates, and deeper looks on request. Every figure is from the
// side of the player who decides.
import { linkTo } from './address.js';
import { ask, cubeRuleOf } from './api.js';
import { MISTAKE, heatMaps, reasonsFor, verdict } from './decision_figures.js';
import { OFF, shownName } from './diagram.js';
import { button, html } from './dom.js';
import { t } from './language.js';
import { rollOut } from './rollout.js';
import { byScore } from './scores.js';
import { Slot, showProblem } from './tasks.js';

/** @import { Candidate, Decision, Query } from './api.js' */
/**
 * @typedef {object} Subject
 * @property {Query} query
 * @property {Decision} decision
 * @property {string} name of the player who decides
 * @property {(candidate: Candidate) => void} [onChoose]
 * @property {string} [run] a study to start at once
 */

const studying = new Slot(), reasoning = new Slot();
export const stopExplaining = () => [studying, reasoning].forEach((slot) => slot.cancel());

/**
 * The chances of the side on roll, as a decision with one candidate, if it has no cube decision.
 * @type {(query: object, signal: AbortSignal) => Promise<Decision | null>}
 */
export async function judgeWithoutCube(query, signal) {
  const { equity, probs, no_cube_decision: action } = await ask('eval', query, signal);
  const candidates = [{ action: 'On roll', equity, probs, loss: 0, estimated: false, made: false }];
  return action ? /** @type {Decision} */ ({ kind: 'roll', action, candidates }) : null;
}

/** @type {(query: Query, decision: Decision, plays: string[], signal: AbortSignal) => Promise<HTMLElement[]>} */
async function studyRolls(query, { kind, candidates }, plays, signal) {
  const plies = Math.max(Number(query.plies ?? 2) - 1, 0); // a ply less than the verdict's, so that the rolls add up to it
  const play = [], notes = [];
  for (const each of plays) {
    const { table } = await ask('steps', { position: query.position, cubeless: query.cubeless, steps: candidates.find((one) => one.play === each)?.steps }, signal);
    if (table.board[0][OFF] < 15) play.push(each);
    else notes.push(html('p', {}, t('{play} ends the game.', { play: each })));
  }
  return kind === 'play' && play.length === 0 ? notes : [...notes, ...heatMaps(await ask('rolls', { ...query, plies, play }, signal), kind, play)];
}

/** @param {Subject} subject */
export function explain({ query, decision, name: player, onChoose, run }) {
  const name = shownName(player);
  const { kind, candidates, best, made } = decision;
  const { position, triple, max_cube, cubeless } = query;
  const rules = { triple, max_cube, cubeless };
  const plays = candidates.flatMap(({ play }) => (play === undefined ? [] : [play]));
  const findings = html('div', { class: 'findings' });
  let rival = made !== best ? made : plays[1];

  /** @param {string} choice a play or a cube action, whose reasons take the place of those on show */
  const askWhyNot = (choice) => reasoning.run(async (signal) => {
    const judged = await ask('decision', { ...query, [kind === 'play' ? 'play' : 'action']: choice }, signal);
    if (judged.best === best) whole.querySelector('.reasons')?.replaceWith(reasonsFor(judged));
  });
  /** @param {Candidate} candidate */
  function choose(candidate) {
    if (candidate.play && candidate.play !== best) askWhyNot(rival = candidate.play);
    onChoose?.(candidate);
  }
  /** @type {(leaders: number) => string[]} */
  const compared = (leaders) => [...new Set([...plays.slice(0, leaders), rival])].filter((play) => plays.includes(play));
  /** @param {HTMLElement[]} elements */
  function present(elements) {
    const isFirst = !findings.hasChildNodes();
    findings.replaceChildren(...elements);
    if (isFirst) findings.scrollIntoView({ block: 'nearest' });
  }

  /** @type {Record<string, [string, (signal: AbortSignal) => Promise<unknown>]>} */
  const studies = {
    rolls: [t('21 rolls'), async (signal) => present(await studyRolls(query, decision, compared(1), signal))],
    deep: [t('Look deeper'), async (signal) => {
      const request = { position, ...rules, deep: true }, choice = kind === 'play' ? { play: compared(0)[0] } : { action: made };
      const deeper = (kind === 'roll' && await judgeWithoutCube(request, signal)) || await ask('decision', { ...request, ...choice }, signal);
      for (const candidate of deeper.candidates) candidate.made &&= (candidate.play ?? candidate.action) === made;
      present(verdict(t('{name}: a deeper look', { name }), deeper, choose));
    }],
    rollout: [t('Roll out'), async (signal) => {
      for await (const { elements, trials, share } of rollOut({ position, ...rules }, kind, compared(3), signal)) {
        present(elements);
        studying.showProgress(t('{trials} games', { trials }), share);
      }
    }],
    ...((kind === 'play' ? plays.length > 1 : kind === 'double') && {
      scores: [t('By score'), async (signal) => present(await byScore(query, kind, signal))],
    }),
  };
  /** @param {string} study */
  function start(study) {
    showProblem('');
    findings.replaceChildren();
    studying.run(studies[study][1]);
  }

  const whole = html('div', { class: 'why' }, ...verdict(t('{name}: equity and chances', { name }), decision, choose),
    html('div', { class: 'row quiet tight' }, ...Object.entries(studies).map(([study, [label]]) => button(label, () => start(study))),
      html('a', { class: 'button', href: linkTo({ view: 'play', options: { from: position, triple, ...cubeRuleOf(position) } }) }, t('Play on'))),
    findings);
  if (run && Object.hasOwn(studies, run)) start(run);
  if (decision.loss >= MISTAKE && !decision.reasons) askWhyNot(made); // in a review that an earlier release stored
  return whole;
}
