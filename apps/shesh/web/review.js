// Stepping through the analysis of a match. The address names the match and the decision.
import { linkTo, setAddress, visit } from './address.js';
import { ask, queryAt } from './api.js';
import { drawBoard, turnedRound } from './board.js';
import { MISTAKE, arrowsOf, commentOn, quoted } from './decision_figures.js';
import { byId, on, part } from './dom.js';
import { showWarnings } from './notices.js';
import { describeComments, describePlayers, drawChances } from './review_figures.js';
import { keptMatches, keptReview } from './storage/library.js';
import { removeMatch, saveAnalysedSgf, showMatchList } from './storage/match_list.js';
import { Slot, inTurn } from './tasks.js';
import { explain, stopExplaining } from './why.js';

/** @import { Address } from './address.js' */
/** @import { Decision, Review, Step } from './api.js' */

const graph = byId('chances', SVGSVGElement);
const loading = new Slot();

/** @type {Review | null} */
let review = null;
/** @type {(Decision & {game: number})[]} */
let decisions = [];
let current = 0;

/**
 * With the position and the play made, it also serves someone who does not have the match.
 * @param {number} at
 */
const addressOf = (at) => ({
  view: 'review', position: decisions[at]?.xgid, options: { match: review?.summary.id, at, made: decisions[at]?.made, triple: review?.rules.triple },
});

/** @type {(review: Review, signal: AbortSignal) => Promise<void>} */
async function showDecision({ players, rules }, signal) {
  const decision = decisions[current];
  const { game, player, xgid } = decision;
  const [name, other] = [players[player].name, players[1 - player].name];
  const shown = await ask('show', queryAt(xgid), signal);
  /** @param {Step[]} [steps] */
  const point = (steps) => drawBoard(shown.doubled ? turnedRound(shown) : shown, { names: [name, other], arrows: arrowsOf(decision, steps) });
  part('decision').replaceChildren(...commentOn(decision, game, name));
  part('comment').replaceChildren(...quoted(decision.comment));
  stopExplaining();
  part('alternatives').replaceChildren(explain({ query: queryAt(xgid, rules), decision, name, onChoose: ({ steps }) => point(steps) }));
  part('panel').scrollTop = 0;
  setAddress(addressOf(current));
  point(decision.best_steps);
  graph.replaceChildren(...drawChances(decisions, current));
}

/** @param {number} at */
function step(at) {
  const open = review;
  if (!open || !decisions[at]) return;
  current = at;
  loading.run((signal) => showDecision(open, signal));
}

/** @type {(address: Address, signal: AbortSignal) => Promise<unknown>} */
async function open({ position, options: { match, at, made, triple } }, signal) {
  const id = match ?? (position ? null : (await keptMatches())[0]?.summary.id);
  const found = id ? await keptReview(id) : null;
  const all = found?.games.flatMap((game, i) => game.decisions.map((decision) => ({ ...decision, game: i + 1 }))) ?? [];
  const asked = all[Number(at)] ? Number(at) : 0;
  const index = !position || all[asked]?.xgid === position ? asked : all.findIndex(({ xgid }) => xgid === position);
  signal.throwIfAborted();
  if (index < 0) return location.replace(linkTo({ view: 'position', position, options: { made, triple } })); // someone else's review
  [review, decisions, current] = [found, all, index];
  part('summary').replaceChildren(...(found ? [...describePlayers(found), ...describeComments(found, (place) => linkTo(addressOf(place)))] : []));
  showWarnings(found?.warnings);
  part('this-match').hidden = !found;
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
on('save-sgf', 'click', () => review && saveAnalysedSgf(review.summary.id));
on('forget', 'click', () => inTurn(() => review && removeMatch(review.summary.id)));
graph.addEventListener('click', (event) => {
  const { left, width } = graph.getBoundingClientRect();
  visit(addressOf(Math.round((event.clientX - left) / width * (decisions.length - 1))));
});
