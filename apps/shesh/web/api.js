// The engine's answers. Every rule of the game lives there.
import { reworded } from './language.js';
import { showWarnings } from './notices.js';
import { send } from './transport.js';

/** @import { Memory } from './storage/progress.js' */
/** @typedef {[number, number]} Step from and to, with 25 for the bar and 0 for off */
/**
 * @typedef {{triple?: string, max_cube?: number | string, cubeless?: boolean | string}} Rules
 *     those that an XGID cannot hold
 */
/** @typedef {{position: string, plies?: number | string} & Rules} Query */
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
/** @typedef {{kind: string, text: string} & Record<string, string | number>} Said a reason or a habit, with its figures */
/** @typedef {{no_double: number, double_take: number, double_pass: number}} CubeEquities */
/**
 * @typedef {{play?: string, action?: string, steps?: Step[], equity: number, loss: number,
 *            estimated: boolean, made: boolean, probs: Probs}} Candidate from the decider's side
 */
/**
 * @typedef {{player: number, kind: 'play' | 'double' | 'take' | 'roll', xgid: string, made: string, best: string,
 *            loss: number, chance: number, action?: string, made_steps?: Step[], best_steps?: Step[],
 *            candidates: Candidate[], reasons?: Said[], comment?: string} & CubeEquities} Decision
 *     'roll' is the page's own kind, for a turn without a cube decision: `action` says why there is none
 */
/** @typedef {{rolls: {dice: [number, number], play: string, equity: number}[], mean: number}} RollTable */
/**
 * @typedef {{trials: number, share: string, plays?: {play: string, equity: number, equity_se: number, chance_best: number}[],
 *            equity: number, equity_se: number, no_double_se: number, double_take_se: number,
 *            chance_best: {double: number, take: number, pass: number}} & CubeEquities} Rollout
 */
/**
 * @typedef {{match_length: number, scores: {away: [number, number], crawford: boolean, play?: string | null,
 *            action?: string | null, margin: number | null}[]}} ScoreTable
 */
/** @typedef {{from: number, to: number, steps: Step[]}} Move one checker's way */
/**
 * @typedef {{table: Table, dice_left: number[], moves: Move[], play: string | null,
 *            forced: string | null}} Steps
 */
/** @typedef {{yours: boolean, action: string, dice?: [number, number], play?: string, steps?: Step[]}} Turn */
/**
 * @typedef {{record: string, xgid: string, phase: string, automatic: boolean, on_roll: boolean,
 *            can_beaver: boolean, can_undo: boolean, level: string, seed: number, game: number,
 *            table: Table, turns: Turn[], rules: Rules, levels: {name: string, pr: number}[],
 *            outcome: {yours: boolean, points: number, size: number, resigned: boolean} | null,
 *            tutor?: {made: string, best: string, loss: number, reasons?: Said[]}}} Game
 */
/** @typedef {{version?: number, id: string, file: string, date: string | null, players: {name: string}[]}} Summary */
/**
 * @typedef {{name: string, pr: number, checker_pr: number, cube_pr: number, luck: number, errors: number, blunders: number,
 *            decisions: number, checker_decisions: number, cube_decisions: number}} Performance
 */
/**
 * @typedef {{file: string, rules: Rules, match_length: number, plies: number, summary: Summary, warnings?: string[],
 *            comment?: string, sgf?: string, players: Performance[], games: ReviewedGame[]}} Review
 */
/**
 * @typedef {{decisions: Decision[], flags: {flag: string}[], score: number[], winner: number | null, points: number,
 *            resigned: boolean, comment?: string, comments?: {player: number, xgid: string, comment: string}[]}} ReviewedGame
 *     comments: on the turns that are not graded
 */
/**
 * @typedef {{kind: string, xgid: string, made: string, best: string, loss: number, decision: number,
 *            game: number, match: string, opponent: string, rules: Rules, reasons: Said[]}} Mistake
 */
/** @typedef {{pr: number | null, pr_ci95: number | null}} Rating */
/** @typedef {{kind: string, decisions: number, loss: number, share_of_pr: number | null}} Losses */
/**
 * @typedef {Rating & {player: string, names: string[], players: {name: string}[], filter: string | null, habits?: Said[], matches: number, decisions: number,
 *            checker_pr: number | null, cube_pr: number | null, earlier: Rating, later: Rating,
 *            change: 'better' | 'worse' | 'unclear' | null, kinds: Losses[], cube_errors: Losses[],
 *            history: {match: string, file: string, date: string | null, opponent: string, pr: number | null, trend: number | null}[],
 *            opponents: {name: string, matches: number, pr: number | null, opponent_pr: number | null}[],
 *            mistakes: Mistake[]}} Profile
 */
/**
 * @typedef {{eval: {equity: number, probs: Probs, no_cube_decision?: string},
 *            show: Table & {xgid: string, warnings?: string[]},
 *            decision: Decision & {right?: boolean, memory: Memory}, rolls: RollTable & {plays: RollTable[]},
 *            rollout: Rollout, merge: Rollout, move: ScoreTable, cube: ScoreTable, renew: Summary,
 *            steps: Steps, game: Game, analyze: Review, profile: Profile,
 *            quiz: {player: string, total: number, cards: Mistake[], anki?: string}}} Answers
 */

/**
 * An answer that comes after its signal was aborted is never seen. Any other has its warnings shown.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @param {Blob} [file]
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, request, signal, file) {
  const answer = await send(route, request, signal, file).finally(() => signal?.throwIfAborted())
    .catch((error) => Promise.reject(signal?.aborted ? error : Object.assign(error, { message: reworded(error.message) })));
  showWarnings(answer.warnings);
  return answer;
}

/**
 * The engine ends an XGID with :0 for no cube, but reads that as no limit, which is what other
 * programs mean. So this goes beside every ID that the engine wrote, now or in an earlier release.
 * @param {string} [xgid]
 */
export const cubeRuleOf = (xgid) => (xgid?.endsWith(':0') ? { cubeless: 'yes' } : {});

/** @type {(xgid: string, rules?: Rules) => Query} for an ID that the engine wrote */
export const queryAt = (xgid, rules) => ({ position: xgid, ...rules, ...cubeRuleOf(xgid) });
