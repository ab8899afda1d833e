// The view of a match against the bot.
import { isShowing, setAddress, visit } from './address.js';
import { ask, queryAt } from './api.js';
import { drawBoard, slideCheckers } from './board.js';
import { describeGame, describeTurn } from './commentary.js';
import { listInWords, markPlayInHand } from './decision_figures.js';
import { byId, download, html, offer, on, onChoice, part, rating } from './dom.js';
import { t } from './language.js';
import { carryOut, fileMatch, fileMoneySession, isUnderWay, onMatchChangedElsewhere, saveMoves, savedMatch } from './match.js';
import { Mover } from './mover.js';
import { listenToMover } from './pointer.js';
import { fillSettings, labelLevels, newMatchSettings, tutorSettings } from './settings.js';
import { keptMatches, keptReview, onLibraryChange } from './storage/library.js';
import { Slot, inTurn, pause, showProblem } from './tasks.js';
import { explain, stopExplaining } from './why.js';

/** @import { Address } from './address.js' */
/** @import { Game } from './api.js' */
/** @import { Order } from './match.js' */

const BEAT = matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : 450; // milliseconds
const OTHER_TABS_TURN = 3000; // the tab where the player acted moves for the bot, unless it has gone
const LOOK = { action: 'look' };

const turns = new Slot({ canStop: false }), advice = new Slot(), rated = new Slot({ canStop: false });
const typed = byId('typed', HTMLInputElement);
const settings = byId('settings', HTMLDetailsElement), resignation = byId('resignation', HTMLDialogElement);

/** @type {Game | null} */
let game = null;
/** @type {Mover | null} */
let mover = null;
/** @type {Order | null} what the tutor has objected to */
let doubted = null;
let isStalled = false; // by a failed request
let wantsReview = false; // once the match has been analysed

/** @type {(now: Game) => [string, string]} */
const namesIn = ({ level }) => [t('You'), `shesh (${Number(level) ? `PR ${level}` : t(level)})`];

/** @returns {Record<string, boolean>} */
function choices() {
  if (isStalled) return { resume: true };
  if (!game || game.automatic) return {};
  if (game.outcome) return game.phase === 'match over' ? { rematch: true } : { next: true };
  if (game.phase === 'cube') return { roll: true, double: true, hint: true };
  if (game.phase === 'answer') return { take: true, pass: true, ...(game.can_beaver && { beaver: true }), hint: true };
  return mover ? { play: mover.play !== null, undo: mover.made.length > 0, hint: true } : {};
}

/** @param {NonNullable<Game['tutor']>} objection */
const describeObjection = ({ made, loss, reasons = [] }) =>
  [html('p', { class: 'bad' }, t('Tutor: {made} loses {loss}.', { made: t(made), loss: loss.toFixed(3) })), listInWords(reasons)];

function drawPanel() {
  const isSaved = Boolean(savedMatch());
  offer('actions', choices());
  offer('extras', !isSaved ? {} : {
    undo: Boolean(game?.can_undo), resign: Boolean(game && !game.outcome && !game.automatic), review: true, download: true,
  });
  part('actions').hidden = !isSaved;
  part('status').textContent = game ? describeGame(game, mover?.play ?? null) : isSaved ? '' : t('Choose a match, and press Start.');
  part('typed-form').hidden = !game;
  typed.disabled = !mover;
  part('objection').hidden = !doubted;
  part('objection-text').replaceChildren(...(game?.tutor ? describeObjection(game.tutor) : []));
  part('how').hidden = Boolean(game && (game.game > 1 || game.turns.filter(({ yours }) => yours).length > 1));
  part('log').replaceChildren(...(game?.turns ?? []).map((turn) => html('li', {}, describeTurn(turn))).reverse());
}

function draw() {
  if (!isShowing('play')) return;
  drawPanel();
  if (!game) return;
  const last = game.turns.at(-1);
  const botsPlay = last && !last.yours && last.steps && !(game.table.dice && !game.on_roll) ? last : null;
  setAddress({ view: 'play', position: game.xgid, options: { triple: game.rules.triple } });
  drawBoard(mover?.state.table ?? game.table, {
    names: namesIn(game),
    topRolls: !game.on_roll,
    lastDice: botsPlay?.dice,
    arrows: mover?.made.length ? [] : [{ steps: botsPlay?.steps ?? [], kind: 'last' }],
    ...mover?.marks(),
  });
}

/** @param {Mover} changed */
function onMove(changed) {
  if (!game || changed !== mover) return;
  saveMoves(game, mover.made);
  doubted = null;
  markPlayInHand(part('hint'), mover.state.play);
  draw();
}

function forgetAdvice() {
  advice.cancel();
  stopExplaining();
  part('hint').replaceChildren();
  doubted = null;
  wantsReview = false;
}

/** @type {(order: Order, signal: AbortSignal) => Promise<Game>} */
async function advance(order, signal) {
  const before = game;
  const now = await carryOut(order, before?.record, signal);
  const last = now.turns.at(-1);
  if (now.record !== before?.record) {
    forgetAdvice();
    typed.value = '';
    mover = null;
  }
  if (!before) labelLevels(now.levels);
  game = now;
  doubted = now.tutor ? order : null;
  if (order.action === 'new') {
    settings.open = false;
    fillSettings();
  }
  if (order.action !== 'step' && order !== LOOK) part('panel').scrollTop = 0; // where the outcome of an order is told
  if (BEAT && order.action === 'step' && before && now.turns.length === before.turns.length + 1 && last?.steps && !last.yours) {
    drawPanel();
    await slideCheckers({ ...before.table, dice: null }, last.steps, { names: namesIn(now), lastDice: last.dice }, signal);
  }
  if (now.phase === 'play' && !now.automatic) mover = await Mover.begin(now.xgid, savedMatch()?.moves ?? [], onMove, signal);
  draw();
  return now;
}

/**
 * Once the library has analysed this match, opens its review or says how the player did.
 * @param {AbortSignal} signal
 */
async function showAnalysis(signal) {
  const record = game?.record;
  const entry = (await keptMatches()).find(({ source }) => source === record);
  const review = entry && await keptReview(entry.summary.id);
  if (!review || signal.aborted || record !== game?.record) return;
  if (wantsReview) return visit({ view: 'review', options: { match: entry.summary.id } });
  if (game?.phase !== 'match over') return;
  const [, { pr, decisions }] = review.players; // the bot is first
  part('hint').replaceChildren(html('p', {}, decisions === 0 ? t('You had no decisions to rate.')
    : t('Your PR was {pr}, over {decisions} decisions. Lower is better.', { pr: rating(pr), decisions })));
}

/** @type {(order: Order, wait?: number) => void} */
function act(order, wait = BEAT) {
  const seen = game?.record;
  showProblem('');
  turns.run(async (signal) => {
    isStalled = false;
    try {
      // Tried again after it has gone through, an order must not be given twice.
      let now = await advance(game?.record === seen ? order : LOOK, signal);
      for (let delay = wait; now.automatic; delay = BEAT) {
        await pause(delay, signal);
        now = await advance({ action: 'step' }, signal);
      }
      if (now.phase === 'match over') rated.run(showAnalysis);
    } catch (error) {
      signal.throwIfAborted();
      isStalled = !game || game.automatic || game.record !== savedMatch()?.record || (game.phase === 'play' && !mover);
      isStalled &&= Boolean(savedMatch());
      draw();
      throw error;
    }
  });
}

/** @param {AbortSignal} signal */
async function hint(signal) {
  if (!game) return;
  const query = queryAt(game.xgid, game.rules);
  const movesMade = mover?.made;
  const play = game.phase === 'play' ? game.tutor?.made ?? mover?.state.play : null;
  const decision = await ask('decision', { ...query, play: play || null }, signal);
  part('hint').replaceChildren(explain({
    query, decision, name: t('You'), onChoose: ({ steps }) => steps && inTurn(() => mover?.goTo([steps])),
  }));
  if (mover && mover.made !== movesMade) markPlayInHand(part('hint'), mover.state.play);
}

function askForReview() {
  const saved = savedMatch();
  wantsReview = true;
  if (saved) inTurn(() => fileMatch(saved));
}

function startMatch() {
  if (isUnderWay(game) && !confirm(t('Give up the match in progress?'))) return;
  const order = { action: 'new', ...newMatchSettings() }, last = game;
  inTurn(() => fileMoneySession(last).then(() => act(order)));
}

/** @param {string} [text] */
function confirmPlay(text) {
  const at = mover;
  inTurn(() => at && at === mover && act({ action: 'play', play: text || at.play || '', ...tutorSettings() }));
}

/** @param {AbortSignal} signal */
async function showIdleBoard(signal) {
  const { table, levels } = await ask('game', { action: 'new' }, signal); // which is not saved
  labelLevels(levels);
  drawBoard(table, { names: [t('You'), 'shesh'] });
}

/** @param {Address} address */
export function showPlay({ options }) {
  listenToMover(() => mover);
  game = mover = null;
  isStalled = false;
  forgetAdvice();
  fillSettings(options);
  settings.open = !savedMatch() || Boolean(options.from);
  draw();
  if (savedMatch()) act(LOOK);
  else turns.run(showIdleBoard);
}

onChoice('actions', (action) => {
  if (action === 'play') confirmPlay();
  else if (action === 'undo') mover?.undo();
  else if (action === 'hint') advice.run(hint);
  else if (action === 'resume') act(LOOK);
  else if (action === 'rematch') startMatch();
  else act({ action, ...tutorSettings() });
});
onChoice('extras', (action) => {
  if (action === 'undo') act({ action });
  else if (action === 'resign') resignation.showModal();
  else if (action === 'download') download('shesh.mat', savedMatch()?.record ?? '');
  else askForReview();
});
onChoice('resignation', (size) => {
  resignation.close();
  if (size) act({ action: 'resign', size });
});
on('insist', 'click', () => doubted && act({ ...doubted, tutor: false }));
on('new-form', 'submit', startMatch);
on('typed-form', 'submit', () => confirmPlay(typed.value));
onLibraryChange(() => isShowing('play') && rated.run(showAnalysis));
onMatchChangedElsewhere(() => {
  resignation.close();
  if (isShowing('play')) act(LOOK, OTHER_TABS_TURN);
});
