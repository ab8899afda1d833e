// Draws the reports that lie in the page as JSON. study/views/report.c puts the page together.
import { BLUNDER, arrowsOf, commentOn, heatMaps, quoted, reasonsFor, verdict } from '../decision_figures.js';
import { drawEmptyBoard, drawPieces, playerLine, shownName, turnBoard } from '../diagram.js';
import { button, html, part, rating, row, svg, table } from '../dom.js';
import { describeProfile } from '../profile_figures.js';
import { GRAPH, describeComments, describePlayers, drawChances } from '../review_figures.js';
import { language, t } from './language.js';

/** @import { Answers, Decision, Mistake, Profile, Review, Rules, Step, Table } from '../api.js' */
/**
 * @typedef {object} Diagram a mistake
 * @property {Decision} decision
 * @property {Table} table with the player who decides at the bottom
 * @property {number} game
 * @property {Answers['rolls']} [rolls] unless a play ends the game
 */
/** @typedef {{review: Review, diagrams: Diagram[]}} ReviewReport its decisions have only `chance`, `loss`, `player`, `made` and any `comment` */
/**
 * @typedef {{profile: Profile, diagrams: (Diagram & {origin: Mistake})[], mistakes: Mistake[]}} ProfileReport
 *     mistakes: all those of the matches in which a diagram arose
 */

const SERVER = 'http://127.0.0.1:8642/'; // of `shesh serve`

/** @type {(diagram: Diagram, rules: Rules, run: string, label: string) => HTMLElement} */
function studyLink({ decision: { xgid, made }, table: { cubeless } }, { triple = 'standard' }, run, label) {
  const options = new URLSearchParams({ ...(cubeless && { cubeless: 'yes' }), triple, made, run });
  return html('a', { class: 'button', target: '_blank', href: `${SERVER}#position/${xgid}?${options}` }, label);
}

/** @type {(diagram: Diagram, names: string[], rules: Rules, caption: string | HTMLElement) => HTMLElement} */
function mistakeFigure(diagram, [name, other], rules, caption) {
  const { decision, table: position, game, rolls } = diagram;
  const board = svg('svg', { class: 'board', viewBox: '0 0 660 520', role: 'img', 'aria-label': decision.xgid });
  /** @param {Step[]} [steps] */
  const point = (steps) => board.replaceChildren(...drawEmptyBoard(), ...drawPieces(position, { arrows: arrowsOf(decision, steps) }));
  point(decision.best_steps);
  const why = html('details', { class: 'why' }, html('summary', {}, t('The figures')),
    ...verdict('', { ...decision, reasons: [] }, ({ steps }) => point(steps)),
    ...(rolls ? heatMaps(rolls, decision.kind, decision.kind === 'play' ? [decision.best, decision.made] : []) : []),
    html('p', { class: 'quiet' }, studyLink(diagram, rules, 'deep', t('Look deeper')), ' ', studyLink(diagram, rules, 'rollout', t('Roll out')),
      ' ', t('These need “shesh serve” to be running.')));
  return html('figure', { class: 'diagram' }, html('figcaption', {}, caption, position.jacoby ? `, ${t('Jacoby rule')}` : '', position.beavers ? `, ${t('beavers')}` : ''),
    html('p', { class: 'player' }, ...playerLine(position, 1, other)), board, html('p', { class: 'player' }, ...playerLine(position, 0, name)),
    html('p', {}, ...commentOn(decision, game, name)), reasonsFor(decision), ...quoted(decision.comment), html('code', {}, decision.xgid), why);
}

/** @type {(heading: string, figures: HTMLElement[]) => HTMLElement[]} */
const gallery = (heading, figures) => [html('h2', {}, figures.length > 0 ? heading : t('No mistakes')), html('div', { class: 'grid' }, ...figures)];

/** @type {(review: Review, names: string[]) => HTMLElement} */
const gamesTable = ({ games }, names) => table(t('The games'), [t('Game'), ...names, t('Result')], games.map(({ score, winner, points, resigned }, i) => {
  const win = { name: names[winner ?? 0], points };
  const result = winner === null ? t('unfinished') : resigned ? t('{name} wins {points} by resignation', win) : t('{name} wins {points}', win);
  return row([`${i + 1}`, ...score.map(String), result]);
}), 'games');

/** @param {ReviewReport} report */
function reviewSection({ review, diagrams }) {
  const { players, games, rules, plies, match_length: length } = review;
  const names = players.map(({ name }) => shownName(name));
  const chances = html('figure', {},
    html('figcaption', {}, length ? t('Chance of winning the match, for {name}', { name: names[0] })
      : t('Chance of winning the game, for {name}', { name: names[0] })),
    svg('svg', { class: 'chances', viewBox: `0 0 ${GRAPH.width} ${GRAPH.height}`, preserveAspectRatio: 'none', role: 'img' },
      ...drawChances(games.flatMap(({ decisions }) => decisions))),
    html('p', { class: 'quiet' }, t('The line runs from 0% at the bottom to 100% at the top. Each red bar is a mistake.')));
  return html('section', {}, html('h1', {}, t('{first} against {second}', { first: names[0], second: names[1] })),
    html('p', {}, length ? t('Match to {length}, analysed at {plies} plies.', { length, plies }) : t('Money play, analysed at {plies} plies.', { plies })),
    ...describePlayers(review), html('div', { class: 'grid' }, chances, gamesTable(review, names)), ...describeComments(review),
    ...gallery(t('Mistakes, worst first'), diagrams.map((diagram) => {
      const { player, loss } = diagram.decision;
      return mistakeFigure(diagram, [names[player], names[1 - player]], rules, loss >= BLUNDER ? t('Blunder') : t('Error'));
    })));
}

/** @param {Mistake} mistake */
const anchorOf = ({ match, decision }) => `mistake-${match}-${decision}`;

/** @type {(match: Profile['history'][number], mistakes: Mistake[]) => HTMLElement[]} */
const matchSection = ({ opponent, pr, date, file }, mistakes) => [
  html('h3', {}, t('Against {opponent}, PR {pr} {date}', { opponent: shownName(opponent), pr: rating(pr), date: date ?? '' })),
  html('p', { class: 'quiet' }, t('The whole review: “shesh analyze” on {file}', { file })),
  table('', [t('Game'), t('Loss'), t('Played'), t('Better'), t('Position')], mistakes.sort((a, b) => a.decision - b.decision).map((mistake) => {
    const { game, loss, made, best, xgid } = mistake;
    return Object.assign(row([`${game}`, loss.toFixed(3), t(made), t(best), html('code', {}, xgid)]), { id: anchorOf(mistake) });
  }))];

/** @param {ProfileReport} report */
function profileSection({ profile, diagrams, mistakes }) {
  const figures = diagrams.map((diagram) => {
    const { origin } = diagram;
    const caption = html('a', { href: `#${anchorOf(origin)}` }, t('{loss}, against {opponent}', { loss: origin.loss.toFixed(3), opponent: shownName(origin.opponent) }));
    return Object.assign(mistakeFigure(diagram, [profile.player, origin.opponent], origin.rules, caption), { id: `diagram-${anchorOf(origin)}` });
  });
  const matches = profile.history.flatMap((match) => {
    const own = mistakes.filter((mistake) => mistake.match === match.match);
    return own.length > 0 ? matchSection(match, own) : [];
  });
  return html('section', {}, html('h1', {}, profile.names.map(shownName).join(', ')),
    ...(profile.filter ? [html('p', {}, t('Only these decisions: {filter}', { filter: profile.filter }))] : []),
    html('div', { class: 'career' }, ...describeProfile(profile, (_, mistake) => ({ ...(mistake && { href: `#diagram-${anchorOf(mistake)}` }) }))),
    ...gallery(t('Costliest mistakes'), figures), ...(matches.length > 0 ? [html('h2', {}, t('Their matches')), ...matches] : []));
}

/** In a frame, links to our own anchors must not lead to the outer page, and the frame should fit what it holds. */
function fitFrame() {
  if (location.href !== 'about:srcdoc') return;
  document.head.append(html('base', { href: location.href }));
  new ResizeObserver(() => frameElement?.setAttribute('height', `${document.documentElement.offsetHeight + 1}`)).observe(document.body);
}

/** @type {(ReviewReport | ProfileReport)[]} */
const reports = JSON.parse(part('data').textContent ?? '');

function drawReports() {
  /** @type {(label: string, change: () => unknown) => HTMLElement} */
  const option = (label, change) => button(label, () => {
    change();
    drawReports();
  });
  Object.assign(document.documentElement, language.isHebrew ? { lang: 'he', dir: 'rtl' } : { lang: 'en', dir: 'ltr' });
  document.title = reports.some((report) => 'profile' in report) ? t('Profile') : t('Match analysis');
  part('reports').replaceChildren(
    html('header', {}, option(t('Turn the boards'), turnBoard), option(t('עברית'), () => (language.isHebrew = !language.isHebrew))),
    ...reports.map((report) => ('profile' in report ? profileSection(report) : reviewSection(report))));
}

language.isHebrew = navigator.language.startsWith('he');
drawReports();
fitFrame();
