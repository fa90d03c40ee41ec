// J2ME Loader keeps a store as a header, `STORE.rsh`, and a file `STORE.ID.rsr` for each record.
import { latin1 } from '#suite/text';
import { type ForeignStore, type SaveFolder, damaged, pageOf, readFields } from './store-files';

const MAGIC = 'MIDRMS';

function readStore(folder: SaveFolder, file: string): ForeignStore {
  const name = file.slice(0, -'.rsh'.length).normalize();
  const records = new Map<number, Uint8Array>();
  for (const each of folder.files) {
    if (/^(.*)\.\d+\.rsr$/s.exec(each)?.[1].normalize() !== name) continue;
    readFields(folder, each, (fields) => {
      const [id] = [fields.int(), fields.int()];
      records.set(id, fields.bytes(fields.int()));
    });
  }
  return readFields(folder, file, (fields) => {
    if (latin1(fields.bytes(MAGIC.length)) !== MAGIC)
      throw damaged(folder, file, 'it is not a header of J2ME Loader');
    // The format's version and a flag, and then the name, which is also the file's.
    fields.bytes(3);
    fields.bytes(fields.short());
    const [modified, version] = [fields.long(), fields.int()];
    // It always writes the two fields of the access mode as zero.
    fields.bytes(5);
    const count = fields.int();
    if (records.size < count)
      throw damaged(folder, file, `only ${records.size} of its ${count} records are there`);
    const nextId = fields.left >= 4 ? fields.int() + 1 : 1;
    return { emulator: 'J2ME Loader', name, file, page: pageOf(records, { nextId, version, modified }) };
  });
}

export function j2meLoaderStores(folder: SaveFolder): ForeignStore[] {
  return folder.files.filter((file) => /^[^/]+\.rsh$/.test(file)).map((file) => readStore(folder, file));
}
