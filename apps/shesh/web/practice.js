// Deals the player's own errors again. The engine says when each is due.
import { isShowing, readAddress, visit } from './address.js';
import { ask, queryAt } from './api.js';
import { drawBoard, turnedRound } from './board.js';
import { filtersIn, openCareer } from './career.js';
import { describePlayInHand } from './commentary.js';
import { arrowsOf, betterChoice, reasonsFor } from './decision_figures.js';
import { shownName } from './diagram.js';
import { byId, download, html, offer, on, onChoice, part } from './dom.js';
import { t } from './language.js';
import { Mover } from './mover.js';
import { listenToMover } from './pointer.js';
import { noteAnswer, quizProgress } from './storage/progress.js';
import { Slot, inTurn, showProblem } from './tasks.js';
import { explain, stopExplaining } from './why.js';

/** @import { Address } from './address.js' */
/** @import { Decision, Mistake, Step, Table } from './api.js' */
/** @typedef {{card: Mistake, table: Table, mover: Mover | null, isAnswered: boolean}} Question */

const GAP = 4; // cards, before a missed one comes back
const dealing = new Slot(), exporting = new Slot();
const typed = byId('answer', HTMLInputElement);

/** @type {Mistake[]} */
let deck = [];
/** @type {Question | null} */
let question = null;
let player = '';
/** @type {object | undefined} whose cards, and which */
let request;
let total = 0; // of cards, due or not

const today = () => Math.floor((Date.now() / 60000 - new Date().getTimezoneOffset()) / (24 * 60));

/** @type {(asked: Question) => [status: string, choices: Record<string, boolean>]} */
function pose({ table, mover }) {
  if (mover) return [describePlayInHand(mover.play, table.dice), { play: mover.play !== null, undo: mover.made.length > 0 }];
  if (table.doubled) return [t('Take or pass?'), { take: true, pass: true, ...(table.beavers && { beaver: true }) }];
  return [t('Double, or not?'), { 'no double': true, double: true }];
}

function draw() {
  if (!question || question.isAnswered || !isShowing('practice')) return;
  const { card, table, mover } = question;
  const [status, choices] = pose(question);
  part('question').textContent = status;
  offer('answers', choices);
  drawBoard(mover?.state.table ?? table, { names: [player, card.opponent], ...mover?.marks() });
}

/** @type {(status: string) => void} */
function clearQuestion(status) {
  question = null;
  stopExplaining();
  typed.value = '';
  part('question').textContent = status;
  part('answer-form').hidden = true;
  part('solution').replaceChildren();
  offer('answers', {});
}

function whyNoCard() {
  if (!player) return t('Add some matches, and your errors will be dealt here.');
  return total > 0 ? t('Nothing is due. Come back another day, or add matches.') : t('There are no mistakes here to practise.');
}

/** @param {AbortSignal} signal */
async function deal(signal) {
  const [card] = deck;
  const shown = await ask('show', queryAt(card?.xgid ?? 'start'), signal);
  const mover = shown.dice ? await Mover.begin(card.xgid, [], draw, signal) : null;
  clearQuestion(card ? '' : whyNoCard());
  if (!card && total > 0) offer('answers', { all: true });
  part('due').textContent = player && t('{name}: {count} due', { name: shownName(player), count: deck.length });
  part('answer-form').hidden = !mover;
  if (card) question = { card, table: shown.doubled ? turnedRound(shown) : shown, mover, isAnswered: false };
  else drawBoard(shown);
  draw();
}

/**
 * A search judges in full only the best plays and the one that it is asked about. So the play from the
 * match has its row from a search of its own.
 * @type {(answered: Decision, inMatch: Decision) => Decision}
 */
function withRowOf(answered, inMatch) {
  const [best, ...rest] = answered.candidates;
  const row = inMatch.candidates.find((candidate) => candidate.made);
  if (!row || answered.candidates.some(({ play, estimated }) => play === row.play && !estimated)) return answered;
  const others = [...rest.filter(({ play }) => play !== row.play), { ...row, made: false, loss: Math.max(best.equity - row.equity, 0) }];
  return { ...answered, candidates: [best, ...others.sort((a, b) => a.loss - b.loss)] };
}

/** @type {(decision: Decision, right: boolean | undefined) => HTMLElement} */
function mark({ made, best, loss }, right) {
  const cost = { made: t(made), loss: loss.toFixed(3), best: betterChoice(best) };
  if (!right) return html('span', { class: 'bad' }, t('Wrong: {made} loses {loss}; better is {best}.', cost));
  return html('span', { class: 'good' }, made === best ? t('Right: {made}.', cost) : t('Right: {made} is within {loss} of {best}.', cost));
}

/** @type {(asked: Question, choice: object, signal: AbortSignal) => Promise<void>} */
async function judge(asked, choice, signal) {
  const { card, table } = asked;
  const query = queryAt(card.xgid, card.rules);
  const known = quizProgress()[card.xgid];
  const { right, memory, ...answered } = await ask('decision', { ...query, ...choice, memory: known, today: today() }, signal);
  const inMatch = table.dice && answered.made !== card.made ? await ask('decision', { ...query, play: card.made }, signal) : null;
  const decision = inMatch ? withRowOf(answered, inMatch) : answered;
  const { made } = inMatch ?? card, { loss } = decision.candidates.find(({ play, action }) => (play ?? action) === made) ?? card;
  /** @param {Step[]} [steps] */
  const point = (steps) => drawBoard(table, { names: [player, card.opponent], arrows: arrowsOf(decision, steps) });
  if (!right || !known || known.due <= today()) noteAnswer(card.xgid, memory); // an early answer earns no longer rest
  deck.shift();
  if (!right) deck.splice(GAP, 0, card);
  Object.assign(asked, { isAnswered: true, mover: null });
  part('question').replaceChildren(mark(decision, right));
  part('panel').scrollTop = 0;
  typed.blur();
  part('answer-form').hidden = true;
  part('solution').replaceChildren(
    explain({ query, decision, name: player, onChoose: ({ steps }) => point(steps) }),
    html('p', { class: 'quiet' }, t('In the match you chose {made}, which loses {loss}.', { made: t(made), loss: loss.toFixed(3) })),
    ...(inMatch?.best === decision.best ? [reasonsFor(inMatch)] : []));
  offer('answers', { next: true });
  point(decision.best_steps);
}

/** @param {(asked: Question) => object} choiceIn */
function answer(choiceIn) {
  const asked = question;
  showProblem('');
  inTurn(() => void (asked && asked === question && !asked.isAnswered && dealing.run((signal) => judge(asked, choiceIn(asked), signal))));
}

/** @param {Address} address whose option `all` deals the cards that are not due as well */
export function showPractice(address) {
  listenToMover(() => question?.mover);
  clearQuestion('');
  dealing.run(async (signal) => {
    request = (await openCareer(address, signal))?.request;
    const quiz = request && await ask('quiz', { ...request, memories: address.options.all ? {} : quizProgress(), today: today() }, signal);
    [deck, player, total] = [quiz?.cards ?? [], quiz?.player ?? '', quiz?.total ?? 0];
    part('anki').hidden = total === 0;
    await deal(signal);
  });
}

onChoice('answers', (action) => {
  if (action === 'next') dealing.run(deal);
  else if (action === 'all') visit({ view: 'practice', options: { ...filtersIn(readAddress()), all: 'yes' } });
  else if (action === 'undo') question?.mover?.undo();
  else answer(({ mover }) => (mover ? { play: mover.play } : { action }));
});
on('answer-form', 'submit', () => (typed.value || question?.mover?.play) && answer(({ mover }) => ({ play: typed.value || mover?.play })));
on('anki', 'click', () => exporting.run(async (signal) =>
  download('shesh-cards.txt', (await ask('quiz', { ...request, anki: true }, signal)).anki ?? '')));
