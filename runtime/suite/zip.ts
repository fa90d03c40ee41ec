import crc32 from 'crc-32';
import { InputError } from '#kernel/input-error';
import { LIMITS, checkSize } from './limits';
import { asUtf8, latin1, printable } from './text';

/** Inflates raw deflate data. It throws on bad data, and as soon as there are more than `size` bytes. */
export type Inflate = (data: Uint8Array, size: number) => Uint8Array;

interface Entry {
  readonly name: string;
  readonly flags: number;
  readonly method: number;
  readonly crc: number;
  readonly packedSize: number;
  readonly size: number;
  readonly header: number;
}

const LOCAL_HEADER = 0x04034b50;
const DIRECTORY_ENTRY = 0x02014b50;
const DIRECTORY_END = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
/** The two records that Zip64 puts between the directory and its end. */
const ZIP64_BYTES = 76;
const STORED = 0;
const DEFLATED = 8;

function readDirectory(zip: Uint8Array, fileName: string): Entry[] {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const u16 = (at: number): number => view.getUint16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  const damaged = (): Error => new InputError(`${fileName}: the JAR is damaged: its list of files is broken`);

  let end = zip.length - 22;
  while (end >= 0 && u32(end) !== DIRECTORY_END) end--;
  if (end < 0) {
    const isCut = zip.length >= 4 && u32(0) === LOCAL_HEADER;
    throw new InputError(`${fileName}: ${isCut ? 'the JAR is cut short' : 'not a JAR (it is no zip file)'}`);
  }
  const last = end >= ZIP64_BYTES && u32(end - 20) === ZIP64_LOCATOR ? end - ZIP64_BYTES : end;
  const first = last - u32(end + 12);
  if (first < 0) throw damaged();
  // Offsets count from the start of the zip, which is not the start of the file after a download wrapper.
  const base = first - u32(end + 16);

  const entries: Entry[] = [];
  for (let at = first; at < last; at += 46 + u16(at + 28) + u16(at + 30) + u16(at + 32)) {
    if (at + 46 > last || u32(at) !== DIRECTORY_ENTRY) throw damaged();
    if (entries.length === LIMITS.entries) {
      throw new InputError(`${fileName}: the JAR is over the limit of ${LIMITS.entries} files`);
    }
    entries.push({
      name: asUtf8(latin1(zip.subarray(at + 46, at + 46 + u16(at + 28)))),
      flags: u16(at + 8),
      method: u16(at + 10),
      crc: u32(at + 16) | 0,
      packedSize: u32(at + 20),
      size: u32(at + 24),
      header: base + u32(at + 42),
    });
  }
  return entries;
}

function extract(zip: Uint8Array, entry: Entry, inflate: Inflate, fileName: string): Uint8Array {
  const { name, flags, method, header, packedSize, size } = entry;
  const refusal = (cause: string): Error => new InputError(`${fileName}: ${printable(name)} ${cause}`);
  if (flags & 1) throw refusal('is encrypted');
  if (method !== STORED && method !== DEFLATED)
    throw refusal(`has compression method ${method}, not deflate`);
  if (size === 0) return new Uint8Array(0);
  if (header < 0 || header + 30 > zip.length) throw refusal('is damaged: it lies outside the JAR');
  const lengths = new DataView(zip.buffer, zip.byteOffset + header + 26, 4);
  const start = header + 30 + lengths.getUint16(0, true) + lengths.getUint16(2, true);
  const packed = zip.subarray(start, start + packedSize);
  let data: Uint8Array;
  try {
    data = method === STORED ? new Uint8Array(packed) : inflate(packed, size);
  } catch {
    throw refusal(`is damaged: it does not inflate to its stated ${size} bytes`);
  }
  if (data.length !== size || crc32.buf(data) !== entry.crc)
    throw refusal('is damaged: its checksum is wrong');
  return data;
}

/**
 * A zip's files, of which the last with a name counts. The limits are checked on the directory, before
 * anything is inflated, and no file may then outgrow what the directory said.
 */
export function readZip(zip: Uint8Array, fileName: string, inflate: Inflate): Map<string, Uint8Array> {
  checkSize(fileName, 'the JAR', zip.length, LIMITS.jarBytes);
  const entries = readDirectory(zip, fileName).filter(({ name }) => !/[/\\]$/.test(name));
  const total = (field: 'size' | 'packedSize'): number =>
    entries.reduce((sum, entry) => sum + entry[field], 0);
  checkSize(fileName, "the JAR's inflated size", total('size'), LIMITS.inflatedBytes);
  if (total('packedSize') > zip.length)
    throw new InputError(`${fileName}: the JAR is damaged: its files overlap`);
  const plainName = (name: string): string => name.replaceAll('\\', '/').replace(/^(\.?\/)+/, '');
  const latest = new Map(entries.map((entry) => [plainName(entry.name), entry]));
  return new Map([...latest].map(([name, entry]) => [name, extract(zip, entry, inflate, fileName)]));
}
