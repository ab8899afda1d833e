// The browser's database: its stores, their upgrades, and transactions as promises.
import { t } from '../language.js';
import { showProblem } from '../tasks.js';

// Version 1 had only entries and reviews.
const VERSION = 2;
const STORES = /** @type {const} */ (['entries', 'reviews', 'files', 'waiting']);

/** @typedef {Record<typeof STORES[number], IDBObjectStore>} Stores */

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
export const resultOf = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

async function open() {
  const opening = indexedDB.open('shesh', VERSION);
  opening.onblocked = () => showProblem(t('Close or reload the other tabs of shesh: they are of an older release.'));
  opening.onupgradeneeded = () => {
    const missing = STORES.filter((name) => !opening.result.objectStoreNames.contains(name));
    for (const name of missing) opening.result.createObjectStore(name, name === 'waiting' ? { keyPath: 'turn', autoIncrement: true } : {});
  };
  const opened = await resultOf(opening);
  opened.onversionchange = () => opened.close(); // for a later release in another tab
  return opened;
}

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * All of `work` is done, or none of it. It may await the database, and nothing else.
 * @type {<T>(mode: IDBTransactionMode, work: (stores: Stores) => T | Promise<T>) => Promise<T>}
 */
export async function transact(mode, work) {
  const transaction = (await (database ??= open())).transaction([...STORES], mode);
  const stores = /** @type {Stores} */ (Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)])));
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return (await Promise.all([work(stores), ended]))[0];
}
