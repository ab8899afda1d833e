import { Library, SheshError, download } from './library.js';

export { SheshError };

/** @typedef {Record<string, unknown>} Options */

/** @type {Record<string, URL>} */
const NETS = {
  default: new URL('./default.net', import.meta.url),
  fast: new URL('./fast.net', import.meta.url),
};

/** @param {string} name */
const dashed = (name) => name.replace(/[A-Z_]/g, (letter) => `-${letter === '_' ? '' : letter.toLowerCase()}`);

/** @param {string | ArrayBuffer | Uint8Array | Blob} file */
const bytesOf = async (file) => new Uint8Array(await new Blob([/** @type {BlobPart} */ (file)]).arrayBuffer());

/**
 * A typed array, such as a row of a board, counts as a plain one.
 * @param {string} _key
 * @param {unknown} value
 */
const plainArrays = (_key, value) => (ArrayBuffer.isView(value) ? [.../** @type {Uint8Array} */ (value)] : value);

class Engine {
  #library;
  #net;
  #settings;
  #met;
  #handle = 0;
  /** @type {Promise<void> | null} */
  #tables = null;

  /**
   * @param {Library} library
   * @param {Uint8Array} weights
   * @param {Options} settings
   * @param {Uint8Array} [met]
   */
  constructor(library, weights, settings, met) {
    this.#library = library;
    this.#net = library.make('shesh_net_read', weights, weights.length);
    this.#settings = settings;
    this.#met = met;
    this.#start();
  }

  #start() {
    this.#library.call('shesh_engine_destroy', this.#handle);
    this.#handle = this.#library.make('shesh_engine_create', this.#net, 1);
    for (const [name, value] of Object.entries(this.#settings)) {
      const text = typeof value === 'boolean' ? (value ? 'yes' : 'no') : String(value);
      if (value != null) this.#library.check('shesh_engine_set', this.#handle, dashed(name), text);
    }
    if (this.#met) this.#library.check('shesh_engine_read_met', this.#handle, this.#met, this.#met.length);
  }

  loadTables() {
    this.#tables ??= download(new URL('./bearoff.tables', import.meta.url)).then((packed) => {
      if (!this.#library.call('shesh_read_tables', packed, packed.length)) throw new SheshError('the bear-off tables are damaged');
      this.#start(); // to forget what it judged without them
    }).catch((error) => {
      this.#tables = null;
      this.#start();
      throw error;
    });
    return this.#tables;
  }

  /** @type {(request: string, options: Options, bytes: Uint8Array | null) => string} */
  #answer(request, options, bytes) {
    const keys = Object.fromEntries(Object.entries(options).map(([name, value]) => [dashed(name), value]));
    const pointer = this.#library.make('shesh_ask', this.#handle, request, JSON.stringify(keys, plainArrays), bytes ?? 0, bytes?.length ?? 0);
    const answer = this.#library.textAt(pointer);
    this.#library.call('free', pointer);
    return answer;
  }

  /**
   * @param {string} request
   * @param {Options} [options]
   * @param {string | ArrayBuffer | Uint8Array | Blob} [file]
   * @returns {Promise<any>}
   */
  async ask(request, options = {}, file = undefined) {
    const answer = this.#answer(request, options, file === undefined ? null : await bytesOf(file));
    if (!this.#library.call('shesh_missed_tables')) return JSON.parse(answer);
    await this.loadTables();
    return this.ask(request, options, file);
  }

  /**
   * For the site's workers, as shares.c explains. A file that cannot be analysed has empty shares.
   * @type {(match: Blob, options: Options, share: number, shares: number) => Promise<Uint8Array>}
   */
  async analyzeShare(match, options, share, shares) {
    const [bytes] = await Promise.all([bytesOf(match), this.loadTables()]);
    this.#library.call('shesh_begin_share', share, shares);
    try {
      this.#answer('analyze', options, bytes);
    } catch (error) {
      if (!(error instanceof SheshError)) throw error;
    }
    const results = this.#library.bytesAt(this.#library.call('shesh_share_results'), this.#library.call('shesh_share_size'));
    this.#library.call('shesh_begin_share', 0, 0);
    return results;
  }

  /** @type {(match: Blob, options: Options, shares: Blob) => Promise<any>} */
  async analyzeFromShares(match, options, shares) {
    const [bytes, results] = await Promise.all([bytesOf(match), bytesOf(shares), this.loadTables()]);
    this.#library.call('shesh_give_results', results, results.length);
    try {
      return JSON.parse(this.#answer('analyze', options, bytes));
    } finally {
      this.#library.call('shesh_begin_share', 0, 0);
    }
  }

  /**
   * The dice may be left out before the options.
   * @param {string} request
   */
  #query = (request) =>
    /** @type {(position: string | ArrayLike<number>[], dice?: string | number[] | Options, options?: Options) => Promise<any>} */
    (position, dice, options) => (dice?.constructor === Object
      ? this.ask(request, { position, ...(/** @type {Options} */ (dice)), ...options })
      : this.ask(request, { position, dice, ...options }));

  move = this.#query('move');
  cube = this.#query('cube');
  eval = this.#query('eval');
  legal = this.#query('legal');
  show = this.#query('show');
  rolls = this.#query('rolls');
  rollout = this.#query('rollout');

  /** @type {(shares: (string | object)[], options?: Options) => Promise<any>} */
  merge = (shares, options) => this.ask('merge', { shares, ...options });

  /** @type {(match: string | ArrayBuffer | Uint8Array | Blob, options?: Options) => Promise<any>} */
  analyze = (match, options) => this.ask('analyze', options, match);

  /** @param {Options} options */
  game = (options) => this.ask('game', options);
}

/** @param {{weights?: string | URL | Uint8Array, met?: string | Uint8Array} & Options} [options] */
export async function createEngine({ weights = 'default', met, ...settings } = {}) {
  const source = typeof weights === 'string' && Object.hasOwn(NETS, weights) ? NETS[weights] : weights;
  if (typeof source === 'string') throw new SheshError(`weights: '${source}' is not default or fast; give a file's URL or bytes`);
  const [library, net] = await Promise.all([Library.load(), source instanceof URL ? download(source) : source]);
  return new Engine(library, net, settings, met === undefined ? undefined : await bytesOf(met));
}
