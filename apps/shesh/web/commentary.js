// A match in words.
import { pointsOf } from './diagram.js';
import { t } from './language.js';

/** @import { Game, Turn } from './api.js' */

/**
 * The bot's plays count from its own side, and the board is numbered from the player's.
 * @param {string} play
 */
const asOnTheBoard = (play) => play.replace(/\(\d\)|\d+/g, (part) => (part.startsWith('(') ? part : `${25 - Number(part)}`));

/** @param {Turn} turn */
export function describeTurn({ yours, action, dice, play }) {
  const name = yours ? t('You') : 'shesh';
  if (!dice) return t('{name}: {what}', { name, what: t(action) });
  const what = !play ? t('no move') : yours ? play : asOnTheBoard(play);
  return t('{name}, {dice}: {what}', { name, dice: dice.join('-'), what });
}

/**
 * How the bot has just answered a double, if it has.
 * @param {Game} game
 */
function describeAnswer({ turns }) {
  const last = turns.at(-1);
  /** @type {Record<string, string>} */
  const answers = { take: t('shesh takes.'), pass: t('shesh passes.'), beaver: t('shesh beavers.') };
  return last && !last.yours ? answers[last.action] : undefined;
}

/** @param {Game} game */
function describeOutcome({ outcome, phase, table }) {
  if (!outcome) return '';
  const { yours, size, points } = outcome;
  const win = { points, size: [t('a single game'), t('a gammon'), t('a backgammon')][size - 1] };
  return [
    outcome.resigned && (yours ? t('shesh resigns.') : t('You resign.')),
    yours ? t('You win {size}, worth {points}.', win) : t('shesh wins {size}, worth {points}.', win),
    t('The score is you {yours}, shesh {its}.', { yours: pointsOf(table, 0), its: pointsOf(table, 1) }),
    phase === 'match over' && (yours ? t('You win the match.') : t('shesh wins the match.')),
  ].filter(Boolean).join(' ');
}

/** @type {(play: string | null, dice: number[] | null) => string} */
export function describePlayInHand(play, dice) {
  if (play === null) return t('Play your {dice}.', { dice: dice?.join('-') ?? '' });
  return play ? t('Your play: {play}', { play }) : t('You cannot move.');
}

/** @type {(game: Game, play: string | null) => string} */
function describePhase(game, play) {
  if (game.outcome) return describeOutcome(game);
  if (game.automatic) return game.on_roll || game.turns.length === 0 ? t('Rolling…') : t('shesh is playing…');
  if (game.phase === 'cube') return t('Roll, or double.');
  if (game.phase === 'answer') return t('shesh doubles to {cube}.', { cube: 2 * game.table.cube });
  return describePlayInHand(play, game.table.dice);
}

/** @type {(game: Game, play: string | null) => string} */
export const describeGame = (game, play) => [describeAnswer(game), describePhase(game, play)].filter(Boolean).join(' ');
