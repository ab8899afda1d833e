// A match against the bot. Its record is kept in the browser after every action.
import { ask } from './api.js';
import { drawBoard, listenToBoard } from './board.js';
import { attempt, byId, html, isShowing, on, part, setAddress } from './dom.js';
import { Mover } from './mover.js';
import { reviewMatch } from './review.js';
import { verdictOn } from './verdict.js';

/** @import { Game } from './api.js' */
/** @typedef {[label: string, task: () => unknown, isEnabled?: boolean]} Choice */

const STORED = 'shesh.game';
const PAUSE = matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : 450;

/** @type {Game | null} */
let game = null;
/** @type {Mover | null} */
let mover = null;
let latest = 0; // the newest action; the bot's turn stops if a newer one comes

/** @returns {{record: string, xgid: string} | null} */
export const storedGame = () => JSON.parse(localStorage.getItem(STORED) ?? 'null');

/** @param {object} order */
async function act(order) {
  const ticket = ++latest;
  const answer = await ask('game', { record: game?.record ?? storedGame()?.record, ...order });
  if (ticket !== latest) return;
  game = answer;
  localStorage.setItem(STORED, JSON.stringify({ record: game.record, xgid: game.xgid }));
  mover = game.phase === 'play' && !game.automatic ? new Mover(game.xgid, draw) : null;
  part('hint').replaceChildren();
  await mover?.goTo([]);
  draw();
  if (!answer.automatic) return;
  await new Promise((resolve) => setTimeout(resolve, answer.table.dice ? 2 * PAUSE : PAUSE));
  if (ticket === latest) await act({ action: 'step' });
}

async function hint() {
  if (!game) return;
  const { element } = await verdictOn({ position: game.xgid }, game.table,
    (play) => attempt(() => mover?.goTo([play.steps])));
  part('hint').replaceChildren(element);
}

/** @type {(now: Game) => [status: string, ...choices: Choice[]]} */
function choicesIn(now) {
  /** @type {(label: string, action: string) => Choice} */
  const choice = (label, action) => [label, () => act({ action })];
  if (now.automatic) return [now.on_roll || now.log.length === 0 ? 'Rolling…' : 'shesh is playing…'];
  if (now.phase === 'match over') return [now.result ?? '', ['New match', startMatch]];
  if (now.result) return [now.result, choice('Next game', 'next')];
  if (now.phase === 'cube') return ['Roll, or double.', choice('Roll', 'roll'), choice('Double', 'double'), ['Hint', hint]];
  if (now.phase === 'answer') {
    const beaver = now.can_beaver ? [choice('Beaver', 'beaver')] : [];
    return [`shesh doubles to ${2 * now.table.cube}.`, choice('Take', 'take'), choice('Pass', 'pass'), ...beaver, ['Hint', hint]];
  }
  const play = mover?.state?.play ?? mover?.state?.forced ?? null;
  const status = play === '' ? 'You cannot move.' : play ? `Your play: ${play}` : `Play your ${now.table.dice?.join('-')}.`;
  return [status, ['Done', () => act({ action: 'play', play }), play !== null],
    ['Undo', () => mover?.undo(), Boolean(mover?.made.length)], ['Hint', hint]];
}

function draw() {
  if (!game || !isShowing('play')) return;
  const [status, ...choices] = choicesIn(game);
  setAddress('play', game.xgid);
  drawBoard(mover?.state?.table ?? game.table, {
    names: ['You', `shesh (${game.level})`],
    topRolls: !game.on_roll,
    arrows: mover?.made.length ? [] : [{ steps: game.bot_steps, kind: 'last' }],
    ...mover?.marks(),
  });
  part('status').textContent = status;
  part('actions').replaceChildren(...choices.map(([label, task, isEnabled = true], i) => {
    const button = html('button', { class: i === 0 ? 'primary' : '', ...(isEnabled ? {} : { disabled: '' }) }, label);
    button.onclick = () => attempt(task);
    return button;
  }));
  part('typed-form').hidden = !mover;
  part('log').replaceChildren(...game.log.map((line) => html('li', {}, line)).reverse());
  byId('download', HTMLAnchorElement).href = `data:text/plain;charset=utf-8,${encodeURIComponent(game.record)}`;
  part('download').title = `The dice come from seed ${game.seed}`;
}

function startMatch() {
  const settings = [...new FormData(byId('new-form', HTMLFormElement))].filter(([, value]) => value !== '');
  byId('settings', HTMLDetailsElement).open = false;
  return act({ action: 'new', ...Object.fromEntries(settings) });
}

export function showGame() {
  listenToBoard({
    click: (place) => mover?.click(place),
    lift: (place) => mover?.select(place) ?? false,
    drop: (place) => mover?.drop(place),
  });
  return storedGame() ? act({ action: 'look' }) : startMatch();
}

on('new-form', 'submit', () => {
  const isUnderWay = game && game.phase !== 'match over' && game.log.length > 2;
  return isUnderWay && !confirm('Give up the match in progress?') ? null : startMatch();
});
on('take-back', 'click', () => act({ action: 'undo' }));
on('review-own', 'click', () => reviewMatch(new Blob([game?.record ?? ''])));
on('resign', 'change', () => {
  const list = byId('resign', HTMLSelectElement);
  const size = list.value;
  list.value = '';
  return game?.automatic ? null : act({ action: 'resign', size });
});
on('typed-form', 'submit', async () => {
  const typed = byId('typed', HTMLInputElement);
  const play = typed.value;
  typed.value = '';
  await act({ action: 'play', play: play || mover?.state?.forced || '' });
});

// Enter takes the first choice, Backspace undoes a move, and a digit or b starts typing a play.
document.addEventListener('keydown', (event) => {
  const isBusy = event.target instanceof Element && event.target.matches('input, select, textarea');
  if (!isShowing('play') || isBusy || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === 'Enter' && event.target === document.body) part('actions').querySelector('button')?.click();
  if (event.key === 'Backspace') attempt(() => mover?.undo());
  if (/^[0-9b]$/.test(event.key)) part('typed').focus();
});
