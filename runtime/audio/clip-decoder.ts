import { decodeAmr } from './formats/amr';
import { readMidi } from './formats/midi';
import { decodeMp3 } from './formats/mp3';
import { readSmaf } from './formats/smaf';
import { readWav } from './formats/wav';
import { type Recording, SampleSource } from './sample-source';
import { SongSource } from './song-source';
import { ToneSource } from './tone-source';
import type { Clip, FileClip, Modulation, PlayRange, Source, Synthesiser } from './types';

/** Decoded files are kept for reuse until their durations add up to this. */
const CACHE_MS = 30 * 60_000;

/** Starts a decoded clip. A song plays on the given synthesiser. */
export type SourceFactory = (
  range: PlayRange,
  modulation: Modulation,
  synthesiser: () => Synthesiser,
) => Source;

/** Decodes each file once, and loads the MP3 and AMR decoders only for a file that needs one. */
export class ClipDecoder {
  readonly #cache = new Map<string, { start: SourceFactory; duration: number }>();
  #cachedMs = 0;
  #work: Promise<void> = Promise.resolve();

  constructor(private readonly sampleRate: number) {}

  /** Settles when all that was asked for is decoded. Rejects if a decoder could not be loaded. */
  ready(): Promise<void> {
    const work = this.#work;
    this.#work = work.catch(() => {});
    return work;
  }

  decode(clip: Clip): SourceFactory {
    if ('tones' in clip)
      return (range, modulation) => new ToneSource(clip, range, modulation, this.sampleRate);
    let entry = this.#cache.get(clip.key);
    if (entry === undefined) {
      for (const [key, { duration }] of this.#cache) {
        if (this.#cachedMs + clip.duration <= CACHE_MS) break;
        this.#cache.delete(key);
        this.#cachedMs -= duration;
      }
      this.#cache.set(clip.key, (entry = { start: this.#decodeFile(clip), duration: clip.duration }));
      this.#cachedMs += clip.duration;
    }
    return entry.start;
  }

  #decodeFile({ format, data, duration }: FileClip): SourceFactory {
    if (format === 'midi' || format === 'smaf') {
      const song = (format === 'midi' ? readMidi : readSmaf)(data);
      return (range, modulation, synthesiser) => new SongSource(song, range, modulation, synthesiser());
    }
    const recording: Recording = { samples: format === 'wav' ? readWav(data).decode() : null, duration };
    if (format !== 'wav') {
      const decoding = (format === 'mp3' ? decodeMp3 : decodeAmr)(data).then(
        (samples) => (recording.samples = samples),
      );
      this.#work = Promise.all([this.#work, decoding]).then(() => {});
      // A failure is for `ready` to report. A caller that never asks hears silence.
      this.#work.catch(() => {});
    }
    return (range, modulation) => new SampleSource(recording, range, modulation);
  }
}
