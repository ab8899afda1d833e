// The player's matches. Each is saved as it arrives, and waits its turn to be analysed.
import { resultOf, transact } from './database.js';
import { packReview, unpackReview } from './packing.js';

/** @import { Review, Summary } from '../api.js' */
/** @import { Stores } from './database.js' */
/**
 * @typedef {object} Origin
 * @property {string} source the record of a match played here, or a file's name and size
 * @property {string} [series] for a match played here, which replaces its own earlier states
 */
/** @typedef {Origin & {summary: Summary, added: number}} Entry a match that has been analysed */
/** @typedef {Origin & {name: string, bytes: ArrayBuffer}} Arrival */
/** @typedef {Arrival & {turn: number}} Waiting */
/** @typedef {{entry: Entry, review: ArrayBuffer, bytes?: ArrayBuffer}} Whole the first release kept no bytes */

const changes = new EventTarget();
const otherTabs = new BroadcastChannel('shesh.library');
const announce = () => changes.dispatchEvent(new Event('change'));
otherTabs.onmessage = announce;

/** @param {() => unknown} listener */
export const onLibraryChange = (listener) => changes.addEventListener('change', listener);

/** @type {<T>(change: (stores: Stores) => T | Promise<T>) => Promise<T>} */
async function write(change) {
  const result = await transact('readwrite', change);
  announce();
  otherTabs.postMessage('change');
  return result;
}

/** @type {(store: keyof Stores, key: IDBValidKey | IDBKeyRange) => Promise<any>} */
const read = (store, key) => transact('readonly', (stores) => resultOf(stores[store].get(key)));

/** @type {(stores: Stores, whole: Whole) => void} */
function put({ entries, reviews, files }, { entry, review, bytes }) {
  entries.put(entry, entry.summary.id);
  reviews.put(review, entry.summary.id);
  if (bytes) files.put(bytes, entry.summary.id);
}

/** @type {(stores: Stores, entry: Entry) => void} */
const erase = ({ entries, reviews, files }, { summary }) => [entries, reviews, files].forEach((store) => store.delete(summary.id));

/** @type {(a: ArrayBuffer, b?: ArrayBuffer) => boolean} */
const isSame = (a, b) => a.byteLength === b?.byteLength && (a.byteLength === 0 || indexedDB.cmp(a, b) === 0);

/** @returns {Promise<Entry[]>} the latest first */
export async function keptMatches() {
  const all = await transact('readonly', ({ entries }) => resultOf(entries.getAll()));
  return all.sort((a, b) => b.added - a.added);
}

/** @type {(id: string) => Promise<Review | null>} */
export async function keptReview(id) {
  const packed = await read('reviews', id);
  return packed ? unpackReview(packed) : null;
}

/** @type {(id: string) => Promise<ArrayBuffer | undefined>} */
export const keptFile = (id) => read('files', id);

/** @param {Summary} summary to replace an older version of itself, unless the match has gone meanwhile */
export const keepSummary = (summary) => transact('readwrite', async ({ entries }) => {
  const entry = await resultOf(entries.get(summary.id));
  if (entry) entries.put({ ...entry, summary }, summary.id);
});

/** @param {Entry} entry */
export const forgetMatch = (entry) => write((stores) => erase(stores, entry));

/** @returns {Promise<Waiting[]>} in the order of their arrival */
export const waitingMatches = () => transact('readonly', ({ waiting }) => resultOf(waiting.getAll()));

/** @type {(turn: number) => Promise<Waiting | undefined>} the first that arrived after that turn */
export const waitingAfter = (turn) => read('waiting', IDBKeyRange.lowerBound(turn, true));

export const waitingCount = () => transact('readonly', ({ waiting }) => resultOf(waiting.count()));

/** @param {Arrival[]} arrivals */
export const enqueue = (arrivals) => write(async ({ waiting }) => {
  /** @type {Arrival[]} */
  const queue = await resultOf(waiting.getAll());
  for (const arrival of arrivals) {
    if (!queue.some(({ source, bytes }) => source === arrival.source && isSame(bytes, arrival.bytes))) waiting.add(arrival);
  }
});

/** @param {Waiting[]} matches */
export const dequeue = (matches) => write(({ waiting }) => matches.forEach(({ turn }) => waiting.delete(turn)));

/** @type {(arrival: Arrival) => Promise<string | undefined>} its ID, if this very file has been analysed */
export async function findAnalysed({ source, series, bytes }) {
  for (const { summary } of (await keptMatches()).filter((entry) => entry.source === source)) {
    if (series || isSame(bytes, await keptFile(summary.id))) return summary.id;
  }
  return undefined;
}

/** @type {(match: Waiting, review: Review) => Promise<void>} */
export async function keepAnalysed({ turn, source, series, bytes }, review) {
  const packed = await packReview(review);
  await write(async (stores) => {
    if (!await resultOf(stores.waiting.count(turn))) return; // it was removed meanwhile, or another tab was quicker
    stores.waiting.delete(turn);
    for (const older of series ? await resultOf(stores.entries.getAll()) : []) if (older.series === series) erase(stores, older);
    put(stores, { entry: { summary: review.summary, source, series, added: Date.now() }, review: packed, bytes });
  });
}

/** @returns {Promise<{matches: Whole[], waiting: Waiting[]}>} */
export const wholeLibrary = () => transact('readonly', async ({ entries, reviews, files, waiting }) => ({
  waiting: await resultOf(waiting.getAll()),
  matches: await Promise.all((await resultOf(entries.getAll())).map(async (entry) =>
    ({ entry, review: await resultOf(reviews.get(entry.summary.id)), bytes: await resultOf(files.get(entry.summary.id)) }))),
}));

/** @type {(later: Origin, earlier: Origin) => boolean} */
export function continues(later, earlier) {
  /** @param {Origin} origin */
  const moves = ({ source }) => source.replace(/^;.*/gm, '').trim();
  return Boolean(later.series) && later.series === earlier.series && moves(later).startsWith(moves(earlier));
}

/** @type {(matches: Whole[]) => Promise<number>} how many of them were new here */
export const mergeMatches = (matches) => write(async (stores) => {
  /** @type {Entry[]} */
  const here = await resultOf(stores.entries.getAll());
  let added = 0;
  for (const match of matches) {
    const { entry, bytes } = match;
    const twin = here.find(({ summary }) => summary.id === entry.summary.id);
    if (twin && bytes && !await resultOf(stores.files.count(entry.summary.id))) put(stores, match);
    if (here.some((other) => continues(other, entry) || (other === twin && !continues(entry, other)))) continue;
    for (const older of here) if (continues(entry, older)) erase(stores, older);
    put(stores, match);
    added++;
  }
  return added;
});
