// Files, chosen or dropped. One match opens as a review, several as a profile, and one position as
// itself. A backup is imported.
import { isShowing, redraw, visit } from '../address.js';
import { reworded, t } from '../language.js';
import { showNotices } from '../notices.js';
import { inTurn, messageOf, showProblem } from '../tasks.js';
import { importBackup } from './backup.js';
import { filesDropped, offered } from './dropped.js';
import { enqueue } from './library.js';
import { analyseWaiting, onQueueDone, refusalsIn } from './queue.js';

/** @import { Offered } from './dropped.js' */
/** @import { Arrival } from './library.js' */
/** @import { Outcome } from './queue.js' */

const LARGEST_MATCH = 32e6; // bytes

/** @type {{from: string, count: number, problems: string[]} | null} what was given since the queue was last empty */
let batch = null;

/** @type {(file: File) => Promise<Arrival>} */
async function arrivalOf(file) {
  if (file.size > LARGEST_MATCH) throw new Error(t('This is too large to be a match.'));
  return { name: file.name, source: `${file.name} ${file.size}`, bytes: await file.arrayBuffer() };
}

/** @type {(files: Offered[], areBackups: boolean) => Promise<void>} */
async function save(files, areBackups) {
  const arrivals = [], notices = [], problems = files.length > 0 ? [] : [t('There are no match files in that folder.')];
  for (const { name, read } of files) {
    try {
      if (areBackups || /\.json$/i.test(name)) notices.push(await importBackup(await read()));
      else arrivals.push(await arrivalOf(await read()));
    } catch (error) {
      const isUnreadable = error instanceof DOMException && /^Not(Found|Readable)|^Security/.test(error.name);
      problems.push(t('{name}: {what}', { name, what: isUnreadable ? t('This cannot be read.') : t(messageOf(error)) }));
    }
  }
  if (arrivals.length > 0) {
    await enqueue(arrivals);
    batch = {
      from: document.body.dataset.view ?? '',
      count: (batch?.count ?? 0) + files.length,
      problems: [...batch?.problems ?? [], ...problems],
    };
  }
  if (notices.length > 0) redraw();
  showNotices(notices);
  showProblem(problems.join('\n'));
  analyseWaiting();
}

/** @param {Event} event */
const askToStay = (event) => event.preventDefault();

/** @type {(files: Offered[] | Promise<Offered[]>, areBackups?: boolean) => void} */
function take(files, areBackups = false) {
  inTurn(async () => {
    window.addEventListener('beforeunload', askToStay); // for the moment until they are saved
    await save(await files, areBackups).finally(() => window.removeEventListener('beforeunload', askToStay));
  });
}

/** @param {Outcome[]} outcomes */
function present(outcomes) {
  const files = outcomes.filter(({ match }) => !match.series);
  const kept = files.find(({ id }) => id);
  const { from = '', count = 0, problems = [] } = batch ?? {};
  const position = count === 1 ? files[0]?.position : undefined, decision = position?.games[0]?.decisions[0];
  batch = null;
  if (decision) return visit({ view: 'position', position: decision.xgid, options: { made: decision.made, triple: position?.rules.triple } });
  if (kept && isShowing(from)) {
    const isSingle = count === 1 && from !== 'profile' && from !== 'practice';
    visit(isSingle ? { view: 'review', options: { match: kept.id } } : { view: from === 'practice' ? from : 'profile' });
  } else if (isShowing('profile')) {
    redraw();
  }
  if (count !== 1 || !isShowing('review')) {
    showNotices(files.flatMap(({ match: { name }, warnings = [] }) => warnings.map((what) => t('{name}: {what}', { name, what: reworded(what) }))));
  }
  const all = [...problems, ...refusalsIn(files)];
  if (all.length > 0) showProblem(all.join('\n'));
}

export function listenForFiles() {
  onQueueDone(present);
  document.addEventListener('change', ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.files?.length) return;
    take([...target.files].map(offered), target.id === 'import');
    target.value = '';
  });
  document.addEventListener('dragover', (event) => event.preventDefault());
  document.addEventListener('drop', (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take(filesDropped(event.dataTransfer));
  });
}
