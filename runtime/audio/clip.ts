import { amrDuration } from './formats/amr';
import { hasTag, riffChunks } from './formats/bytes';
import { readMidi } from './formats/midi';
import { readMp3 } from './formats/mp3';
import { TONE_TAGS, readToneSequence } from './formats/tone-sequence';
import { mpegInWav, readWav } from './formats/wav';
import { SoundError } from './sound-error';
import type { Clip, FileClip } from './types';

const { imul } = Math;

export const MAX_SOUND_BYTES = 16 * 1024 * 1024;
/** A recording is decoded whole, and a frame of one byte can stand for hundreds of samples. */
const MAX_RECORDING_MINUTES = 20;

/** A fingerprint of a file: its length and two 32-bit hashes. */
export function keyOf(data: Uint8Array): string {
  let a = 0x811c9dc5 | 0;
  let b = 0;
  for (let i = 0; i < data.length; i++) {
    a = imul(a ^ data[i], 0x01000193);
    b = imul(b + data[i] + 1, 0x9e3779b1) ^ (b >>> 15);
  }
  return `${data.length}/${a}/${b}`;
}

/** Recognises a sound file by its content, and finds its duration without decoding a sample. */
export function readClip(data: Uint8Array, key = keyOf(data)): Clip {
  if (data.length > MAX_SOUND_BYTES) throw new SoundError(`The sound is over ${MAX_SOUND_BYTES} bytes`);
  const song = (midi: Uint8Array): Clip => ({
    format: 'midi',
    data: midi,
    key,
    duration: readMidi(midi).duration,
  });
  const recording = (format: FileClip['format'], content: Uint8Array, duration: number): Clip => {
    if (duration > MAX_RECORDING_MINUTES * 60_000) {
      throw new SoundError(`The recording is over ${MAX_RECORDING_MINUTES} minutes long`);
    }
    return { format, data: content, key, duration };
  };
  const mpeg = (content: Uint8Array): Clip => {
    const mp3 = readMp3(content);
    if (!mp3) throw new SoundError('The data is not WAV, MIDI, MP3, AMR or a tone sequence');
    return recording('mp3', content, (mp3.samples * 1000) / mp3.rate);
  };

  if (hasTag(data, 0, 'MThd')) return song(data);
  if (hasTag(data, 0, '#!AMR')) return recording('amr', data, amrDuration(data));
  if (data[0] === (TONE_TAGS.VERSION & 255) && data[1] === 1) return readToneSequence(new Int8Array(data));
  if (!hasTag(data, 0, 'RIFF')) return mpeg(data);
  if (hasTag(data, 8, 'RMID')) return song(riffChunks(data).get('data') ?? data);
  const wrapped = mpegInWav(data);
  if (wrapped) return mpeg(wrapped);
  const { frames, rate } = readWav(data);
  return recording('wav', data, (frames * 1000) / rate);
}
