// The files in a drop, with those in its folders.

/** @typedef {{name: string, read: () => Promise<File>}} Offered */

const MATCH_NAME = /^[^.].*\.(mat|txt|sgf|xg|gam)(\.gz)?$/i;

/** @type {(file: File) => Offered} */
export const offered = (file) => ({ name: file.name, read: async () => file });

/** @type {(folder: FileSystemDirectoryEntry) => Promise<FileSystemEntry[]>} */
async function entriesOf(folder) {
  const reader = folder.createReader();
  const entries = [];
  for (let some; (some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length > 0;) entries.push(...some);
  return entries.sort((a, b) => a.name.localeCompare(b.name));
}

/**
 * Only files that are named like matches. A folder that cannot be listed is offered as a file that
 * cannot be read.
 * @type {(entry: FileSystemEntry) => Promise<Offered[]>}
 */
async function matchesIn(entry) {
  const { name } = entry;
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return MATCH_NAME.test(name) ? [{ name, read: () => new Promise((resolve, reject) => file.file(resolve, reject)) }] : [];
  }
  return entriesOf(/** @type {FileSystemDirectoryEntry} */ (entry)).then(
    async (entries) => (await Promise.all(entries.map(matchesIn))).flat(),
    (error) => [{ name, read: () => Promise.reject(error) }]);
}

/**
 * To be called during the event, after which the browser empties the transfer.
 * @type {(transfer: DataTransfer) => Promise<Offered[]>}
 */
export async function filesDropped(transfer) {
  const found = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry(), file = item.getAsFile();
    return entry?.isDirectory ? matchesIn(entry) : file ? [offered(file)] : [];
  });
  return (await Promise.all(found)).flat();
}
