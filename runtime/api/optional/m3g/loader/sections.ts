// The outer structure of an M3G file: the identifier, the sections and the header.
import { inflate } from '#deflate/inflate';
import { IOException } from '#api/java/io/exceptions';
import type { Budget } from './budget';
import { Reader } from './reader';

export const M3G_IDENTIFIER = [0xab, 0x4a, 0x53, 0x52, 0x31, 0x38, 0x34, 0xbb, 0x0d, 0x0a, 0x1a, 0x0a];
const HEADER = 0;
const EXTERNAL_REFERENCE = 255;
/** The bytes of a section other than its objects. */
const SECTION_OVERHEAD = 13;
const ZLIB_HEADER = 2;
const ADLER_MODULUS = 65521;

/** An object that has not been read yet. */
export interface Chunk {
  readonly type: number;
  readonly data: Uint8Array;
}

export interface Contents {
  /** The URIs of the external references, which take the indices after the header's. */
  readonly references: readonly string[];
  readonly chunks: readonly Chunk[];
}

/** The file may be followed by other bytes. */
export function readContents(bytes: Uint8Array, budget: Budget): Contents {
  const file = new Reader(bytes);
  file.bytes(M3G_IDENTIFIER.length);
  const isCompressed = bytes[file.position] !== 0;
  const [header, ...others] = readSection(file, bytes, budget);
  if (isCompressed || header?.type !== HEADER || others.length > 0)
    throw new IOException('The first section must hold the header alone, uncompressed');
  const { hasReferences, size } = readHeader(new Reader(header.data));
  file.require(size - file.position);
  const sections: Chunk[][] = [];
  while (file.position < size) {
    const chunks = readSection(file, bytes, budget);
    if (chunks.length > 0) sections.push(chunks);
  }
  if (file.position > size) throw new IOException('A section runs past the size that the header gives');
  if (sections.length === 0) throw new IOException('The file has no objects');
  const external = hasReferences && sections[0][0].type === EXTERNAL_REFERENCE ? sections.shift()! : [];
  return { references: external.map(readReference), chunks: sections.flat() };
}

function readHeader(header: Reader): { hasReferences: boolean; size: number } {
  const major = header.byte();
  const minor = header.byte();
  // The format has only version 1.0, but some tools wrote the version of the API.
  if (major !== 1 || minor > 1) throw new IOException(`Version ${major}.${minor} of the format is unknown`);
  const hasReferences = header.boolean();
  const size = header.uint32();
  header.uint32();
  return { hasReferences, size };
}

function readReference({ type, data }: Chunk): string {
  if (type !== EXTERNAL_REFERENCE)
    throw new IOException('External references must have a section to themselves');
  return new Reader(data).string();
}

function readSection(file: Reader, bytes: Uint8Array, budget: Budget): Chunk[] {
  const start = file.position;
  const scheme = file.byte();
  const storedLength = file.uint32() - SECTION_OVERHEAD;
  const length = file.uint32();
  const stored = file.bytes(storedLength);
  const checksum = adler32(bytes.subarray(start, file.position));
  if (scheme > 1) throw new IOException(`Compression scheme ${scheme} is unknown`);
  if (file.uint32() !== checksum) throw new IOException("A section's checksum is wrong");
  budget.spend('bytes of data', length + SECTION_OVERHEAD);
  if (length === 0) return [];
  const objects = new Reader(scheme === 0 ? stored : inflated(stored, length));
  if (objects.remaining !== length)
    throw new IOException('A section does not have the length that it states');
  const chunks: Chunk[] = [];
  while (objects.remaining > 0) {
    budget.spend('objects', 1);
    chunks.push({ type: objects.byte(), data: objects.bytes(objects.uint32()) });
  }
  return chunks;
}

function inflated(stream: Uint8Array, length: number): Uint8Array {
  try {
    return inflate(stream.subarray(ZLIB_HEADER), length);
  } catch {
    throw new IOException('A compressed section is damaged');
  }
}

export function adler32(bytes: Uint8Array): number {
  let low = 1;
  let high = 0;
  for (let i = 0; i < bytes.length; i++) {
    low = (low + bytes[i]) % ADLER_MODULUS;
    high = (high + low) % ADLER_MODULUS;
  }
  return high * 0x10000 + low;
}
