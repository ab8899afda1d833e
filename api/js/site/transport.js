// Reaches the engine in a worker, so the page never waits for it and nothing leaves the device.

/**
 * @typedef {{message: object, signal?: AbortSignal, resolve: (answer: any) => void,
 *            reject: (error: unknown) => void}} Job
 */

const SETTLING = 4000; // milliseconds: the first move's download goes first
const GRACE = 300; // for an aborted job to end by itself
const URGENT = ['game', 'steps', 'show']; // the small net answers these until the large one is here

/** @type {Map<number, Job>} */
const jobs = new Map();
let count = 0;
/** @type {Worker | null} */
let worker = null;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let installing;
let hasLargeNet = Boolean(navigator.serviceWorker?.controller);

async function fetchTheRest() {
  await send('eval', { position: 'start', plies: 0 }).catch(() => {});
  await navigator.serviceWorker?.register('offline.js').catch(() => {});
}

function startWorker() {
  const started = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  started.onmessage = ({ data: { id, answer, error, kind } }) => {
    if (error) jobs.get(id)?.reject(Object.assign(new Error(error), { kind }));
    else jobs.get(id)?.resolve(answer);
    jobs.delete(id);
    installing ??= setTimeout(fetchTheRest, SETTLING);
  };
  started.onerror = () => {
    jobs.forEach(({ reject }) => reject(new Error('The engine could not be loaded. Check the connection, and try again.')));
    jobs.clear();
    restart();
  };
  return started;
}

/** @type {(job: Job, id: number) => void} */
function post({ message, signal }, id) {
  if (signal?.aborted) jobs.delete(id);
  else (worker ??= startWorker()).postMessage({ id, ...message });
}

// A busy worker hears nothing, so the only way to stop a search is to replace it.
function restart() {
  worker?.terminate();
  worker = null;
  jobs.forEach(post);
}

/** @type {(route: string, request: object, signal?: AbortSignal, file?: Blob) => Promise<any>} */
export async function send(route, request, signal, file) {
  const id = ++count;
  const weights = hasLargeNet || !URGENT.includes(route) ? 'default' : 'fast';
  signal?.throwIfAborted();
  const answer = await new Promise((resolve, reject) => {
    const job = { message: { weights, route, request, file }, signal, resolve, reject };
    jobs.set(id, job);
    post(job, id);
    signal?.addEventListener('abort', () => {
      reject(signal.reason);
      setTimeout(() => jobs.has(id) && restart(), GRACE);
    });
  });
  hasLargeNet ||= weights === 'default';
  return answer;
}
