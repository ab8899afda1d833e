// What is shown of a profile: where a player loses rating, and whether that is changing.
import { listInWords } from './decision_figures.js';
import { shownName } from './diagram.js';
import { html, rating, row, svg, table } from './dom.js';
import { t } from './language.js';

/** @import { Losses, Mistake, Profile, Rating } from './api.js' */
/** @typedef {(match: string, mistake?: Mistake) => Record<string, string>} LinkTo gives a link's attributes */

const WIDTH = 360, HEIGHT = 190, MARGIN = 26; // of the trend's plot

/** @param {Rating} rated */
const withInterval = ({ pr, pr_ci95: margin }) => (margin === null ? rating(pr) : `${rating(pr)}\u00a0±\u00a0${rating(margin)}`);

/** @param {Profile} profile */
function overview(profile) {
  const { matches, decisions, change } = profile;
  const halves = { earlier: withInterval(profile.earlier), later: withInterval(profile.later) };
  const verdicts = { better: t('That is a real improvement.'), worse: t('That is really worse.'), unclear: t('The difference could be chance.') };
  return html('div', {},
    html('p', { class: 'figure' }, html('bdi', {}, `PR ${withInterval(profile)}`)),
    html('p', {}, t('Checkers {checkers}, cube {cube}. Lower is better.', { checkers: rating(profile.checker_pr), cube: rating(profile.cube_pr) })),
    html('p', { class: 'quiet' }, t('Matches: {matches}. Decisions: {decisions}. Intervals are 95%.', { matches, decisions })),
    html('p', {}, change ? `${t('The earlier half of the matches had {earlier}, and the later half {later}.', halves)} ${verdicts[change]}` : ''));
}

/** @type {(profile: Profile, linkTo: LinkTo) => HTMLElement} */
function trend({ history }, linkTo) {
  const rated = history.flatMap(({ pr, trend: mean, ...match }) => (pr === null || mean === null ? [] : [{ ...match, pr, mean }]));
  const top = 2 * Math.ceil(Math.max(1, ...rated.map(({ pr }) => pr)) / 2);
  /** @param {number} i */
  const x = (i) => MARGIN + 6 + (WIDTH - MARGIN - 12) * (rated.length > 1 ? i / (rated.length - 1) : 0.5);
  /** @param {number} pr */
  const y = (pr) => 8 + (HEIGHT - MARGIN - 8) * (1 - pr / top);
  const plot = svg('svg', { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, class: 'trend' },
    ...[0, top / 2, top].flatMap((pr) => [svg('path', { d: `M${MARGIN} ${y(pr)}H${WIDTH}` }), svg('text', { x: 0, y: y(pr) + 4 }, `${pr}`)]),
    svg('text', { x: MARGIN, y: HEIGHT - 6 }, rated[0]?.date ?? ''),
    svg('text', { x: WIDTH, y: HEIGHT - 6, 'text-anchor': 'end' }, rated.at(-1)?.date ?? ''),
    svg('polyline', { points: rated.map(({ mean }, i) => `${x(i)},${y(mean)}`).join(' ') }),
    ...rated.map(({ match, opponent, pr }, i) => svg('a', { ...linkTo(match), tabindex: -1 },
      svg('circle', { cx: x(i), cy: y(pr), r: rated.length > 60 ? 1.5 : 3.5 }, svg('title', {}, `${shownName(opponent)}: ${rating(pr)}`)))));
  return html('figure', {}, html('figcaption', {}, t('PR of each match, and its trend')), plot);
}

/** @type {(title: string, kinds: Losses[]) => HTMLElement} */
function lossTable(title, kinds) {
  const most = Math.max(...kinds.map(({ loss }) => loss), 1e-9);
  return table(title, ['', t('Decisions'), t('Part of PR'), ''], kinds.map(({ kind, decisions, loss, share_of_pr: share }) =>
    row([t(kind), `${decisions}`, share?.toFixed(2) ?? '–', html('meter', { value: loss / most })])));
}

/** @type {(mistake: Mistake, linkTo: LinkTo) => HTMLElement[]} */
const mistakeRows = (mistake, linkTo) => [
  row([html('a', linkTo(mistake.match, mistake), t(mistake.made)), t(mistake.best), mistake.loss.toFixed(3)]),
  ...(mistake.reasons.length > 0 ? [html('tr', { class: 'why-row quiet' }, html('td', { colspan: '3' }, listInWords(mistake.reasons)))] : []),
];

/** @type {(profile: Profile, linkTo: LinkTo) => HTMLElement[]} */
export function describeProfile(profile, linkTo) {
  if (profile.filter && profile.decisions === 0) return [html('p', {}, t('No decision passes these filters.'))];
  const { habits = [] } = profile;
  return [
    overview(profile), trend(profile, linkTo),
    ...(habits.length > 0 ? [html('figure', { class: 'habits' }, html('figcaption', {}, t('Costliest habits')), listInWords(habits))] : []),
    lossTable(t('By kind of position'), profile.kinds.filter(({ decisions }) => decisions > 0).sort((a, b) => b.loss - a.loss)), lossTable(t('Cube errors'), profile.cube_errors),
    table(t('Costliest mistakes'), [t('Played'), t('Better'), t('Loss')], profile.mistakes.flatMap((mistake) => mistakeRows(mistake, linkTo))),
    table(t('Opponents'), ['', t('Matches'), 'PR', t('Their PR')], profile.opponents.map(({ name, matches, pr, opponent_pr: theirs }) =>
      row([shownName(name), `${matches}`, rating(pr), rating(theirs)]))),
    html('div', { class: 'long' }, table(t('Matches'), [t('Opponent'), t('Date'), 'PR'], profile.history.map(({ match, file, opponent, date, pr }) =>
      row([html('a', { ...linkTo(match), title: file }, shownName(opponent) || '–'), date ?? '–', rating(pr)])).reverse())),
  ];
}
