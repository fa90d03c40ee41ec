import type { Song } from './formats/midi';
import { NOTE_ON } from './midi-messages';
import type { Synthesiser } from './synth/synthesiser';
import type { Passage, Source } from './types';

const { ceil, max, min } = Math;

/** Sends a song's messages to a synthesiser, each at its own sample. */
export class SongSource implements Source {
  #next = 0;
  #loops: number;
  /** Samples since the source began, and where on that count the present pass has its time 0. */
  #sample = 0;
  #origin: number;

  constructor(
    private readonly song: Song,
    private readonly passage: Passage,
    private readonly synthesiser: Synthesiser,
  ) {
    this.#loops = passage.loops;
    this.#origin = -passage.from / passage.step;
    // A start in mid-song needs the instruments and volumes that were set before it, but not the notes.
    for (const { time, status, data1, data2 } of song.messages) {
      if (time >= passage.from) break;
      if ((status & 0xf0) !== NOTE_ON) synthesiser.send(status, data1, data2);
      this.#next++;
    }
  }

  mixInto(output: Float32Array, start: number, end: number): boolean {
    let sounding = true;
    for (let at = start; at < end;) {
      const count = min(end - at, this.#sendDueMessages());
      sounding = this.synthesiser.mixInto(output, at, at + count);
      at += count;
      this.#sample += count;
    }
    return sounding || this.#loops > 0;
  }

  /** Returns the number of samples until the next message. */
  #sendDueMessages(): number {
    const { messages, duration } = this.song;
    while (this.#loops > 0) {
      const message = messages.at(this.#next);
      const wait = ceil(this.#origin + (message?.time ?? duration) / this.passage.step) - this.#sample;
      if (wait > 0) return wait;
      if (message) {
        this.synthesiser.send(message.status, message.data1, message.data2);
        this.#next++;
      } else {
        this.synthesiser.releaseAll();
        // A sample for each message bounds the work of a short loop that is crammed with them.
        this.#origin += max(messages.length, duration / this.passage.step);
        this.#next = 0;
        this.#loops--;
      }
    }
    return Infinity;
  }
}
