// The reasons for a decision: its candidates, and deeper looks on request. Every figure is from the
// side of the player who decides.
import { linkTo } from './address.js';
import { ask, cubeRuleOf } from './api.js';
import { button, html, percent, row, signed, table } from './dom.js';
import { heatMaps } from './heat.js';
import { t } from './language.js';
import { rollOut } from './rollout.js';
import { Slot, showProblem } from './tasks.js';

/** @import { Candidate, Decision, Probs, Query } from './api.js' */
/**
 * @typedef {object} Subject
 * @property {Query} query
 * @property {Decision} decision
 * @property {string} name of the player who decides
 * @property {(candidate: Candidate) => void} [onChoose]
 * @property {string} [run] a study to start at once
 */

const studying = new Slot();
export const stopExplaining = () => studying.cancel();

/** @param {Probs} probs */
export const chanceCells = ({ win, win_gammon: gammon, lose_gammon: lost }) => [win, gammon, lost].map(percent);
export const chanceHeadings = () => [t('Win %'), t('G %'), t('Lose G %')];

/** @param {Candidate} candidate */
const nameOf = ({ play, action }) => (action ? t(action) : play || t('no move'));

/** @type {(title: string, decision: Decision, choose: (candidate: Candidate) => void) => HTMLElement} */
function candidatesTable(title, { candidates }, choose) {
  const rows = candidates.map((candidate, i) => {
    const { equity, loss, estimated, made, probs } = candidate;
    const line = row([nameOf(candidate), signed(equity), i ? `${estimated ? '~' : ''}${loss.toFixed(3)}` : '', ...chanceCells(probs)]);
    line.className = i === 0 ? 'good' : made ? 'bad' : '';
    if (!candidate.steps) return line;
    line.tabIndex = 0;
    line.onkeydown = ({ key }) => void (key === 'Enter' && line.click());
    line.onclick = () => {
      for (const other of rows) other.classList.toggle('chosen', other === line);
      choose(candidate);
    };
    return line;
  });
  return table(title, ['', t('Equity'), t('Loss'), ...chanceHeadings()], rows);
}

/** @type {(title: string, decision: Decision, choose: (candidate: Candidate) => void) => HTMLElement[]} */
function verdict(title, decision, choose) {
  const { kind, best, action = '' } = decision;
  const candidates = candidatesTable(title, decision, choose);
  if (kind === 'play') return [candidates];
  const headline = html('p', { class: 'headline' }, t('Cube action: {action}', { action: t(kind === 'take' ? best : action) }));
  const answers = { take: signed(decision.double_take), pass: signed(decision.double_pass) };
  return kind === 'take' ? [headline, candidates]
    : [headline, candidates, html('p', { class: 'quiet' }, t('A double is worth {take} if taken, and {pass} if passed.', answers))];
}

/** @param {Subject} subject */
export function explain({ query, decision, name, onChoose, run }) {
  const { kind, candidates, best, made } = decision;
  const { position, triple, max_cube, cubeless } = query;
  const rules = { triple, max_cube, cubeless };
  const plays = candidates.flatMap(({ play }) => (play ? [play] : []));
  const findings = html('div', { class: 'findings' });
  let rival = made !== best ? made : plays[1];

  /** @param {Candidate} candidate */
  function choose(candidate) {
    if (candidate.play && candidate.play !== best) rival = candidate.play;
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
    rolls: [t('21 rolls'), async (signal) => present(await heatMaps(query, kind, compared(1), signal))],
    deep: [t('Look deeper'), async (signal) => {
      const choice = kind === 'play' ? { play: compared(0)[0] } : { action: made };
      const deeper = await ask('decision', { position, ...rules, deep: true, ...choice }, signal);
      for (const candidate of deeper.candidates) candidate.made &&= (candidate.play ?? candidate.action) === made;
      present(verdict(t('{name}: a deeper look', { name }), deeper, choose));
    }],
    rollout: [t('Roll out'), async (signal) => {
      for await (const { element, trials, share } of rollOut({ position, ...rules }, kind, compared(3), signal)) {
        present([element]);
        studying.showProgress(t('{trials} games', { trials }), share);
      }
    }],
  };
  /** @param {string} study */
  function start(study) {
    showProblem('');
    findings.replaceChildren();
    studying.run(studies[study][1]);
  }

  if (run && Object.hasOwn(studies, run)) start(run);
  return html('div', { class: 'why' }, ...verdict(t('{name}: equity and chances', { name }), decision, choose),
    html('div', { class: 'row quiet' }, ...Object.entries(studies).map(([study, [label]]) => button(label, () => start(study))),
      html('a', { class: 'button', href: linkTo({ view: 'play', options: { from: position, triple, ...cubeRuleOf(position) } }) }, t('Play on'))),
    findings);
}
