// Yamaha's Synthetic music Mobile Application Format (.mmf): scores, recordings, and SMAF/Phrase (.spf).
import type { Song } from '../song';
import { SoundError } from '../sound-error';
import type { Metadata } from '../types';
import { latin1, viewOf } from './bytes';
import { MetadataBuilder } from './metadata';
import { expandHuffman } from './smaf-huffman';
import { Score, readAudioSequence, readHandyPhoneSequence, readMobileSequence } from './smaf-sequences';
import { type Wave, waveOf } from './smaf-waves';

const MAX_CHUNKS = 1024;
/** The milliseconds of a tick, by its code. */
const TIME_BASES: Readonly<Record<number, number>> = {
  0: 1,
  1: 2,
  2: 4,
  3: 5,
  16: 10,
  17: 20,
  18: 40,
  19: 50,
};
const [HANDY_PHONE, MOBILE_COMPRESSED, MOBILE] = [0, 1, 2];
const AUDIO_TRACK_RATES = [4000, 8000, 11025, 22050, 44100];
const TAGS: Readonly<Record<string, keyof Metadata>> = {
  ST: 'title',
  AN: 'author',
  CR: 'copyright',
  CD: 'date',
};

interface Chunk {
  /** In a numbered chunk, such as a track, the last of the four characters is the number. */
  readonly name: string;
  readonly body: Uint8Array;
}

/** One that claims more than there is, is cut short. */
function chunksOf(data: Uint8Array, start = 0): Chunk[] {
  const chunks: Chunk[] = [];
  for (let at = start; at + 8 <= data.length && chunks.length < MAX_CHUNKS;) {
    const end = at + 8 + viewOf(data).getUint32(at + 4);
    chunks.push({ name: latin1(data.subarray(at, at + 4)), body: data.subarray(at + 8, end) });
    at = end;
  }
  return chunks;
}

function bodyOf(chunks: readonly Chunk[], name: string): Uint8Array {
  return chunks.find((chunk) => chunk.name === name)?.body ?? new Uint8Array(0);
}

function numbered(
  chunks: readonly Chunk[],
  prefix: string,
  read: (body: Uint8Array) => Wave | null,
): Map<number, Wave | null> {
  const found = chunks.filter(({ name }) => name.startsWith(prefix));
  return new Map(found.map(({ name, body }) => [name.charCodeAt(3), read(body)]));
}

function ticksOf(durationCode: number, gateCode: number): { delay: number; gate: number } {
  const [delay, gate] = [TIME_BASES[durationCode], TIME_BASES[gateCode]];
  if (!delay || !gate) throw new SoundError('The SMAF file has an unknown time base');
  return { delay, gate };
}

/** `firstChannel` places the four channels of a handy-phone track among the song's sixteen. */
function readScoreTrack(score: Score, track: Uint8Array, firstChannel: number): void {
  const [format] = track;
  const ticks = ticksOf(track[2], track[3]);
  const chunks = chunksOf(track, format === HANDY_PHONE ? 6 : 20);
  const sequence = bodyOf(chunks, 'Mtsq');
  if (format === HANDY_PHONE) return readHandyPhoneSequence(score, sequence, ticks, firstChannel);
  if (format !== MOBILE && format !== MOBILE_COMPRESSED) return;
  const waves = numbered(chunksOf(bodyOf(chunks, 'Mtsp')), 'Mwa', (body) => {
    const coding = (['signed', 'unsigned', 'adpcm'] as const)[(body[0] >> 4) & 7];
    return waveOf(body.subarray(3), coding, body[0] >> 7, body[0] & 15, (body[1] << 8) | body[2]);
  });
  readMobileSequence(score, format === MOBILE ? sequence : expandHuffman(sequence), ticks, waves);
}

function readAudioTrack(score: Score, track: Uint8Array): void {
  const chunks = chunksOf(track, 6);
  const coding = (['signed', 'adpcm'] as const)[(track[2] >> 4) & 7];
  const waves = numbered(chunks, 'Awa', (body) =>
    waveOf(body, coding, track[2] >> 7, track[3] >> 4, AUDIO_TRACK_RATES[track[2] & 15]),
  );
  readAudioSequence(score, bodyOf(chunks, 'Atsq'), ticksOf(track[4], track[5]), waves);
}

/** A phrase's programs are places in its list of voices. A voice that is not a standard one plays as a piano. */
function readPhrase(score: Score, phrase: Uint8Array): void {
  const chunks = chunksOf(phrase, 2);
  const programs = chunksOf(bodyOf(chunks, 'VOIC')).map(({ name, body }) => (name === 'DEVO' ? body[0] : 0));
  const tick = phrase[1] || 20;
  chunks
    .filter(({ name }) => name === 'SEQU')
    .slice(0, 4)
    .forEach(({ body }, index) =>
      readHandyPhoneSequence(score, body, { delay: tick, gate: tick }, 4 * index, programs),
    );
}

/** Older files have `ST:title,` in their first chunk, and newer ones tags with lengths in a chunk of their own. */
function metadataOf(chunks: readonly Chunk[]): Metadata {
  const builder = new MetadataBuilder();
  const options = bodyOf(chunks, 'CNTI').subarray(5, 4096);
  for (const { 0: whole, 1: tag, index } of latin1(options).matchAll(/(\w\w):(?:\\.|[^,\\])*/g)) {
    builder.add(TAGS[tag], options.subarray(index + 3, index + whole.length));
  }
  for (const { name, body } of chunksOf(bodyOf(chunks, 'OPDA'))) {
    for (let at = 0; name.startsWith('Dch') && at + 4 <= Math.min(body.length, 0xffff);) {
      const end = at + 4 + viewOf(body).getUint16(at + 2);
      const encoding = name[3] === '\x23' ? 'utf-8' : undefined;
      builder.add(TAGS[latin1(body.subarray(at, at + 2))], body.subarray(at + 4, end), encoding);
      at = end;
    }
  }
  return builder.metadata;
}

/** Reads the events of all tracks onto one time line. No recording is decoded. */
export function readSmaf(file: Uint8Array): Song {
  const chunks = chunksOf(file, 8);
  const score = new Score();
  const scores = chunks.filter(({ name, body }) => name.startsWith('MTR') && body.length >= 6);
  // A file may hold the same music for several generations of sound chip, each of which plays only its own.
  const newest = scores.findLast(({ body }) => body[0] === MOBILE || body[0] === MOBILE_COMPRESSED);
  const handyPhone = scores.filter(({ name }) => name[3] !== '\0');
  const played = newest ? [newest] : handyPhone.length > 0 ? handyPhone : scores;
  played.slice(0, 4).forEach(({ body }, index) => readScoreTrack(score, body, 4 * index));
  for (const { name, body } of chunks) {
    if (name.startsWith('ATR') && body.length >= 6) readAudioTrack(score, body);
    if (name === 'MMMG') readPhrase(score, body);
  }
  if (score.events.length === 0)
    throw new SoundError('The SMAF file has no score and no recording that can be played');
  const events = score.events.sort((a, b) => a.time - b.time);
  return { events, duration: score.duration, metadata: metadataOf(chunks), tempos: [] };
}
