import type { Metadata } from '../types';
import { hasTag, latin1, riffChunks, viewOf } from './bytes';

/** A longer text is cut short. */
const MAX_TEXT_BYTES = 256;

const RIFF_KEYS = { INAM: 'title', IART: 'author', ICOP: 'copyright', ICRD: 'date' } as const;
const ID3_KEYS = { TIT2: 'title', TPE1: 'author', TCOP: 'copyright', TYER: 'date', TDRC: 'date' } as const;
/** By the first byte of an ID3v2 text frame. */
const ID3_ENCODINGS = [undefined, 'utf-16le', 'utf-16be', 'utf-8'];
const ID3V1_BYTES = 128;

/** Collects the first text that a file gives for each key. */
export class MetadataBuilder {
  readonly metadata: Partial<Record<keyof Metadata, string>> = {};

  /** `encoding` is a Unicode encoding. Without one, the text is ISO 8859-1. */
  add(key: keyof Metadata | undefined, bytes: Uint8Array, encoding?: string): void {
    if (key === undefined || key in this.metadata) return;
    const kept = bytes.subarray(0, MAX_TEXT_BYTES);
    const text = (encoding ? new TextDecoder(encoding).decode(kept) : latin1(kept)).split('\0')[0].trim();
    if (text !== '') this.metadata[key] = text;
  }
}

/** The INFO list of a WAV file. */
export function riffMetadata(file: Uint8Array): Metadata {
  const builder = new MetadataBuilder();
  const list = riffChunks(file).get('LIST');
  if (list && hasTag(list, 0, 'INFO')) {
    const chunks = riffChunks(list, Object.keys(RIFF_KEYS), 4);
    for (const [name, text] of chunks) builder.add(RIFF_KEYS[name as keyof typeof RIFF_KEYS], text);
  }
  return builder.metadata;
}

/** The ID3 tags of an MP3 file: versions 2.3 and 2.4 at its start, and version 1 at its end. */
export function id3Metadata(file: Uint8Array): Metadata {
  const builder = new MetadataBuilder();
  const sevenBits = (at: number): number => file.subarray(at, at + 4).reduce((n, byte) => n * 128 + byte, 0);
  const end = hasTag(file, 0, 'ID3') && file[3] >= 3 ? Math.min(file.length, 10 + sevenBits(6)) : 0;
  for (let at = 10; at + 10 <= end && file[at] !== 0;) {
    const size = file[3] === 3 ? viewOf(file).getUint32(at + 4) : sevenBits(at + 4);
    const text = file.subarray(at + 11, at + 10 + size);
    const encoding = ID3_ENCODINGS[file[at + 10] === 1 && text[0] === 0xfe ? 2 : file[at + 10]];
    builder.add(ID3_KEYS[latin1(file.subarray(at, at + 4)) as keyof typeof ID3_KEYS], text, encoding);
    at += 10 + size;
  }
  const old = file.subarray(-ID3V1_BYTES);
  if (hasTag(old, 0, 'TAG')) {
    builder.add('title', old.subarray(3, 33));
    builder.add('author', old.subarray(33, 63));
    builder.add('date', old.subarray(93, 97));
  }
  return builder.metadata;
}
