// Stepping through the analysis of a match.
import { ask } from './api.js';
import { drawBoard, listenToBoard } from './board.js';
import { attempt, byId, html, isShowing, on, part, row, setAddress, svg } from './dom.js';
import { verdictOn } from './verdict.js';

/** @import { Decision, Play, Review, Step } from './api.js' */

const MISTAKE = 0.02, WIDTH = 300, HEIGHT = 50;
const graph = byId('chances', SVGSVGElement);

/** @type {(Decision & {game: number})[]} */
let decisions = [];
/** @type {string[]} */
let names = [];
let current = 0;

export const hasReview = () => decisions.length > 0;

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

/** @param {number} index */
async function goTo(index) {
  const decision = decisions[index];
  if (!decision) return;
  current = index;
  const { game, player, xgid, made, best, loss } = decision;
  const table = await ask('show', { position: xgid });
  /** @param {Step[]} steps */
  const point = (steps) => drawBoard(table, {
    names: [names[table.seat], names[1 - table.seat]],
    arrows: [{ steps: made === best ? [] : decision.made_steps ?? [], kind: 'made' }, { steps, kind: 'best' }],
  });
  const { element } = await verdictOn({ position: xgid }, table, (/** @type {Play} */ play) => point(play.steps));
  if (decisions[current] !== decision || !isShowing('review')) return;

  const remark = loss === 0 ? 'Best.' : `Loses ${loss.toFixed(3)}; better is ${best}.`;
  part('decision').replaceChildren(`Game ${game}, `, html('bdi', {}, names[player]), `: ${made}. `,
    html('span', { class: loss >= MISTAKE ? 'bad' : 'good' }, remark));
  part('alternatives').replaceChildren(element);
  setAddress('review', xgid);
  point(decision.best_steps ?? []);
  drawChances();
}

/** @param {Review} review */
function summarise({ players, games }) {
  const flags = games.flatMap((game, i) => game.flags.map(({ flag }) => `Game ${i + 1} has an ${flag}.`));
  return [html('table', {}, row(['Player', 'PR', 'Errors', 'Blunders', 'Luck'], 'th'),
    ...players.map(({ name, pr, errors, blunders, luck }) => row([name, pr.toFixed(1), `${errors}`, `${blunders}`, luck.toFixed(2)]))),
  html('p', { class: 'quiet' }, flags.join(' '))];
}

/** @param {Blob} file */
export async function reviewMatch(file) {
  const magic = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const isGzipped = magic[0] === 0x1f && magic[1] === 0x8b;
  const match = isGzipped ? await new Response(file.stream().pipeThrough(new DecompressionStream('gzip'))).blob() : file;
  if (!isShowing('review')) location.hash = 'review';
  part('summary').replaceChildren('Analysing…');
  const review = await ask('analyze', match).finally(() => part('summary').replaceChildren());
  names = review.players.map(({ name }) => name);
  decisions = review.games.flatMap((game, i) => game.decisions.map((decision) => ({ ...decision, game: i + 1 })));
  part('summary').replaceChildren(...summarise(review));
  part('stepper').hidden = !hasReview();
  await goTo(0);
}

export async function showReview() {
  listenToBoard({});
  if (hasReview()) await goTo(current);
  else drawBoard(await ask('show', { position: 'start' }));
}

on('previous', 'click', () => goTo(current - 1));
on('next', 'click', () => goTo(current + 1));
on('next-mistake', 'click', () => {
  const mistakes = decisions.flatMap(({ loss }, i) => (loss >= MISTAKE ? [i] : []));
  return goTo(mistakes.find((i) => i > current) ?? mistakes[0]);
});
on('file', 'change', () => {
  const file = byId('file', HTMLInputElement).files?.[0];
  return file && reviewMatch(file);
});
graph.addEventListener('click', (event) => {
  const { left, width } = graph.getBoundingClientRect();
  attempt(() => goTo(Math.round((event.clientX - left) / width * (decisions.length - 1))));
});
document.addEventListener('keydown', ({ key }) => {
  if (isShowing('review') && /^Arrow(Left|Right)$/.test(key)) attempt(() => goTo(current + (key === 'ArrowLeft' ? -1 : 1)));
});
document.addEventListener('dragover', (event) => event.preventDefault());
document.addEventListener('drop', (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  attempt(() => reviewMatch(file));
});
