// Stepping through the analysis of a match. The address names the match and the decision.
import { linkTo, setAddress, visit } from './address.js';
import { ask, queryAt } from './api.js';
import { drawBoard, turnedRound } from './board.js';
import { byId, html, on, part, rating, row, svg, table } from './dom.js';
import { t } from './language.js';
import { showWarnings } from './notices.js';
import { keptMatches, keptReview } from './storage/library.js';
import { removeMatch, showMatchList } from './storage/match_list.js';
import { Slot, inTurn } from './tasks.js';
import { explain, stopExplaining } from './why.js';

/** @import { Address } from './address.js' */
/** @import { Decision, Review, Step } from './api.js' */

const MISTAKE = 0.02, WIDTH = 300, HEIGHT = 50;
const graph = byId('chances', SVGSVGElement);
const loading = new Slot();

/** @type {Review | null} */
let review = null;
/** @type {(Decision & {game: number})[]} */
let decisions = [];
let current = 0;

function drawChances() {
  /** @param {number} i */
  const x = (i) => WIDTH * i / Math.max(decisions.length - 1, 1);
  graph.replaceChildren(
    svg('path', { d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    ...decisions.flatMap(({ loss }, i) => (loss < MISTAKE ? []
      : [svg('path', { d: `M${x(i)} ${HEIGHT}v${-Math.min(loss * 120, HEIGHT)}`, class: 'mistake' })])),
    svg('polyline', { points: decisions.map(({ chance }, i) => `${x(i)},${HEIGHT * (1 - chance)}`).join(' ') }),
    svg('path', { d: `M${x(current)} 0V${HEIGHT}`, class: 'here' }));
}

/** @param {number} at */
const addressOf = (at) => ({ view: 'review', position: decisions[at]?.xgid, options: { match: review?.summary.id, at, triple: review?.rules.triple } });

/** @type {(review: Review, signal: AbortSignal) => Promise<void>} */
async function showDecision({ players, rules }, signal) {
  const decision = decisions[current];
  const { game, player, xgid, made, best, loss } = decision;
  const [name, other] = [players[player].name, players[1 - player].name];
  const shown = await ask('show', queryAt(xgid), signal);
  /** @param {Step[]} [steps] */
  const point = (steps = []) => drawBoard(shown.doubled ? turnedRound(shown) : shown, {
    names: [name, other],
    arrows: [{ steps: made === best ? [] : decision.made_steps ?? [], kind: 'made' }, { steps, kind: 'best' }],
  });
  const remark = made === best ? t('Best.') : t('Loses {loss}; better is {best}.', { loss: loss.toFixed(3), best: t(best) });
  part('decision').replaceChildren(t('Game {game}, {name}: {made}.', { game, name, made: t(made) }), ' ',
    html('span', { class: loss >= MISTAKE ? 'bad' : 'good' }, remark));
  stopExplaining();
  part('alternatives').replaceChildren(explain({ query: queryAt(xgid, rules), decision, name, onChoose: ({ steps }) => point(steps) }));
  setAddress(addressOf(current));
  point(decision.best_steps);
  drawChances();
}

/** @param {number} at */
function step(at) {
  const open = review;
  if (!open || !decisions[at]) return;
  current = at;
  loading.run((signal) => showDecision(open, signal));
}

/** @param {Review} open */
function summarise({ file, players, games }) {
  const flags = games.flatMap((game, i) => game.flags.map(({ flag }) => t('Game {game}: {flag}.', { game: i + 1, flag: t(flag) })));
  const rows = players.map(({ name, pr, decisions: count, errors, blunders, luck }) =>
    row([name, rating(count ? pr : null), `${errors}`, `${blunders}`, luck.toFixed(2)]));
  return [table(file, [t('Player'), 'PR', t('Errors'), t('Blunders'), t('Luck')], rows), html('p', { class: 'quiet' }, flags.join(' '))];
}

/** @type {(address: Address, signal: AbortSignal) => Promise<unknown>} */
async function open({ position, options: { match, at, triple } }, signal) {
  const id = match ?? (position ? null : (await keptMatches())[0]?.summary.id);
  const found = id ? await keptReview(id) : null;
  const all = found?.games.flatMap((game, i) => game.decisions.map((decision) => ({ ...decision, game: i + 1 }))) ?? [];
  const asked = all[Number(at)] ? Number(at) : 0;
  const index = !position || all[asked]?.xgid === position ? asked : all.findIndex(({ xgid }) => xgid === position);
  signal.throwIfAborted();
  if (index < 0) return location.replace(linkTo({ view: 'position', position, options: { triple } })); // someone else's review
  [review, decisions, current] = [found, all, index];
  part('summary').replaceChildren(...(found ? summarise(found) : []));
  showWarnings(found?.warnings);
  part('forget').hidden = !found;
  part('stepper').hidden = all.length === 0;
  if (found && all.length > 0) return showDecision(found, signal);
  setAddress({ view: 'review', options: { match: found?.summary.id } });
  return drawBoard(await ask('show', { position: 'start' }, signal));
}

/** @param {Address} address */
export function showReview(address) {
  loading.run((signal) => open(address, signal));
  showMatchList();
}

on('previous', 'click', () => step(current - 1));
on('next', 'click', () => step(current + 1));
on('next-mistake', 'click', () => {
  const mistakes = decisions.flatMap(({ loss }, i) => (loss >= MISTAKE ? [i] : []));
  if (mistakes.length > 0) visit(addressOf(mistakes.find((i) => i > current) ?? mistakes[0]));
});
on('forget', 'click', () => inTurn(() => review && removeMatch(review.summary.id)));
graph.addEventListener('click', (event) => {
  const { left, width } = graph.getBoundingClientRect();
  visit(addressOf(Math.round((event.clientX - left) / width * (decisions.length - 1))));
});
