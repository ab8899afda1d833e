// The list of the player's matches, to open, download or remove.
import { isShowing, linkTo, readAddress, visit } from '../address.js';
import { shownName } from '../diagram.js';
import { button, download, html, on, part } from '../dom.js';
import { t } from '../language.js';
import { noteFiled } from '../match.js';
import { Slot, inTurn } from '../tasks.js';
import { dequeue, forgetMatch, keptFile, keptMatches, keptReview, onLibraryChange, waitingMatches } from './library.js';
import { analyseWaiting } from './queue.js';

/** @import { Entry, Waiting } from './library.js' */

const listing = new Slot({ canStop: false });

/**
 * The first release kept the record of a match played here, but of a file only its analysis.
 * @param {Entry} entry
 */
async function downloadMatch({ summary: { id, file }, source, series }) {
  const content = series ? source : await keptFile(id);
  if (content) download(file, content);
  else download(`${file}.analysis.json`, JSON.stringify(await keptReview(id)));
}

const agreesToRemove = () => confirm(t('Remove this match from your reviews and profile?'));

/** @param {string} id */
export async function removeMatch(id) {
  const entry = (await keptMatches()).find(({ summary }) => summary.id === id);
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
