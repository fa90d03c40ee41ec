// KEmulator keeps a store as a folder with an index, `idx`, and a file `ID.rms` for each record. The folder has
// the store's name in base64. Older releases write `.STORE/STORE.idx` and `.STORE/STORE_ID.rms`.
import { asUtf8 } from '#suite/text';
import { type ForeignStore, type SaveFolder, pageOf, readFields, recordFiles } from './store-files';

const AUTHMODE_ANY = 1;

/** The text that a folder's name stands for, or null if it is not base64. A `/` is written as `-`. */
export function decodeFolderName(name: string): string | null {
  return /^([\w+-]{4})*([\w+-]{2}==|[\w+-]{3}=)?$/.test(name) && !name.includes('_')
    ? asUtf8(atob(name.replaceAll('-', '/')))
    : null;
}

function readStore(
  folder: SaveFolder,
  file: string,
  name: string,
  fileOf: (id: number) => string,
): ForeignStore {
  return readFields(folder, file, (fields) => {
    // It takes an empty index for an empty store.
    const [nextId, count] = fields.left === 0 ? [1, 0] : [fields.int(), fields.int()];
    const ids: number[] = [];
    while (ids.length < count) ids.push(fields.int());
    const facts = fields.left > 0 && {
      modified: fields.long(),
      version: fields.int(),
      shared: fields.int() === AUTHMODE_ANY,
      writable: fields.bytes(1)[0] !== 0,
    };
    const page = pageOf(recordFiles(folder, file, ids, fileOf), { nextId, ...facts });
    return { emulator: 'KEmulator', name, file, page };
  });
}

export function kemulatorStores(folder: SaveFolder): ForeignStore[] {
  return folder.files.flatMap((file) => {
    const [, inner = '', index] = /^([^/]+)\/([^/]+)$/.exec(file) ?? [];
    const name = index === 'idx' ? decodeFolderName(inner) : null;
    if (name !== null) return readStore(folder, file, name, (id) => `${inner}/${id}.rms`);
    const old = inner.slice(1);
    const isOld = inner.startsWith('.') && index === `${old}.idx`;
    return isOld ? readStore(folder, file, old, (id) => `${inner}/${old}_${id}.rms`) : [];
  });
}
