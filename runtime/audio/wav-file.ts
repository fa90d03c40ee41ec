import { DEFAULT_SAMPLE_RATE, Mixer } from './mixer';
import type { SoundEvent, SynthesiserFactory } from './types';

const { max, min, round } = Math;

const HEADER_BYTES = 44;
/** A RIFF file states its length in 32 bits. */
const MAX_FILE_BYTES = 2 ** 32 - 1;
const CHUNK_MS = 1000;
/** So much of a sound is kept while it is searched for stereo. A longer one is rendered a second time. */
const KEPT_CHUNKS = 300;

type Sides = readonly Float32Array[];

/** The longest sound that a file of 16-bit samples holds, in milliseconds. */
export function longestWav(channels: 1 | 2): number {
  return Math.floor(((MAX_FILE_BYTES - HEADER_BYTES) / (2 * channels) / DEFAULT_SAMPLE_RATE) * 1000);
}

function headerOf(frames: number, sampleRate: number, bits: 8 | 16, channels: 1 | 2): Uint8Array {
  const frameBytes = (channels * bits) / 8;
  const size = frames * frameBytes;
  const header = new TextEncoder().encode('RIFF....WAVEfmt ....................data....');
  const view = new DataView(header.buffer, header.byteOffset);
  const riffSize = HEADER_BYTES - 8 + size + (size % 2);
  const words = { 4: riffSize, 16: 16, 24: sampleRate, 28: sampleRate * frameBytes, 40: size };
  const halfWords = { 20: 1, 22: channels, 32: frameBytes, 34: bits };
  for (const [at, value] of Object.entries(words)) view.setUint32(Number(at), value, true);
  for (const [at, value] of Object.entries(halfWords)) view.setUint16(Number(at), value, true);
  return header;
}

function pcmOf(sides: Sides, bits: 8 | 16, channels: 1 | 2): Uint8Array {
  const frameBytes = (channels * bits) / 8;
  const view = new DataView(new ArrayBuffer(sides[0].length * frameBytes));
  for (let side = 0; side < channels; side++) {
    const samples = sides[side];
    for (let i = 0, at = (side * bits) / 8; i < samples.length; i++, at += frameBytes) {
      if (bits === 8) view.setUint8(at, round(max(-1, min(1, samples[i])) * 127) + 128);
      else if (samples[i] !== 0) view.setInt16(at, round(max(-1, min(1, samples[i])) * 32767), true);
    }
  }
  return new Uint8Array(view.buffer);
}

export function encodeWav(
  samples: Float32Array,
  sampleRate: number,
  bits: 8 | 16 = 16,
): Uint8Array<ArrayBuffer> {
  const pcm = pcmOf([samples], bits, 1);
  const file = new Uint8Array(HEADER_BYTES + pcm.length + (pcm.length % 2));
  file.set(headerOf(samples.length, sampleRate, bits, 1));
  file.set(pcm, HEADER_BYTES);
  return file;
}

function differ([left, right]: Sides): boolean {
  for (let i = 0; i < left.length; i++) if (left[i] !== right[i]) return true;
  return false;
}

/**
 * The WAV file of a run, in pieces: what its sound events give between phone time 0 and `duration`. It has two
 * channels only if they differ. A sound that is too long for the format gives null.
 */
export async function renderWav(
  events: readonly SoundEvent[],
  duration: number,
  synthesiser?: SynthesiserFactory,
): Promise<Iterable<Uint8Array> | null> {
  async function rendering(): Promise<Iterable<Sides>> {
    const mixer = new Mixer(DEFAULT_SAMPLE_RATE, synthesiser);
    for (const event of events) mixer.add(event);
    await mixer.ready();
    return (function* () {
      for (let time = 0; time < duration; time += CHUNK_MS)
        yield mixer.render(min(duration, time + CHUNK_MS));
    })();
  }

  if (duration > longestWav(1)) return null;
  // The header comes first, so the number of channels must be known before the first piece is given.
  let channels: 1 | 2 = 1;
  const kept: Uint8Array[] = [];
  for (const sides of events.some(({ kind }) => kind === 'play' || kind === 'midi')
    ? await rendering()
    : []) {
    if (differ(sides)) {
      channels = 2;
      break;
    }
    if (duration <= KEPT_CHUNKS * CHUNK_MS) kept.push(pcmOf(sides, 16, 1));
  }
  if (duration > longestWav(channels)) return null;
  const header = headerOf(round((duration * DEFAULT_SAMPLE_RATE) / 1000), DEFAULT_SAMPLE_RATE, 16, channels);
  if (channels === 1 && kept.length > 0) return [header, ...kept];
  const chunks = await rendering();
  return (function* () {
    yield header;
    for (const sides of chunks) yield pcmOf(sides, 16, channels);
  })();
}
