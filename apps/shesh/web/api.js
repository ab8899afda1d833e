// The engine's answers. Every rule of the game lives there.
import { on, part } from './dom.js';
import { send } from './transport.js';

/** @typedef {[number, number]} Step from and to, with 25 for the bar and 0 for off */
/**
 * @typedef {object} Table a position, with the bottom side first in each pair
 * @property {[number[], number[]]} board checkers on each place, in that side's own numbering
 * @property {[number, number]} pips
 * @property {[number, number] | null} dice
 * @property {number} seat the bottom side's colour
 * @property {number} cube
 * @property {'me' | 'opp' | 'centre'} owner
 * @property {boolean} doubled
 * @property {number} match
 * @property {[number, number]} score
 * @property {boolean} crawford
 * @property {boolean} jacoby
 * @property {boolean} beavers
 * @property {boolean} cubeless
 */
/** @typedef {{win: number, win_gammon: number, lose_gammon: number}} Probs */
/** @typedef {{play: string, steps: Step[], equity: number, loss: number, probs: Probs}} Play */
/**
 * @typedef {{action: string, probs: Probs, no_double: number, double_take: number,
 *            double_pass: number}} Cube
 */
/** @typedef {{from: number, to: number, steps: Step[]}} Move one checker's way */
/**
 * @typedef {{table: Table, dice_left: number[], moves: Move[], play: string | null,
 *            forced: string | null}} Steps
 */
/**
 * @typedef {{record: string, xgid: string, phase: string, automatic: boolean, on_roll: boolean,
 *            can_beaver: boolean, result: string | null, level: string, seed: number,
 *            table: Table, log: string[], bot_steps: Step[]}} Game
 */
/**
 * @typedef {{player: number, kind: string, xgid: string, made: string, best: string, loss: number,
 *            chance: number, made_steps?: Step[], best_steps?: Step[]}} Decision
 */
/**
 * @typedef {{players: {name: string, pr: number, luck: number, errors: number, blunders: number}[],
 *            games: {decisions: Decision[], flags: {flag: string}[]}[]}} Review
 */
/**
 * @typedef {{move: {plays: Play[]}, cube: Cube, eval: {equity: number, probs: Probs},
 *            show: Table & {xgid: string}, steps: Steps, game: Game, analyze: Review}} Answers
 */

const PATIENCE = 700; // milliseconds, before a search offers to stop

/** @type {Set<AbortController>} */
const slowSearches = new Set();

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object | Blob} request
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, request) {
  const search = new AbortController();
  const isSearch = !['game', 'steps', 'show'].includes(route);
  const timer = setTimeout(() => {
    if (isSearch) slowSearches.add(search);
    part('thinking').hidden = slowSearches.size === 0;
  }, PATIENCE);
  try {
    return await send(route, request, search.signal);
  } finally {
    clearTimeout(timer);
    slowSearches.delete(search);
    part('thinking').hidden = slowSearches.size === 0;
  }
}

on('stop', 'click', () => slowSearches.forEach((search) => search.abort(new Error('Stopped.'))));
