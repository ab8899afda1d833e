// Fetches the rest of the site for use offline, until that succeeds, and shows how it stands.

const SETTLING = 4000; // milliseconds: the first move's download goes first
const FIRST_RETRY = 2000, LONGEST_RETRY = 300000;

/** @param {'loading' | 'failed' | 'ready'} state */
function showState(state) {
  const line = /** @type {HTMLElement} */ (document.getElementById('offline'));
  line.hidden = false;
  for (const phrase of line.querySelectorAll('span')) phrase.hidden = phrase.dataset.state !== state;
}

/** @type {(milliseconds: number) => Promise<unknown>} ends early if the connection comes back */
const pause = (milliseconds) => new Promise((resolve) => {
  setTimeout(resolve, milliseconds);
  window.addEventListener('online', resolve, { once: true });
});

async function install() {
  const registration = await navigator.serviceWorker.register('offline.js');
  if (!registration.active && !registration.installing && !registration.waiting) await registration.update();
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker?.state !== 'activated') {
    if (!worker || worker.state === 'redundant') throw new Error('a file could not be downloaded');
    await new Promise((resolve) => worker.addEventListener('statechange', resolve, { once: true }));
  }
}

/** @param {() => Promise<unknown>} loadLargeNet */
export async function prepareForOffline(loadLargeNet) {
  const canInstall = 'serviceWorker' in navigator; // not over plain HTTP
  const show = canInstall ? showState : () => {};
  // The worker in control may be another site's, from a folder above.
  if (navigator.serviceWorker?.controller?.scriptURL === new URL('offline.js', import.meta.url).href) return show('ready');
  show('loading');
  await pause(SETTLING);
  for (let delay = FIRST_RETRY; ; delay = Math.min(2 * delay, LONGEST_RETRY)) {
    try {
      await loadLargeNet();
      if (canInstall) await install();
      return show('ready');
    } catch {
      show('failed');
      await pause(delay);
    }
  }
}
