import { NOTE_ON } from './midi-messages';
import { SampleSource } from './sample-source';
import type { SampleCue, Song } from './song';
import type { Modulation, PlayRange, Source, Stereo, Synthesiser } from './types';

const { ceil, max, min } = Math;

/** A SMAF sound chip plays no more recordings than this at once. */
const MAX_RECORDINGS = 4;

/** Sends a song's messages to a synthesiser and starts its recordings, each at its own sample. */
export class SongSource implements Source {
  #next = 0;
  #loops: number;
  #step: number;
  /** Samples since the source began, and where on that count the present pass has its time 0. */
  #sample = 0;
  #origin: number;
  #recordings: Source[] = [];

  constructor(
    private readonly song: Song,
    { from, loops }: PlayRange,
    private readonly modulation: Modulation,
    private readonly synthesiser: Synthesiser,
  ) {
    this.#loops = loops;
    this.#step = modulation.step;
    this.#origin = -from / this.#step;
    // A start in mid-song needs the instruments and volumes that were set before it, but not the notes.
    for (const event of song.events) {
      if (event.time >= from) break;
      if ('samples' in event) this.#startRecording(event, from - event.time);
      else if ((event.status & 0xf0) !== NOTE_ON) synthesiser.send(event.status, event.data1, event.data2);
      this.#next++;
    }
  }

  mixInto(output: Stereo, start: number, end: number): boolean {
    const { step } = this.modulation;
    if (step !== this.#step)
      this.#origin = this.#sample - ((this.#sample - this.#origin) * this.#step) / step;
    this.#step = step;
    let sounding = true;
    for (let at = start; at < end;) {
      const count = min(end - at, this.#performDueEvents());
      this.#recordings = this.#recordings.filter((recording) => recording.mixInto(output, at, at + count));
      sounding = this.synthesiser.mixInto(output, at, at + count) || this.#recordings.length > 0;
      at += count;
      this.#sample += count;
    }
    return sounding || this.#loops > 0;
  }

  #startRecording({ samples, duration, gain, pan }: SampleCue, from: number): void {
    if (from >= duration) return;
    const recording = { samples: samples(), duration };
    const source = new SampleSource(recording, { from, loops: 1 }, this.modulation, { gain, pan });
    if (this.#recordings.push(source) > MAX_RECORDINGS) this.#recordings.shift();
  }

  /** Returns the number of samples until the next event. */
  #performDueEvents(): number {
    const { events, duration } = this.song;
    while (this.#loops > 0) {
      const event = events.at(this.#next);
      const wait = ceil(this.#origin + (event?.time ?? duration) / this.#step) - this.#sample;
      if (wait > 0) return wait;
      if (event) {
        if ('samples' in event) this.#startRecording(event, 0);
        else this.synthesiser.send(event.status, event.data1, event.data2);
        this.#next++;
      } else {
        this.synthesiser.releaseAll();
        // A sample for each event bounds the work of a short loop that is crammed with them.
        this.#origin += max(events.length, duration / this.#step);
        this.#next = 0;
        this.#loops--;
      }
    }
    return Infinity;
  }
}
