import { amrDuration } from './formats/amr';
import { hasTag, latin1, riffChunks } from './formats/bytes';
import { readIMelody } from './formats/imelody';
import { id3Metadata, riffMetadata } from './formats/metadata';
import { readMidi } from './formats/midi';
import { readMp3 } from './formats/mp3';
import { readSmaf } from './formats/smaf';
import { TONE_TAGS, readToneSequence } from './formats/tone-sequence';
import { mpegInWav, readWav } from './formats/wav';
import { SoundError } from './sound-error';
import type { Clip, FileClip, Metadata } from './types';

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
  const song = (format: 'midi' | 'smaf', content: Uint8Array): Clip => {
    const { duration, metadata, tempos } = (format === 'midi' ? readMidi : readSmaf)(content);
    return { format, data: content, key, duration, metadata, tempos };
  };
  const recording = (
    format: FileClip['format'],
    content: Uint8Array,
    duration: number,
    metadata?: Metadata,
  ): Clip => {
    if (duration > MAX_RECORDING_MINUTES * 60_000) {
      throw new SoundError(`The recording is over ${MAX_RECORDING_MINUTES} minutes long`);
    }
    return { format, data: content, key, duration, metadata };
  };
  const mpeg = (content: Uint8Array): Clip => {
    const mp3 = readMp3(content);
    if (!mp3) throw new SoundError('The data is not WAV, MIDI, SMAF, MP3, AMR, iMelody or a tone sequence');
    return recording('mp3', content, (mp3.samples * 1000) / mp3.rate, id3Metadata(content));
  };

  if (hasTag(data, 0, 'MThd')) return song('midi', data);
  if (hasTag(data, 0, 'MMMD')) return song('smaf', data);
  if (/^\W*BEGIN:IMELODY/i.test(latin1(data.subarray(0, 32)))) return readIMelody(data);
  if (hasTag(data, 0, '#!AMR')) return recording('amr', data, amrDuration(data));
  if (data[0] === (TONE_TAGS.VERSION & 255) && data[1] === 1) return readToneSequence(new Int8Array(data));
  if (!hasTag(data, 0, 'RIFF')) return mpeg(data);
  if (hasTag(data, 8, 'RMID')) return song('midi', riffChunks(data).get('data') ?? data);
  const wrapped = mpegInWav(data);
  if (wrapped) return mpeg(wrapped);
  const { frames, rate } = readWav(data);
  return recording('wav', data, (frames * 1000) / rate, riffMetadata(data));
}
