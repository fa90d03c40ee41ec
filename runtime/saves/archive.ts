import * as v from 'valibot';
import { InputError, type Storage } from '#kernel';
import { MAX_EXPORT_BYTES } from '#suite/limits';
import { decodeText } from '#suite/text';
import { type Owner, type SuiteIdentity, ownerOf, storeKey, storeNames, tryToLoad } from './owner';
import { type Page, UnreadableStoreError, decodePage, encodePage } from './page';
import { SavedStore } from './saved-store';

const FORMAT = 1;

const Archive = v.object({
  vendor: v.string(),
  name: v.string(),
  signer: v.nullable(v.pipe(v.string(), v.hexadecimal())),
  stores: v.array(v.object({ name: v.pipe(v.string(), v.nonEmpty()), data: v.string() })),
});

export interface StoreListing {
  readonly name: string;
  readonly records: readonly { readonly id: number; readonly data: Uint8Array }[];
  /** In milliseconds since 1970, by the phone's clock. */
  readonly modified: number;
  /** Why the store cannot be read, or null. */
  readonly damage: string | null;
}

export function listStores(storage: Storage, owner: Owner): StoreListing[] {
  return storeNames(storage, owner).flatMap((name): StoreListing[] => {
    const store = tryToLoad(storage, storeKey(owner, name));
    if (store === null) return [];
    if (store instanceof UnreadableStoreError)
      return [{ name, records: [], modified: 0, damage: store.message }];
    const records = store.ids().map((id) => ({ id, data: store.records.get(id)! }));
    return [{ name, records, modified: store.state.modified, damage: null }];
  });
}

export function listSaves(storage: Storage, suite: SuiteIdentity): StoreListing[] {
  return listStores(storage, ownerOf(suite));
}

/** A suite's record stores as one file. A damaged store is left out and told to `onDamage`, or else refused. */
export function exportSaves(
  storage: Storage,
  suite: SuiteIdentity,
  onDamage: (message: string) => void = refuse,
): Uint8Array {
  const owner = ownerOf(suite);
  const stores = storeNames(storage, owner).flatMap((name) => {
    const store = tryToLoad(storage, storeKey(owner, name));
    if (store instanceof UnreadableStoreError)
      onDamage(`record store "${name}" of ${owner.name}: ${store.message}`);
    if (!(store instanceof SavedStore)) return [];
    return [
      { name, data: btoa(Array.from(encodePage(store), (byte) => String.fromCharCode(byte)).join('')) },
    ];
  });
  return new TextEncoder().encode(`${JSON.stringify({ softkeySaves: FORMAT, ...owner, stores }, null, 2)}\n`);
}

/**
 * Puts the stores of an exported file in place of those with the same names, and gives their names.
 * The whole file is checked first. With `suite`, it must be that suite's, though another key may sign it now.
 */
export function importSaves(
  storage: Storage,
  bytes: Uint8Array,
  suite?: SuiteIdentity,
  fileName = 'saves',
): string[] {
  const fail = (cause: string): never => refuse(`${fileName}: ${cause}`);
  const archive = parse(bytes, fail);
  const owner = suite === undefined ? archive : ownerOf(suite);
  if (owner.vendor !== archive.vendor || owner.name !== archive.name) {
    fail(
      `these are the saves of "${archive.name}" by "${archive.vendor}", not of "${owner.name}" by "${owner.vendor}"`,
    );
  }
  const pages = archive.stores.map(({ name, data }): [string, Page] => {
    try {
      return [name, decodePage(Uint8Array.from(atob(data), (unit) => unit.charCodeAt(0)))];
    } catch (error) {
      const cause = error instanceof UnreadableStoreError ? error.message : 'its data is not base64';
      return fail(`record store "${name}" cannot be read: ${cause}`);
    }
  });
  for (const [name, page] of pages) SavedStore.create(storage, storeKey(owner, name), page);
  return pages.map(([name]) => name);
}

/** The names of the stores in an exported file. Any other file has none. */
export function storesInExport(bytes: Uint8Array): string[] {
  try {
    return parse(bytes, refuse).stores.map(({ name }) => name);
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

function parse(bytes: Uint8Array, fail: (cause: string) => never): v.InferOutput<typeof Archive> {
  if (bytes.length > MAX_EXPORT_BYTES) fail('it is larger than 256 MB');
  let json: { softkeySaves?: unknown } | null;
  try {
    json = JSON.parse(decodeText(bytes));
  } catch {
    return fail('it is cut short, or is not a file of Softkey saves, which is JSON in UTF-8');
  }
  const format = json?.softkeySaves;
  if (typeof format !== 'number') return fail('it is not a file of Softkey saves');
  if (format > FORMAT) fail(`it has format ${format}, which needs a newer Softkey`);
  const result = v.safeParse(Archive, json);
  return result.success ? result.output : fail(`it is damaged at "${v.getDotPath(result.issues[0])}"`);
}

function refuse(message: string): never {
  throw new InputError(message);
}
