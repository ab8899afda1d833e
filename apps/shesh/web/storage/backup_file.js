// The format of a backup: one JSON file, with bytes in Base64. docs/http.md lists its keys.
import { unpackReview } from './packing.js';

/** @import { Arrival, Origin, Whole } from './library.js' */
/** @import { Saved } from '../match.js' */
/** @import { Names } from './names.js' */
/** @import { Progress } from './progress.js' */
/** @typedef {{matches: Whole[], waiting: Arrival[], progress: Progress, game: Saved | null, names: Names}} Backup */

const FORMAT = 'shesh backup', VERSION = 1;

/** @param {ArrayBuffer} bytes */
const toBase64 = (bytes) => btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(''));

/** @param {string} text */
const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer;

/** @param {Backup} backup */
export const writeBackup = ({ matches, waiting, progress, game, names }) => JSON.stringify({
  format: FORMAT,
  version: VERSION,
  matches: matches.map(({ entry: { source, series, added }, review, bytes }) =>
    ({ source, series, added, review: toBase64(review), bytes: bytes && toBase64(bytes) })),
  waiting: waiting.map(({ source, series, name, bytes }) => ({ source, series, name, bytes: toBase64(bytes) })),
  progress,
  game,
  names,
});

/** @type {(value: any, type: string) => any} */
function typed(value, type) {
  if (typeof value !== type || value === null) throw new TypeError(`a ${type} is missing`);
  return value;
}

/** @type {(json: any) => Origin} */
const readOrigin = ({ source, series }) => ({ source: typed(source, 'string'), series: series && typed(series, 'string') });

/** @type {(json: any) => Names} */
const readNames = ({ joined = [], player = '' } = {}) =>
  ({ joined: joined.map((/** @type {any[]} */ names) => names.map((name) => typed(name, 'string'))), player: typed(player, 'string') });

/** @type {(json: any) => Promise<Whole>} */
async function readMatch(json) {
  const review = fromBase64(json.review);
  const { summary } = await unpackReview(review); // which checks it against its checksum
  typed(summary.id, 'string');
  return { entry: { ...readOrigin(json), summary, added: typed(json.added, 'number') }, review, bytes: json.bytes && fromBase64(json.bytes) };
}

/** @type {(json: any) => Promise<Backup>} */
async function readParts({ matches, waiting, progress, game, names }) {
  for (const { streak, due, answered = 0 } of Object.values(typed(progress, 'object'))) {
    for (const figure of [streak, due, answered]) typed(figure, 'number');
  }
  if (game) typed(game.record, 'string');
  return {
    waiting: waiting.map((/** @type {any} */ each) => ({ ...readOrigin(each), name: typed(each.name, 'string'), bytes: fromBase64(each.bytes) })),
    matches: await Promise.all(matches.map(readMatch)),
    progress,
    game,
    names: readNames(names),
  };
}

/**
 * Reads and checks the whole file, so that a damaged one changes nothing.
 * @type {(file: Blob) => Promise<Backup>}
 */
export async function readBackup(file) {
  const json = await new Response(file).json().catch(() => null);
  if (json?.format !== FORMAT) throw new Error('This is not a backup from shesh, or it is cut short.');
  if (json.version > VERSION) throw new Error('This backup is from a later release of shesh.');
  return readParts(json).catch(() => Promise.reject(new Error('This backup is damaged.')));
}
