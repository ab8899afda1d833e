// Reaches the engine in a worker, so the page never waits for it and nothing leaves the device.
import { prepareForOffline } from './install.js';

/**
 * @typedef {{message: object, signal?: AbortSignal, resolve: (answer: any) => void,
 *            reject: (error: unknown) => void}} Job
 */

export const MAX_PLIES = 4;

const GRACE = 300; // milliseconds, for an aborted job to end by itself
const MOST_ANALYSTS = 8, SHARES_EACH = 4; // small shares keep a slow core from holding up the rest
const IDLE = 30000; // milliseconds, after which the helpers give their memory back
const URGENT = ['game', 'steps', 'show']; // the small net answers these until the large one is here

/** A worker, and the jobs that it has yet to answer. */
class Lane {
  /** @type {Map<number, Job>} */
  #jobs = new Map();
  #count = 0;
  /** @type {Worker | null} */
  #worker = null;

  #startWorker() {
    const started = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
    started.onmessage = ({ data: { id, answer, error, kind } }) => {
      if (error) this.#jobs.get(id)?.reject(Object.assign(new Error(error), { kind }));
      else this.#jobs.get(id)?.resolve(answer);
      this.#jobs.delete(id);
    };
    started.onerror = () => {
      this.#jobs.forEach(({ reject }) => reject(new Error('The engine could not be loaded. Check the connection, and try again.')));
      this.#jobs.clear();
      this.#restart();
    };
    return started;
  }

  /** @type {(job: Job, id: number) => void} */
  #post = ({ message, signal }, id) => {
    if (signal?.aborted) this.#jobs.delete(id);
    else (this.#worker ??= this.#startWorker()).postMessage({ id, ...message });
  };

  // A busy worker hears nothing, so the only way to stop a search is to replace it.
  #restart() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#jobs.forEach(this.#post);
  }

  closeIfIdle() {
    if (this.#jobs.size === 0) this.#restart();
  }

  /** @type {(weights: string, method: string, values: unknown[], signal?: AbortSignal) => Promise<any>} of the engine */
  async run(weights, method, values, signal) {
    signal?.throwIfAborted();
    const id = ++this.#count;
    return new Promise((resolve, reject) => {
      const job = { message: { weights, method, values }, signal, resolve, reject };
      this.#jobs.set(id, job);
      this.#post(job, id);
      signal?.addEventListener('abort', () => {
        reject(signal.reason);
        setTimeout(() => this.#jobs.has(id) && this.#restart(), GRACE);
      });
    });
  }
}

// Matches are analysed in workers of their own, so that a game goes on meanwhile.
const foreground = new Lane(), background = new Lane();
const helpers = Array.from({ length: Math.min(navigator.hardwareConcurrency || 1, MOST_ANALYSTS) - 1 }, () => new Lane());
let closing = 0; // a timer
let hasLargeNet = Boolean(navigator.serviceWorker?.controller);
/** @type {Promise<void> | undefined} */
let preparing;

/**
 * Each worker takes the next share until none is left. The first share goes alone, so that only one
 * worker downloads the net and the tables, and a file that is no match starts no others.
 * @type {(request: object, signal?: AbortSignal, file?: Blob) => Promise<any>}
 */
async function analyse(request, signal, file) {
  const count = SHARES_EACH * (helpers.length + 1);
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const shares = [];
  let taken = 0;
  /** @param {Lane} lane */
  const takeShare = async (lane) => shares.push(await lane.run('default', 'analyzeShare', [file, request, taken++, count], signal));
  /** @param {Lane} lane */
  const takeShares = async (lane) => { while (taken < count) await takeShare(lane); };
  await takeShare(background);
  // The share of a worker that fails, as for want of memory, is made up for in the last step.
  if (shares[0].length > 0) await Promise.allSettled([background, ...helpers].map(takeShares));
  clearTimeout(closing);
  closing = setTimeout(() => helpers.forEach((lane) => lane.closeIfIdle()), IDLE);
  return background.run('default', 'analyzeFromShares', [file, request, new Blob(shares)], signal);
}

/** @type {(route: string, request: object, signal?: AbortSignal, file?: Blob) => Promise<any>} */
export async function send(route, request, signal, file) {
  const weights = hasLargeNet || !URGENT.includes(route) ? 'default' : 'fast';
  signal?.throwIfAborted();
  const asked = route === 'analyze' ? analyse(request, signal, file) : foreground.run(weights, 'ask', [route, request, file], signal);
  const answer = await asked.finally(() => {
    preparing ??= prepareForOffline(() => send('eval', { position: 'start', plies: 0 }));
  });
  hasLargeNet ||= weights === 'default';
  return answer;
}
