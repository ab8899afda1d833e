// The matches that have been analysed, kept in the browser's database.
import { ask } from './api.js';

/** @import { Review, Summary } from './api.js' */
/** @import { Saved } from './match.js' */
/**
 * @typedef {object} Entry
 * @property {Summary} summary
 * @property {string} source tells the same file again without analysing it
 * @property {string} [series] a match in progress replaces its own earlier states
 * @property {number} added
 */

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @param {IDBTransactionMode} mode */
async function begin(mode) {
  if (!database) {
    const opening = indexedDB.open('shesh', 1);
    opening.onupgradeneeded = () => ['entries', 'reviews'].forEach((name) => opening.result.createObjectStore(name));
    database = resultOf(opening);
  }
  const transaction = (await database).transaction(['entries', 'reviews'], mode);
  return { transaction, entries: transaction.objectStore('entries'), reviews: transaction.objectStore('reviews') };
}

/** @param {(entries: IDBObjectStore, reviews: IDBObjectStore) => void} change */
async function write(change) {
  const { transaction, entries, reviews } = await begin('readwrite');
  change(entries, reviews);
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @type {(blob: Blob, through: CompressionStream | DecompressionStream) => Response} */
const piped = (blob, through) => new Response(blob.stream().pipeThrough(through));

/** @returns {Promise<Entry[]>} the latest first */
export async function keptMatches() {
  const entries = await resultOf((await begin('readonly')).entries.getAll());
  return entries.sort((a, b) => b.added - a.added);
}

/** @type {(id: string) => Promise<Review | null>} */
export async function keptReview(id) {
  const packed = await resultOf((await begin('readonly')).reviews.get(id));
  return packed ? piped(new Blob([packed]), new DecompressionStream('gzip')).json() : null;
}

/** @param {string} id */
export const forgetMatch = (id) => write((...stores) => stores.forEach((store) => store.delete(id)));

/** @param {File} file */
async function unzipped(file) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  return first === 0x1f && second === 0x8b ? piped(file, new DecompressionStream('gzip')).blob() : file;
}

/** @type {(file: File, origin: {source: string, series?: string}, kept: Entry[], signal: AbortSignal) => Promise<string>} */
async function keep(file, { source, series }, kept, signal) {
  const known = kept.find((entry) => entry.source === source);
  if (known) return known.summary.id;
  const review = await ask('analyze', { file: file.name, summary: true }, signal, await unzipped(file));
  const packed = await piped(new Blob([JSON.stringify(review)]), new CompressionStream('gzip')).arrayBuffer();
  const { summary } = review;
  await write((entries, reviews) => {
    for (const older of kept.filter((entry) => series && entry.series === series)) {
      for (const store of [entries, reviews]) store.delete(older.summary.id);
    }
    entries.put({ summary, source, series, added: Date.now() }, summary.id);
    reviews.put(packed, summary.id);
  });
  return summary.id;
}

/** @type {(file: File, kept: Entry[], signal: AbortSignal) => Promise<string>} */
export const keepFile = (file, kept, signal) => keep(file, { source: `${file.name} ${file.size} ${file.lastModified}` }, kept, signal);

/** @type {(saved: Saved | null, signal: AbortSignal) => Promise<Review>} */
export async function keepOwnMatch(saved, signal) {
  const source = saved?.record ?? '';
  const id = await keep(new File([source], 'shesh.mat'), { source, series: `${saved?.began}` }, await keptMatches(), signal);
  const review = /** @type {Review} */ (await keptReview(id));
  signal.throwIfAborted();
  return review;
}
