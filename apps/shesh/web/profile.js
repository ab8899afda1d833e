// Where a player loses rating, and whether that is changing.
import { linkTo, visit } from './address.js';
import { ask } from './api.js';
import { career, choosePlayer } from './career.js';
import { byId, html, on, part, rating, row, svg, table } from './dom.js';
import { t } from './language.js';
import { Slot } from './tasks.js';

/** @import { Losses, Profile, Rating } from './api.js' */

const WIDTH = 360, HEIGHT = 190, MARGIN = 26, MISTAKES = 20;
const players = byId('player', HTMLSelectElement);
const loading = new Slot();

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

/** @param {Profile} profile */
function trend({ history }) {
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
    ...rated.map(({ match, opponent, pr }, i) => svg('a', { href: linkTo({ view: 'review', options: { match } }), tabindex: -1 },
      svg('circle', { cx: x(i), cy: y(pr), r: rated.length > 60 ? 1.5 : 3.5 }, svg('title', {}, `${opponent}: ${rating(pr)}`)))));
  return html('figure', {}, html('figcaption', {}, t('PR of each match, and its trend')), plot);
}

/** @type {(title: string, kinds: Losses[]) => HTMLElement} */
function lossTable(title, kinds) {
  const most = Math.max(...kinds.map(({ loss }) => loss), 1e-9);
  return table(title, ['', t('Decisions'), t('Part of PR'), ''], kinds.map(({ kind, decisions, loss, share_of_pr: share }) =>
    row([t(kind), `${decisions}`, share?.toFixed(2) ?? '–', html('meter', { value: loss / most })])));
}

/** @param {Profile} profile */
function describe(profile) {
  /** @type {(text: string, match: string, position?: string, at?: number) => HTMLElement} */
  const link = (text, match, position, at) => html('a', { href: linkTo({ view: 'review', position, options: { match, at } }) }, text);
  return [
    overview(profile), trend(profile),
    lossTable(t('By kind of position'), profile.kinds), lossTable(t('Cube errors'), profile.cube_errors),
    table(t('Costliest mistakes'), [t('Played'), t('Better'), t('Loss')], profile.mistakes.map(({ made, best, loss, match, xgid, decision }) =>
      row([link(t(made), match, xgid, decision), t(best), loss.toFixed(3)]))),
    table(t('Opponents'), ['', t('Matches'), 'PR', t('Their PR')], profile.opponents.map(({ name, matches, pr, opponent_pr: theirs }) =>
      row([name, `${matches}`, rating(pr), rating(theirs)]))),
    html('div', { class: 'long' }, table(t('Matches'), [t('Opponent'), t('Date'), 'PR'], profile.history.map(({ match, opponent, date, pr }) =>
      row([link(opponent || '–', match), date ?? '–', rating(pr)])).reverse())),
  ];
}

export function showProfile() {
  loading.run(async (signal) => {
    const request = await career();
    const profile = request && await ask('profile', { ...request, top: MISTAKES }, signal);
    part('no-profile').hidden = Boolean(profile);
    part('player-choice').hidden = !profile;
    players.replaceChildren(...(profile?.players ?? []).map(({ name }) => new Option(name, name, false, name === profile?.player)));
    part('career').replaceChildren(...(profile ? describe(profile) : []));
  });
}

on('player', 'change', () => {
  choosePlayer(players.value);
  visit({ view: 'profile' });
});
