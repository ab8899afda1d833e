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

  /**
   * @param {string} request
   * @param {Options} [options]
   * @param {string | ArrayBuffer | Uint8Array | Blob} [file]
   * @returns {Promise<any>}
   */
  async ask(request, options = {}, file = undefined) {
    const bytes = file === undefined ? null : await bytesOf(file);
    const keys = Object.fromEntries(Object.entries(options).map(([name, value]) => [dashed(name), value]));
    const pointer = this.#library.make('shesh_ask', this.#handle, request, JSON.stringify(keys, plainArrays), bytes ?? 0, bytes?.length ?? 0);
    const answer = this.#library.textAt(pointer);
    this.#library.call('free', pointer);
    if (!this.#library.call('shesh_missed_tables')) return JSON.parse(answer);
    await this.loadTables();
    return this.ask(request, options, file);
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
