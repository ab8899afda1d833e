// What is shown of one decision. Every figure is from the side of the player who decides.
import { shownName } from './diagram.js';
import { html, percent, row, signed, table } from './dom.js';
import { inWords, t } from './language.js';

/** @import { Answers, Candidate, Decision, RollTable, Said, Step } from './api.js' */
/** @import { Arrows } from './diagram.js' */

export const MISTAKE = 0.02, BLUNDER = 0.08; // the least equity that each loses
const FACES = [1, 2, 3, 4, 5, 6];
const SHADE = 0.08, DARKEST = 4; // a heat map grows one shade darker for so much equity, up to so many

/** @type {(decision: Decision, shown?: Step[]) => Arrows[]} the play that was made, beside a better one */
export const arrowsOf = ({ made, best, made_steps: played = [] }, shown = []) =>
  [{ steps: made === best ? [] : played, kind: 'made' }, { steps: shown, kind: 'best' }];

/** @param {string} best a play or a cube action, to follow "better is" */
export const betterChoice = (best) => (best === 'too good' ? t('to play on for a gammon') : t(best));

/** @param {Said[]} items reasons, or habits */
export const listInWords = (items) => html('ul', { class: 'said' }, ...items.map((said) => html('li', {}, inWords(said))));

/** @param {Decision} decision */
export const reasonsFor = ({ kind, made, reasons = [] }) => (reasons.length === 0 ? html('div', { class: 'reasons' })
  : kind !== 'play' ? html('div', { class: 'reasons' }, listInWords(reasons))
    : html('div', { class: 'reasons', 'data-play': made }, html('p', { class: 'quiet' }, t('Why not {made}?', { made })), listInWords(reasons)));

/** @param {string} [comment] from a match file */
export const quoted = (comment) => (comment ? [html('blockquote', { class: 'comment', dir: 'auto' }, comment)] : []);

/** @type {(decision: Decision, game: number, name: string) => (string | HTMLElement)[]} */
export function commentOn({ made, best, loss }, game, name) {
  const remark = made === best ? t('Best.') : t('Loses {loss}; better is {best}.', { loss: loss.toFixed(3), best: betterChoice(best) });
  return [t('Game {game}, {name}: {made}.', { game, name: shownName(name), made: t(made) }), ' ', html('span', { class: loss >= MISTAKE ? 'bad' : 'good' }, remark)];
}

/** @param {{play?: string, action?: string}} candidate */
export const nameOf = ({ play, action }) => (action ? t(action) : play || t('no move'));

/** @type {(title: string, decision: Decision, choose: (candidate: Candidate) => void) => HTMLElement} */
function candidatesTable(title, { candidates }, choose) {
  const rows = candidates.map((candidate, i) => {
    const { equity, loss, estimated, made, probs } = candidate;
    const chances = [probs.win, probs.win_gammon, probs.lose_gammon].map(percent);
    const line = row([nameOf(candidate), signed(equity), i ? `${estimated ? '~' : ''}${loss.toFixed(3)}` : '', ...chances]);
    line.className = i === 0 ? 'good' : made ? 'bad' : '';
    if (!candidate.steps) return line;
    line.dataset.play = candidate.play;
    line.tabIndex = 0;
    line.onkeydown = ({ key }) => void (key === 'Enter' && line.click());
    line.onclick = () => {
      for (const other of rows) other.classList.toggle('chosen', other === line);
      choose(candidate);
    };
    return line;
  });
  return table(title, ['', t('Equity'), t('Loss'), t('Win %'), t('G %'), t('Lose G %')], rows, 'wide');
}

/**
 * In a verdict on a play that can still be changed, only the play on the board is marked.
 * @type {(within: HTMLElement, play: string | null) => void}
 */
export function markPlayInHand(within, play) {
  for (const each of within.querySelectorAll('[data-play]')) {
    const isInHand = each.getAttribute('data-play') === play;
    if (each.matches('.reasons')) each.toggleAttribute('hidden', !isInHand);
    else each.className = `${each.matches('.good') ? 'good' : isInHand ? 'bad' : ''} ${isInHand ? 'chosen' : ''}`;
  }
}

/** @type {(title: string, decision: Decision, choose: (candidate: Candidate) => void) => HTMLElement[]} */
export function verdict(title, decision, choose) {
  const { kind, best, action = '' } = decision;
  const candidates = candidatesTable(title, decision, choose), reasons = reasonsFor(decision);
  if (kind === 'play') return [reasons, candidates];
  if (kind === 'roll') return [html('p', { class: 'headline' }, t('No cube decision: {reason}', { reason: t(action) })), candidates];
  const headline = html('p', { class: 'headline' }, t('Cube action: {action}', { action: t(kind === 'take' ? best : action) }));
  const answers = { take: signed(decision.double_take), pass: signed(decision.double_pass) };
  return kind === 'take' ? [headline, reasons, candidates]
    : [headline, reasons, candidates, html('p', { class: 'quiet' }, t('A double is worth {take} if taken, and {pass} if passed.', answers))];
}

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

/** @type {(answer: Answers['rolls'], kind: Decision['kind'], plays: string[]) => HTMLElement[]} */
export function heatMaps(answer, kind, plays) {
  /** @param {string} play */
  const title = (play) => (play ? t('Replies to {play}', { play }) : t('With no move, the opponent’s rolls'));
  if (plays.length > 0) return plays.map((play, i) => heatMap(title(play), answer.plays[i], answer.mean, 1));
  return [kind === 'take' ? heatMap(t('The doubler’s rolls after a take, per point of the cube'), answer, answer.mean, -1)
    : heatMap(t('Each roll'), answer, answer.mean, 1)];
}
