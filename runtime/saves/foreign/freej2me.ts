// FreeJ2ME keeps a store as one file with the store's name. FreeJ2ME-Plus began by adding fields to its end, and
// now writes an index in JSON, `BASE.rms`, and a file `BASE.ID` for each record.
import { asUtf8, latin1 } from '#suite/text';
import { Fields, type ForeignStore, type SaveFolder, damaged, pageOf, recordFiles } from './store-files';

const AUTHMODE_ANY = 1;
const TIME_BYTES = 8;

/** Null unless the file's length is just what its counts say, since the format has no other mark. */
function singleFileStore(folder: SaveFolder, file: string): ForeignStore | null {
  const fields = new Fields(folder.read(file));
  if (fields.left < 6) return null;
  const [version, nextId, count] = [fields.short(), fields.short(), fields.short()];
  const data: Uint8Array[] = [];
  while (data.length < count) {
    const length = fields.left >= 2 ? fields.short() : Infinity;
    if (length > fields.left) return null;
    data.push(fields.bytes(length));
  }
  if (![0, TIME_BYTES, TIME_BYTES + 4 * count].includes(fields.left)) return null;
  const isPlus = fields.left > 0;
  const modified = isPlus ? fields.long() : 0;
  const listsIds = fields.left > 0;
  const numbered = data.map((bytes, at) => [listsIds ? fields.int() : at + 1, bytes] as const);
  // FreeJ2ME deletes a record by emptying it, and then neither counts nor enumerates it.
  const records = new Map(numbered.filter(([, bytes]) => isPlus || bytes.length > 0));
  const page = pageOf(records, {
    nextId: listsIds ? nextId : Math.max(nextId, count + 1),
    version,
    modified,
  });
  return { emulator: isPlus ? 'FreeJ2ME-Plus' : 'FreeJ2ME', name: file.normalize(), file, page };
}

/** The index is read by lines, because some releases do not escape the texts in it. */
function indexedStore(folder: SaveFolder, file: string): ForeignStore | null {
  const text = asUtf8(latin1(folder.read(file)));
  if (!/^\{\s*"rmsVersion"/.test(text)) return null;
  const field = (key: string): string => {
    const value = new RegExp(`^\\s*"${key}": (.*?),?\\s*$`, 'm').exec(text)?.[1];
    if (value === undefined) throw damaged(folder, file, `it has no "${key}"`);
    return value.startsWith('"') ? value.slice(1, -1).replace(/\\(["\\])/g, '$1') : value;
  };
  const number = (key: string): number => Number(field(key)) || 0;
  const ids = field('ids').match(/\d+/g)?.map(Number) ?? [];
  const records = recordFiles(folder, file, ids, (id) => file.replace(/rms$/, `${id}`));
  const page = pageOf(records, {
    nextId: number('compatibleLastId'),
    version: number('modificationCount'),
    modified: number('lastModified'),
    shared: number('authentication') === AUTHMODE_ANY,
    writable: number('otherWrite') === 1,
  });
  return { emulator: 'FreeJ2ME-Plus', name: field('recordName'), file, suiteName: field('ownerName'), page };
}

export function freej2meStores(folder: SaveFolder): ForeignStore[] {
  const files = folder.files.filter((file) => !file.includes('/'));
  const indexed = files.flatMap((file) => (file.endsWith('.rms') ? (indexedStore(folder, file) ?? []) : []));
  const bases = new Set(indexed.map(({ file }) => file.slice(0, -'.rms'.length)));
  const others = files.filter(
    (file) => !bases.has(file.replace(/\.(\d+|rms)$/, '')) && folder.read(file).length > 0,
  );
  const single = others.map((file) => singleFileStore(folder, file));
  const stores = [...indexed, ...single.filter((store) => store !== null)];
  const unread = others.find((_, at) => single[at] === null);
  if (stores.length > 0 && unread !== undefined)
    throw damaged(folder, unread, `it lies among stores of ${stores[0].emulator}, but is not a whole one`);
  // A store that has been converted is read from its index.
  return stores.filter((store) => stores.find(({ name }) => name === store.name) === store);
}
