// Finds one suite's record stores among the files of J2ME Loader, FreeJ2ME, FreeJ2ME-Plus or KEmulator.
import { InputError, type Storage } from '#kernel';
import type { Suite } from '#suite/suite';
import { asUtf8, latin1 } from '#suite/text';
import { ownerOf, storeKey } from '../owner';
import { SavedStore } from '../saved-store';
import { freej2meStores } from './freej2me';
import { j2meLoaderStores } from './j2me-loader';
import { decodeFolderName, kemulatorStores } from './kemulator';
import { type ForeignStore, type SaveFolder, damaged } from './store-files';

const MAX_RECORD_ID = 2 ** 31 - 2;
/** What file managers leave in folders. */
const STRAY = /(^|\/)(\.DS_Store|\.nomedia|\._[^/]*|Thumbs\.db|desktop\.ini)$|(^|\/)__MACOSX\//i;

/** Some emulators take the signs that Windows forbids out of a name. */
const asFileName = (name: string): string =>
  name
    .replace(/[/\\:*?"<>|]/g, '')
    .trim()
    .normalize();

function namesOf(suite: Suite): string[] {
  return [suite.name, ...suite.midlets.map(({ name }) => name)].map(asFileName);
}

function isFolderOf(suite: Suite, name: string): boolean {
  // J2ME Loader numbers the folders of suites with one name.
  const isNamed = [name, name.replace(/_\d+$/, '')].some((each) => namesOf(suite).includes(asFileName(each)));
  return isNamed || decodeFolderName(name) === `${suite.vendor}_${suite.name}`;
}

function inside(folder: SaveFolder, inner: string): SaveFolder {
  const files = folder.files.filter((file) => file.startsWith(`${inner}/`));
  return {
    path: `${folder.path}/${inner}`,
    files: files.map((file) => file.slice(inner.length + 1)),
    read: (file) => folder.read(`${inner}/${file}`),
  };
}

function storesIn(folder: SaveFolder): ForeignStore[] {
  for (const read of [j2meLoaderStores, kemulatorStores, freej2meStores]) {
    const stores = read(folder);
    if (stores.length > 0) return stores;
  }
  return [];
}

/** The stores in the one folder under `root` that has the suite's name, or else those in `root` itself. */
function findStores(root: SaveFolder, suite: Suite): { folder: SaveFolder; stores: ForeignStore[] } {
  const named = new Set(
    root.files.flatMap((file) => {
      const parts = file.split('/').slice(0, -1);
      return parts.flatMap((part, at) => (isFolderOf(suite, part) ? parts.slice(0, at + 1).join('/') : []));
    }),
  );
  const found = [...named]
    .map((inner) => inside(root, inner))
    .map((folder) => ({ folder, stores: storesIn(folder) }))
    .filter(({ stores }) => stores.length > 0);
  if (found.length > 1) {
    const paths = found.map(({ folder }) => folder.path).join(' and ');
    throw new InputError(`${paths} may each hold the saves of ${suite.name}. Name one of them.`);
  }
  return found[0] ?? { folder: root, stores: storesIn(root) };
}

/** Refuses stores whose files say that they are another suite's. */
function checkOwner(folder: SaveFolder, stores: readonly ForeignStore[], suite: Suite): void {
  const folderName = folder.path.split(/[\\/]/).at(-1)!;
  const encoded = stores[0].emulator === 'KEmulator' ? decodeFolderName(folderName) : null;
  const other =
    encoded?.includes('_') && !isFolderOf(suite, folderName)
      ? encoded
      : stores.find(({ suiteName }) => suiteName && !namesOf(suite).includes(asFileName(suiteName)))
          ?.suiteName;
  if (other)
    throw new InputError(`${folder.path}: these are the saves of "${other}", not of "${suite.name}"`);
}

/** Gives a store's name back the signs that an emulator took out, if the suite's classes hold just one such name. */
function nameRestorer(suite: Suite): (name: string) => string {
  const constants = new Set<string>();
  for (const [file, bytes] of suite.files) {
    if (!file.endsWith('.class')) continue;
    const text = latin1(bytes);
    // A text constant is the tag 1 and a length of two bytes. A store's name takes 96 bytes at most.
    // oxlint-disable-next-line no-control-regex -- these are the bytes of a class file
    for (const { index } of text.matchAll(/\x01\0(?=[\x01-\x60])/g))
      constants.add(asUtf8(text.slice(index + 3, index + 3 + text.charCodeAt(index + 2))));
  }
  return (name) => {
    const longer = constants.has(name)
      ? []
      : [...constants].filter((each) => each.replace(/[/\\:*?"<>|]/g, '') === name);
    return longer.length === 1 ? longer[0] : name;
  };
}

/**
 * The suite's stores in a folder, which is the suite's own or any above it. All are read and
 * checked. It gives none if the files are no emulator's.
 */
export function readForeignSaves(given: SaveFolder, suite: Suite): ForeignStore[] {
  const root = { ...given, files: given.files.filter((file) => !STRAY.test(file)) };
  const { folder, stores } = findStores(root, suite);
  if (stores.length === 0) return [];
  checkOwner(folder, stores, suite);
  for (const { file, page } of stores) {
    const id = [...page.records.keys()].find((each) => !(each >= 1 && each <= MAX_RECORD_ID));
    if (id !== undefined) throw damaged(folder, file, `no record can have the id ${id}`);
  }
  const restored = nameRestorer(suite);
  return stores.map((store) => ({ ...store, name: restored(store.name) }));
}

/** Puts each store in place of the one with its name. */
export function importForeignSaves(storage: Storage, stores: readonly ForeignStore[], suite: Suite): void {
  for (const { name, page } of stores) SavedStore.create(storage, storeKey(ownerOf(suite), name), page);
}
