// The list of the player's matches, to open, download or remove.
import { isShowing, linkTo, readAddress, visit } from '../address.js';
import { ask } from '../api.js';
import { shownName } from '../diagram.js';
import { button, download, html, on, part } from '../dom.js';
import { t } from '../language.js';
import { noteFiled } from '../match.js';
import { Slot, inTurn, showProblem } from '../tasks.js';
import { dequeue, forgetMatch, keptFile, keptMatches, keptReview, onLibraryChange, waitingMatches } from './library.js';
import { analyseWaiting } from './queue.js';

/** @import { Entry, Waiting } from './library.js' */

const listing = new Slot({ canStop: false }), saving = new Slot({ outlastsView: true });

/** @param {string} id */
const entryOf = async (id) => (await keptMatches()).find(({ summary }) => summary.id === id);

/**
 * The first release kept the record of a match played here, but of a file only its analysis.
 * @param {Entry} entry
 */
const contentOf = async ({ summary, source, series }) => (series ? source : keptFile(summary.id));

/** @param {Entry} entry */
async function downloadMatch(entry) {
  const { id, file } = entry.summary, content = await contentOf(entry);
  if (content) download(file, content);
  else download(`${file}.analysis.json`, JSON.stringify(await keptReview(id)));
}

/**
 * A stored review does not have all that the file needs, so the match is analysed again.
 * @param {string} id
 */
export const saveAnalysedSgf = (id) => saving.run(async (signal) => {
  const entry = await entryOf(id), content = entry && await contentOf(entry);
  if (!entry || !content) return showProblem(t('Only the analysis of this match was kept. Drop its file here again first.'));
  const { file } = entry.summary;
  const { sgf = '' } = await ask('analyze', { file, sgf: true }, signal, new Blob([content]));
  return download(`${file.replace(/\.\w+(\.gz)?$/i, '')}-analysed.sgf`, sgf);
});

const agreesToRemove = () => confirm(t('Remove this match from your reviews and profile?'));

/** @param {string} id */
export async function removeMatch(id) {
  const entry = await entryOf(id);
  if (!entry || !agreesToRemove()) return;
  noteFiled(entry.source);
  await forgetMatch(entry);
  if (readAddress().options.match === id) visit({ view: 'review' });
}

/** @type {(title: HTMLElement, details: string, onDownload: () => unknown, onRemove: () => unknown) => HTMLElement} */
const item = (title, details, onDownload, onRemove) => html('li', { class: 'row' },
  html('div', {}, title, html('p', { class: 'quiet' }, details)),
  button(t('Download'), () => inTurn(onDownload)), button(t('Remove'), () => inTurn(onRemove)));

/** @param {Entry} entry */
function keptItem(entry) {
  const { id, file, date, players: [first, second] } = entry.summary;
  const names = t('{first} – {second}', { first: shownName(first.name), second: shownName(second.name) });
  const day = date ?? new Date(entry.added).toLocaleDateString('sv'); // Swedish dates are written 2024-12-31
  return item(html('a', { href: linkTo({ view: 'review', options: { match: id } }) }, names), t('{day} · {file}', { day, file }),
    () => downloadMatch(entry), () => removeMatch(id));
}

/** @param {Waiting} match */
const waitingItem = (match) => item(html('bdi', {}, match.name), t('Waiting to be analysed'),
  () => download(match.name, match.bytes), () => agreesToRemove() && dequeue([match]));

export function showMatchList() {
  listing.run(async (signal) => {
    const [waiting, kept] = await Promise.all([waitingMatches(), keptMatches()]);
    signal.throwIfAborted();
    part('waiting').hidden = waiting.length === 0;
    part('matches').replaceChildren(...waiting.map(waitingItem), ...kept.map(keptItem));
  });
}

onLibraryChange(() => isShowing('review') && showMatchList());
on('matches', 'click', ({ target }) => target instanceof HTMLAnchorElement && part('panel').scrollTo(0, 0));
on('analyse-waiting', 'click', analyseWaiting);
on('remove-waiting', 'click', () => inTurn(async () => confirm(t('Remove the files that are waiting?'))
  && dequeue((await waitingMatches()).filter(({ series }) => !series))));
