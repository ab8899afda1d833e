// Keeping matches and quiz progress safe: persistent storage, export and import, and a reminder.
import { download, on, part } from '../dom.js';
import { t } from '../language.js';
import { mergeMatch, savedMatch } from '../match.js';
import { inTurn } from '../tasks.js';
import { readBackup, writeBackup } from './backup_file.js';
import { enqueue, keptMatches, mergeMatches, onLibraryChange, waitingMatches, wholeLibrary } from './library.js';
import { keptNames, mergeNames, onJoining } from './names.js';
import { mergeProgress, onProgress, quizProgress } from './progress.js';
import { recall, remember } from './stored.js';

const DAY = 24 * 60 * 60 * 1000;

/** @type {Promise<boolean> | undefined} asked for once there is something to lose, as Firefox asks the player */
let isPersistent;

/** @returns {{isCurrent?: boolean, quietUntil?: number}} of the last export, and of the reminder */
const backupState = () => recall('backup') ?? {};

const hasAnything = async () => Object.keys(quizProgress()).length > 0 || (await keptMatches()).length > 0 || (await waitingMatches()).length > 0;

async function remind() {
  const isAtRisk = await hasAnything() && !await (isPersistent ??= navigator.storage?.persist());
  const { isCurrent, quietUntil = 0 } = backupState();
  part('reminder').hidden = !isAtRisk || isCurrent || Date.now() < quietUntil;
}

/** @param {ReturnType<typeof backupState>} change */
function updateState(change) {
  remember('backup', { ...backupState(), ...change });
  return remind();
}

async function exportAll() {
  const backup = writeBackup({ ...await wholeLibrary(), progress: quizProgress(), game: savedMatch(), names: keptNames() });
  download(`shesh-backup-${new Date().toISOString().slice(0, 10)}.json`, backup);
  updateState({ isCurrent: true, quietUntil: Date.now() + DAY });
}

/** @type {(file: File) => Promise<string>} what it added, in words */
export async function importBackup(file) {
  const { matches, waiting, progress, game, names } = await readBackup(file);
  mergeNames(names);
  const added = await mergeMatches(matches);
  await enqueue(waiting);
  if (game) await mergeMatch(game);
  return t('Imported. New matches: {matches}. Cards brought up to date: {cards}.', { matches: added + waiting.length, cards: mergeProgress(progress) });
}

export function guardStorage() {
  for (const id of ['export', 'export-now']) on(id, 'click', () => inTurn(exportAll));
  on('remind-later', 'click', () => updateState({ quietUntil: Date.now() + DAY }));
  for (const listen of [onLibraryChange, onProgress, onJoining]) listen(() => updateState({ isCurrent: false }));
  remind();
}
