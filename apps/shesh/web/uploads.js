// Match files, chosen or dropped: one opens as a review, and several as a profile.
import { isShowing, visit } from './address.js';
import { t } from './language.js';
import { keepFile, keptMatches } from './library.js';
import { Slot, isRefusal, messageOf, showProblem } from './tasks.js';

const analysing = new Slot({ outlastsView: true });

/** @type {(files: File[], signal: AbortSignal) => Promise<void>} */
async function analyse(files, signal) {
  const from = document.body.dataset.view ?? '';
  const kept = await keptMatches();
  const ids = [], refusals = [];
  for (const [i, file] of files.entries()) {
    if (files.length > 1) analysing.showProgress(t('Match {number} of {count}', { number: i + 1, count: files.length }), i / files.length);
    try {
      ids.push(await keepFile(file, kept, signal));
    } catch (error) {
      if (!isRefusal(error)) throw error;
      refusals.push(t('{name}: {what}', { name: file.name, what: messageOf(error) }));
    }
  }
  if (ids.length > 0 && isShowing(from)) {
    const isSingle = files.length === 1 && from !== 'profile' && from !== 'practice';
    visit(isSingle ? { view: 'review', options: { match: ids[0] } } : { view: from === 'practice' ? from : 'profile' });
  }
  showProblem(refusals.join('\n'));
}

/** @param {FileList | null | undefined} list */
function take(list) {
  const files = [...list ?? []];
  if (files.length > 0) analysing.run((signal) => analyse(files, signal));
}

export function listenForFiles() {
  document.addEventListener('change', ({ target }) => {
    if (!(target instanceof HTMLInputElement) || target.type !== 'file') return;
    take(target.files);
    target.value = '';
  });
  document.addEventListener('dragover', (event) => event.preventDefault());
  document.addEventListener('drop', (event) => {
    if (event.dataTransfer?.files.length) event.preventDefault();
    take(event.dataTransfer?.files);
  });
}
