// Whatever waits for the engine runs here, so that it can be stopped, replaced or tried again.
import { byId, on, part } from './dom.js';
import { t } from './language.js';

/** @typedef {(signal: AbortSignal) => Promise<unknown>} Task */

const PATIENCE = 600; // milliseconds, before a search offers to stop
const STOPPED = new Error('Stopped.');

/** @type {Set<Slot>} */
const running = new Set();
let queue = Promise.resolve();
let queued = 0;
/** @type {{source: object, again: () => unknown} | undefined} what the problem on show is about */
let failure;

/** @type {(message: string, cause?: typeof failure, canRetry?: boolean) => void} */
export function showProblem(message, cause, canRetry = false) {
  part('problem-text').textContent = t(message);
  part('problem').hidden = !message;
  part('retry').hidden = !canRetry;
  failure = cause;
}

/**
 * Once its source has moved on, a task must not be tried again.
 * @param {object} source
 */
const withdrawProblemOf = (source) => failure?.source === source && showProblem('');

/** @param {unknown} error */
export const isRefusal = (error) => error instanceof Error && 'kind' in error && error.kind === 'bad input';

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @type {(error: unknown, source: object, again: () => unknown) => void} */
const report = (error, source, again) => showProblem(messageOf(error), { source, again }, !isRefusal(error));

function showWork() {
  const slow = [...running].findLast((slot) => slot.isSlow);
  const bar = byId('progress', HTMLProgressElement);
  document.body.ariaBusy = String(running.size + queued > 0);
  part('thinking').hidden = !slow;
  part('thinking-text').textContent = slow?.progress?.text ?? t('Thinking…');
  if (slow?.progress) bar.value = slow.progress.share;
  else bar.removeAttribute('value');
}

/** Holds one task at a time: a new one aborts the last. */
export class Slot {
  /** @type {AbortController | null} */
  #control = null;
  /** @type {{text: string, share: number} | null} */
  progress = null;
  isSlow = false;

  /** @param {{canStop?: boolean, outlastsView?: boolean}} [traits] */
  constructor({ canStop = true, outlastsView = false } = {}) {
    this.canStop = canStop;
    this.outlastsView = outlastsView;
  }

  get isRunning() {
    return running.has(this);
  }

  /** @param {Task} task */
  async run(task) {
    this.cancel();
    const { signal } = (this.#control = new AbortController());
    const timer = setTimeout(() => {
      if (!signal.aborted) this.isSlow = this.canStop;
      showWork();
    }, PATIENCE);
    running.add(this);
    showWork();
    try {
      await task(signal);
    } catch (error) {
      if (!signal.aborted || signal.reason === STOPPED) report(signal.reason ?? error, this, () => this.run(task));
    }
    clearTimeout(timer);
    if (!signal.aborted) this.#end();
  }

  /** @type {(text: string, share: number) => void} */
  showProgress(text, share) {
    this.progress = { text, share };
    showWork();
  }

  /** @param {Error} [reason] */
  cancel(reason) {
    withdrawProblemOf(this);
    this.#end(reason);
  }

  /** @param {Error} [reason] */
  #end(reason) {
    this.#control?.abort(reason);
    Object.assign(this, { isSlow: false, progress: null });
    running.delete(this);
    showWork();
  }
}

/**
 * For small edits, where each builds on the one before and none may be dropped.
 * @param {() => unknown} edit
 */
export function inTurn(edit) {
  withdrawProblemOf(inTurn);
  queued++;
  showWork();
  queue = queue.then(async () => void await edit()).catch((error) => report(error, inTurn, () => inTurn(edit))).finally(() => {
    queued--;
    showWork();
  });
}

export function cancelTasksOfView() {
  showProblem('');
  for (const slot of running) if (!slot.outlastsView) slot.cancel();
}

/** @type {(milliseconds: number, signal: AbortSignal) => Promise<void>} */
export const pause = (milliseconds, signal) =>
  new Promise((resolve) => setTimeout(resolve, milliseconds)).then(() => signal.throwIfAborted());

on('stop', 'click', () => running.forEach((slot) => slot.isSlow && slot.cancel(STOPPED)));
on('dismiss', 'click', () => showProblem(''));
on('retry', 'click', () => {
  const again = failure?.again;
  showProblem('');
  again?.();
});
