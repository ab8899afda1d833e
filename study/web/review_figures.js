// What is shown of a whole match.
import { MISTAKE, quoted } from './decision_figures.js';
import { shownName } from './diagram.js';
import { html, rating, row, svg, table } from './dom.js';
import { t } from './language.js';

/** @import { Review } from './api.js' */

export const GRAPH = { width: 300, height: 50, heightOfLoss: 120 }; // the last is for a loss of 1

/**
 * The first player's chance at each decision, with a bar for each mistake and a line at `current`.
 * @type {(decisions: {chance: number, loss: number}[], current?: number) => SVGElement[]}
 */
export function drawChances(decisions, current) {
  const { width, height, heightOfLoss } = GRAPH;
  /** @param {number} i */
  const x = (i) => width * i / Math.max(decisions.length - 1, 1);
  return [
    svg('path', { d: `M0 ${height / 2}H${width}` }),
    ...decisions.flatMap(({ loss }, i) => (loss < MISTAKE ? []
      : [svg('path', { d: `M${x(i)} ${height}v${-Math.min(loss * heightOfLoss, height)}`, class: 'mistake' })])),
    svg('polyline', { points: decisions.map(({ chance }, i) => `${x(i)},${height * (1 - chance)}`).join(' ') }),
    ...(current === undefined ? [] : [svg('path', { d: `M${x(current)} 0V${height}`, class: 'here' })]),
  ];
}

/** @param {Review} review */
export function describePlayers({ file, players, games }) {
  const flags = games.flatMap((game, i) => game.flags.map(({ flag }) => t('Game {game}: {flag}.', { game: i + 1, flag: t(flag) })));
  const rows = players.map((player) => row([
    shownName(player.name), rating(player.decisions ? player.pr : null), rating(player.checker_decisions ? player.checker_pr : null),
    rating(player.cube_decisions ? player.cube_pr : null), `${player.errors}`, `${player.blunders}`, player.luck.toFixed(2)]));
  const headings = [t('Player'), 'PR', t('Checkers'), t('Cube'), t('Errors'), t('Blunders'), t('Luck')];
  return [table(html('bdi', {}, file), headings, rows, 'wide seven'), html('p', { class: 'quiet' }, flags.join(' '))];
}

/**
 * Every comment in the match's file, folded away. `linkTo` gives the address of a decision by its place.
 * @type {(review: Review, linkTo?: (at: number) => string) => HTMLElement[]}
 */
export function describeComments({ comment, players, games }, linkTo) {
  /** @type {(title: string | HTMLElement, text?: string) => HTMLElement[]} */
  const item = (title, text) => (text ? [html('div', {}, html('p', { class: 'quiet' }, title), ...quoted(text))] : []);
  const decisions = games.flatMap((game) => game.decisions);
  const items = [...item(t('The match'), comment), ...games.flatMap((game, i) => [
    ...item(t('Game {game}', { game: i + 1 }), game.comment),
    ...game.decisions.filter((decision) => decision.comment).flatMap((decision) => {
      const title = t('Game {game}, {name}: {made}.', { game: i + 1, name: shownName(players[decision.player].name), made: t(decision.made) });
      return item(linkTo ? html('a', { href: linkTo(decisions.indexOf(decision)) }, title) : title, decision.comment);
    }),
    ...(game.comments ?? []).flatMap((turn) =>
      item(t('Game {game}, {name}, with no choice to grade', { game: i + 1, name: shownName(players[turn.player].name) }), turn.comment))])];
  return items.length === 0 ? [] : [html('details', { class: 'comments' }, html('summary', {}, t('Comments in the file: {count}', { count: items.length })), ...items)];
}
