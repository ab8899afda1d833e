/** The command line's options, as `noTables`, `no_tables` or `"no-tables"`. */
export interface Options {
  plies?: number;
  /** Seconds, or as typed, such as "500ms". */
  time?: number | string;
  deep?: boolean;
  top?: number | 'all';
  play?: string | string[];
  /** Turns to make first, such as "62 24/18 13/11". */
  after?: string | string[];
  /** A name, or the PR to play at, from 1 to 30. */
  level?: string | number;
  cube?: number;
  owner?: 'me' | 'opp' | 'centre';
  match?: number;
  score?: string | [number, number];
  away?: string | [number, number];
  trials?: number;
  /** Random if left out. */
  seed?: number;
  cubeless?: boolean;
  /** Adds what the command line would print, as `text`. */
  text?: boolean;
  [option: string]: unknown;
}

/** Two rows of 26 counts: the side on roll first, each in its own numbering. 0 is off and 25 the bar. */
export type Board = ArrayLike<number>[];
export type Position = string | Board;
export type Dice = string | [number, number];
export type MatchFile = string | ArrayBuffer | Uint8Array | Blob;
export type Method = 'search' | 'rollout' | 'exact';

/** Each chance includes the larger results. */
export interface Probs {
  win: number;
  win_gammon: number;
  win_backgammon: number;
  lose_gammon: number;
  lose_backgammon: number;
}

export interface Answer {
  /** Without a cube it ends in ":0". Pass `cubeless: true` with it then. */
  xgid: string;
  gnubg_id: string;
  /** True without a cube, except in an evaluation, where it is an equity. */
  cubeless?: boolean | number;
  text?: string;
  warnings?: string[];
}
export interface LegalPlay { play: string; steps: [number, number][]; after: string }

/** Why a choice is wrong, or a cube action right. The other members are the figures in its text. */
export interface Reason { kind: string; text: string; [figure: string]: number | string }

export interface Play extends LegalPlay {
  equity: number;
  loss: number;
  plies: number;
  method: Method;
  probs: Probs;
  mwc?: number;
  equity_se?: number;
  /** Whether it was judged less deeply than the best. */
  estimated?: boolean;
  /** On a play that was named and is not the best. The weightiest comes first. */
  reasons?: Reason[];
}

export interface Plays<Kind> extends Answer { dice: [number, number]; plays: Kind[] }

export interface Evaluation extends Answer {
  probs: Probs;
  cubeless: number;
  equity: number;
  plies: number;
  method: Method;
  mwc?: number;
}

export interface Cube extends Evaluation {
  action: string;
  /** With a `level`, whose choices `action`, `double` and `take` then are. */
  best_action?: string;
  double: boolean;
  take: boolean;
  no_double: number;
  double_take: number;
  double_pass: number;
  reasons?: Reason[];
  take_point?: number;
  doubling_window?: [number, number] | null;
}

export interface RollTable { rolls: { dice: [number, number]; play: string; equity: number }[]; mean: number }
export interface Rolls extends Answer, RollTable { plays: (LegalPlay & RollTable)[] }
export interface RolledOutPlay extends Play { trials: number; loss_se: number | null; chance_best: number | null }
export type Rollout = { trials: number; seed: number; share?: string } & Partial<Plays<RolledOutPlay>> & Partial<Cube>;

export interface Decision {
  player: number;
  kind: string;
  xgid: string;
  cubeless?: boolean;
  made: string;
  best: string;
  loss: number;
  /** Unless the choice was the best. */
  reasons?: Reason[];
  /** From an .xg or .sgf file. */
  comment?: string;
  /** Best first, from the side of the player who decides. */
  candidates: { play?: string; action?: string; equity: number; loss: number; made: boolean; probs: Probs }[];
}

export interface Analysis {
  players: { name: string; pr: number; luck: number; errors: number; blunders: number }[];
  games: { decisions: Decision[]; comment?: string }[];
  comment?: string;
  /** With the option `sgf`: the match and this analysis, for GNU Backgammon. */
  sgf?: string;
}

export interface Query<Result> {
  (position: Position, options?: Options): Promise<Result>;
  (position: Position, dice: Dice, options?: Options): Promise<Result>;
}

export interface Engine {
  move: Query<Plays<Play>>;
  cube: Query<Cube>;
  eval: Query<Evaluation>;
  legal: Query<Plays<LegalPlay>>;
  show: Query<Answer & Record<string, any>>;
  rolls: Query<Rolls>;
  rollout: Query<Rollout>;
  /** Joins the rollouts that `part: 'K/N'` gave, or just the `share` of each. */
  merge(shares: (Rollout | string)[], options?: Options): Promise<Rollout>;
  analyze(match: MatchFile, options?: Options): Promise<Analysis>;
  /** One action in a match against the bot. Each answer has the `record` to send with the next. */
  game(options: Options & { action: string; record?: string }): Promise<Record<string, any>>;
  /** Any request of the C library. */
  ask(request: string, options?: Options, file?: MatchFile): Promise<any>;
  /** Loads the bear-off tables now, and not when a position first needs them. */
  loadTables(): Promise<void>;
  /** @internal */
  analyzeShare(match: Blob, options: Options, share: number, shares: number): Promise<Uint8Array>;
  /** @internal */
  analyzeFromShares(match: Blob, options: Options, shares: Blob): Promise<Analysis>;
}

export class SheshError extends Error { kind: 'bad input' | 'failed' }

/** `weights` is "default", "fast", or a weight file. Other options are the engine's defaults. */
export function createEngine(
  options?: Options & { weights?: 'default' | 'fast' | URL | Uint8Array; met?: string | Uint8Array },
): Promise<Engine>;
