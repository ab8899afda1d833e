// Reaches the engine in a worker, so the page never waits for it and nothing leaves the device.

/** @typedef {{route: string, request: object | Blob, resolve: (answer: any) => void, reject: (error: unknown) => void}} Job */

const SETTLING = 4000; // milliseconds: the first move's download goes first

/** @type {Map<number, Job>} */
const jobs = new Map();
let count = 0;
/** @type {Worker | null} */
let worker = null;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let installing;

function startWorker() {
  const started = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  started.onmessage = ({ data: { id, answer, error } }) => {
    if (error) jobs.get(id)?.reject(new Error(error));
    else jobs.get(id)?.resolve(answer);
    jobs.delete(id);
    installing ??= setTimeout(() => navigator.serviceWorker?.register('offline.js').catch(() => {}), SETTLING);
  };
  started.onerror = () => {
    jobs.forEach(({ reject }) => reject(new Error('The engine could not be loaded. Check the connection, and try again.')));
    jobs.clear();
    restart();
  };
  return started;
}

/** @type {(job: Job, id: number) => void} */
function post({ route, request }, id) {
  worker ??= startWorker();
  worker.postMessage({ id, route, request });
}

// A busy worker hears nothing, so the only way to stop a search is to replace it.
function restart() {
  worker?.terminate();
  worker = null;
  jobs.forEach(post);
}

/** @type {(route: string, request: object | Blob, signal: AbortSignal) => Promise<any>} */
export const send = (route, request, signal) => new Promise((resolve, reject) => {
  const id = ++count;
  const job = { route, request, resolve, reject };
  jobs.set(id, job);
  post(job, id);
  signal.onabort = () => {
    reject(signal.reason);
    if (jobs.delete(id)) restart();
  };
});
