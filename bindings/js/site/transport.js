// Reaches the engine in a worker, so the page never waits for it and nothing leaves the device.
import { prepareForOffline } from './install.js';

/**
 * @typedef {{message: object, signal?: AbortSignal, resolve: (answer: any) => void,
 *            reject: (error: unknown) => void}} Job
 */

export const MAX_PLIES = 4;

const GRACE = 300; // milliseconds, for an aborted job to end by itself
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

  /** @type {(message: object, signal?: AbortSignal) => Promise<any>} */
  run(message, signal) {
    const id = ++this.#count;
    return new Promise((resolve, reject) => {
      const job = { message, signal, resolve, reject };
      this.#jobs.set(id, job);
      this.#post(job, id);
      signal?.addEventListener('abort', () => {
        reject(signal.reason);
        setTimeout(() => this.#jobs.has(id) && this.#restart(), GRACE);
      });
    });
  }
}

// Matches are analysed in a worker of their own, so that a game goes on meanwhile.
const foreground = new Lane(), background = new Lane();
let hasLargeNet = Boolean(navigator.serviceWorker?.controller);
/** @type {Promise<void> | undefined} */
let preparing;

/** @type {(route: string, request: object, signal?: AbortSignal, file?: Blob) => Promise<any>} */
export async function send(route, request, signal, file) {
  const weights = hasLargeNet || !URGENT.includes(route) ? 'default' : 'fast';
  const lane = route === 'analyze' ? background : foreground;
  signal?.throwIfAborted();
  const answer = await lane.run({ weights, route, request, file }, signal).finally(() => {
    preparing ??= prepareForOffline(() => send('eval', { position: 'start', plies: 0 }));
  });
  hasLargeNet ||= weights === 'default';
  return answer;
}
