import { checksumOf, inflate } from '#deflate/inflate';
import { InputError } from '#kernel/input-error';
import { LIMITS, checkSize } from './limits';
import { asUtf8, latin1, printable } from './text';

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
const ZIP64_END = 0x06064b50;
const ZIP64_LOCATOR_BYTES = 20;
const ZIP64_END_BYTES = 56;
/** The id of the extra field that holds the numbers for which an entry states `IN_ZIP64`. */
const ZIP64_EXTRA = 1;
const IN_ZIP64 = 0xffffffff;
/** Damage changes what a file inflates to by little. One that outgrows its size by more is built to fill memory. */
const MAX_OVERRUN_BYTES = 1 << 16;
const STORED = 0;
const DEFLATED = 8;

function readDirectory(zip: Uint8Array, fileName: string): Entry[] {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const u16 = (at: number): number => view.getUint16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  const u64 = (at: number): number => u32(at) + u32(at + 4) * 2 ** 32;
  const damaged = (): Error => new InputError(`${fileName}: the JAR is damaged: its list of files is broken`);

  let end = zip.length - 22;
  while (end >= 0 && u32(end) !== DIRECTORY_END) end--;
  if (end < 0) {
    const isCut = zip.length >= 4 && u32(0) === LOCAL_HEADER;
    throw new InputError(`${fileName}: ${isCut ? 'the JAR is cut short' : 'not a JAR (it is no zip file)'}`);
  }
  let [last, length, offset] = [end, u32(end + 12), u32(end + 16)];
  if (end >= ZIP64_LOCATOR_BYTES && u32(end - ZIP64_LOCATOR_BYTES) === ZIP64_LOCATOR) {
    last = end - ZIP64_LOCATOR_BYTES - ZIP64_END_BYTES;
    while (last >= 0 && u32(last) !== ZIP64_END) last--;
    if (last < 0) throw damaged();
    [length, offset] = [u64(last + 40), u64(last + 48)];
  }
  const first = last - length;
  if (first < 0) throw damaged();
  // Offsets count from the start of the zip, which is not the start of the file after a download wrapper.
  const base = first - offset;

  /** An entry's size, packed size and offset. The extra field holds those that it needs, in this order. */
  function numbersOf(at: number): number[] {
    const stated = [u32(at + 24), u32(at + 20), u32(at + 42)];
    if (!stated.includes(IN_ZIP64)) return stated;
    let field = at + 46 + u16(at + 28);
    const limit = Math.min(field + u16(at + 30), last);
    while (field + 4 <= limit && u16(field) !== ZIP64_EXTRA) field += 4 + u16(field + 2);
    let next = field + 4;
    return stated.map((value) => (value === IN_ZIP64 && next + 8 <= limit ? u64((next += 8) - 8) : value));
  }

  const entries: Entry[] = [];
  for (let at = first; at < last; at += 46 + u16(at + 28) + u16(at + 30) + u16(at + 32)) {
    if (at + 46 > last || u32(at) !== DIRECTORY_ENTRY) throw damaged();
    if (entries.length === LIMITS.entries) {
      throw new InputError(`${fileName}: the JAR is over the limit of ${LIMITS.entries} files`);
    }
    const [size, packedSize, header] = numbersOf(at);
    entries.push({
      name: asUtf8(latin1(zip.subarray(at + 46, at + 46 + u16(at + 28)))),
      flags: u16(at + 8),
      method: u16(at + 10),
      crc: u32(at + 16) | 0,
      packedSize,
      size,
      header: base + header,
    });
  }
  return entries;
}

/** A file's bytes, or why they cannot be read. */
function extract(zip: Uint8Array, entry: Entry, fileName: string): Uint8Array | string {
  const { name, flags, method, header, packedSize, size } = entry;
  if (flags & 1) return 'is encrypted';
  if (method !== STORED && method !== DEFLATED) return `has compression method ${method}, not deflate`;
  if (size === 0) return new Uint8Array(0);
  if (header < 0 || header + 30 > zip.length) return 'is damaged: it lies outside the JAR';
  const lengths = new DataView(zip.buffer, zip.byteOffset + header + 26, 4);
  const start = header + 30 + lengths.getUint16(0, true) + lengths.getUint16(2, true);
  const packed = zip.subarray(start, start + packedSize);
  let data: Uint8Array;
  try {
    data = method === STORED ? new Uint8Array(packed) : inflate(packed, size);
  } catch {
    const cause = `is damaged: it does not inflate to its stated ${size} bytes`;
    if (outgrows(packed, size + MAX_OVERRUN_BYTES))
      throw new InputError(`${fileName}: ${printable(name)} ${cause}`);
    return cause;
  }
  return data.length === size && checksumOf(data) === entry.crc ? data : 'is damaged: its checksum is wrong';
}

function outgrows(packed: Uint8Array, size: number): boolean {
  try {
    inflate(packed, size);
    return false;
  } catch (error) {
    return (error as Error).name === 'RangeError';
  }
}

/**
 * A zip's files, of which the last with a name counts. One that cannot be read gives the reason in place of its
 * bytes. The limits are checked on the directory, before anything is inflated, and no file may then
 * outgrow what the directory said.
 */
export function readZip(zip: Uint8Array, fileName: string): Map<string, Uint8Array | string> {
  checkSize(fileName, 'the JAR', zip.length, LIMITS.jarBytes);
  const entries = readDirectory(zip, fileName).filter(({ name }) => !/[/\\]$/.test(name));
  const total = (field: 'size' | 'packedSize'): number =>
    entries.reduce((sum, entry) => sum + entry[field], 0);
  checkSize(fileName, "the JAR's inflated size", total('size'), LIMITS.inflatedBytes);
  if (total('packedSize') > zip.length)
    throw new InputError(`${fileName}: the JAR is damaged: its files overlap`);
  const plainName = (name: string): string => name.replaceAll('\\', '/').replace(/^(\.?\/)+/, '');
  const latest = new Map(entries.map((entry) => [plainName(entry.name), entry]));
  return new Map([...latest].map(([name, entry]) => [name, extract(zip, entry, fileName)]));
}
