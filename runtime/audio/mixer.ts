import { ClipDecoder, type SourceFactory } from './clip-decoder';
import { passesOf } from './looping';
import { Synthesiser } from './synth/synthesiser';
import type { SoundEvent, Source } from './types';

const { abs, max, min, round } = Math;

export const DEFAULT_SAMPLE_RATE = 44_100;
const MAX_VOICES = 32;
/** A voice takes this long to go from full gain to none, so that stops and changes do not click. */
const RAMP_MS = 4;
/** Sums up to this level pass unchanged. Louder ones are bent, so that they approach 1 and never clip. */
const KNEE = 0.75;
const BLOCK = 4096;

interface Voice {
  readonly phone: number;
  /** Null once it has been stopped or replaced, and only fades out. */
  id: number | null;
  source: Source;
  gain: number;
  target: number;
  /** Set by the first live MIDI message. Such a voice stays through silence, to keep its instruments. */
  live: boolean;
  synthesiser: Synthesiser | null;
  readonly endless: boolean;
}

interface Scheduled {
  readonly event: SoundEvent;
  readonly sample: number;
  readonly start: SourceFactory | null;
}

/**
 * Turns the sound events of phones into one channel of samples. The output depends on the events
 * alone: not on the engine, and not on how it is cut into calls of `render`.
 */
export class Mixer {
  readonly #decoder: ClipDecoder;
  readonly #scratch = new Float32Array(BLOCK);
  /** In order of time. */
  readonly #schedule: Scheduled[] = [];
  #voices: Voice[] = [];
  #sample = 0;

  constructor(readonly sampleRate = DEFAULT_SAMPLE_RATE) {
    this.#decoder = new ClipDecoder(sampleRate);
  }

  /** The phone time up to which sound has been rendered. */
  get time(): number {
    return (this.#sample * 1000) / this.sampleRate;
  }

  /** Takes an event. One whose time has already been rendered takes effect at once. */
  add(event: SoundEvent): void {
    const sample = this.#sampleAt(event.time);
    const start = event.kind === 'play' ? this.#decoder.decode(event.clip) : null;
    const index = this.#schedule.findLastIndex((other) => other.sample <= sample) + 1;
    this.#schedule.splice(index, 0, { event, sample, start });
  }

  /** Waits for MP3 and AMR files to be decoded. Until then they are silent, but keep their place. */
  ready(): Promise<void> {
    return this.#decoder.ready();
  }

  /** Forgets all voices and events, and goes on from a phone time, earlier or later. */
  reset(time: number): void {
    this.#voices = [];
    this.#schedule.length = 0;
    this.#sample = this.#sampleAt(time);
  }

  /** The samples, from -1 to 1, between the end of the last call and a phone time. */
  render(until: number): Float32Array<ArrayBuffer> {
    const output = new Float32Array(max(0, this.#sampleAt(until) - this.#sample));
    const schedule = this.#schedule;
    let next = 0;
    for (let at = 0; at < output.length;) {
      while (next < schedule.length && schedule[next].sample <= this.#sample) this.#perform(schedule[next++]);
      const count = min(BLOCK, output.length - at, (schedule.at(next)?.sample ?? Infinity) - this.#sample);
      this.#voices = this.#voices.filter((voice) => this.#mix(voice, output, at, count));
      at += count;
      this.#sample += count;
    }
    schedule.splice(0, next);
    for (let i = 0; i < output.length; i++) {
      const excess = (abs(output[i]) - KNEE) / (1 - KNEE);
      if (excess > 0) output[i] = (KNEE + ((1 - KNEE) * excess) / (1 + excess)) * (output[i] < 0 ? -1 : 1);
    }
    return output;
  }

  #sampleAt(time: number): number {
    return round((time * this.sampleRate) / 1000);
  }

  #mix(voice: Voice, output: Float32Array, at: number, count: number): boolean {
    const scratch = this.#scratch.fill(0, 0, count);
    const sounding = voice.source.mixInto(scratch, 0, count);
    const slope = 1000 / (RAMP_MS * this.sampleRate);
    const { target } = voice;
    let { gain } = voice;
    for (let i = 0; i < count; i++) {
      if (gain !== target) gain = gain < target ? min(target, gain + slope) : max(target, gain - slope);
      output[at + i] += scratch[i] * gain;
    }
    voice.gain = gain;
    if (!sounding && voice.live) voice.source = voice.synthesiser!;
    return voice.id === null ? sounding && gain > 0 : sounding || voice.live;
  }

  #perform({ event, start }: Scheduled): void {
    const own = this.#voices.filter(({ phone }) => phone === event.phone);
    if (event.kind === 'silence') return own.forEach(fadeOut);
    const voice = own.find(({ id }) => id === event.voice);
    if (event.kind === 'gain') {
      if (voice) voice.target = event.gain;
    } else if (event.kind === 'midi') {
      const synthesiser = voice?.synthesiser ?? new Synthesiser(this.sampleRate);
      Object.assign(voice ?? this.#open(event, synthesiser, false), { synthesiser, live: true });
      synthesiser.send(event.status, event.data1, event.data2);
    } else if (event.kind === 'play') {
      // What the midlet set up by live messages holds for the song that it then starts.
      let synthesiser = voice?.live ? voice.synthesiser : null;
      if (voice?.live) this.#voices.splice(this.#voices.indexOf(voice), 1);
      else if (voice) fadeOut(voice);
      synthesiser?.releaseAll();
      const loops = passesOf(event.clip, event.loops);
      const passage = { from: event.from, loops, step: (event.rate * 1000) / this.sampleRate };
      const source = start!(passage, () => (synthesiser ??= new Synthesiser(this.sampleRate)));
      Object.assign(this.#open(event, source, loops === Infinity), {
        synthesiser,
        live: voice?.live ?? false,
      });
    } else if (voice) fadeOut(voice);
  }

  #open(event: { phone: number; voice: number; gain: number }, source: Source, endless: boolean): Voice {
    const voices = this.#voices;
    // The oldest effect gives way, so that a flood of them does not end the music.
    if (voices.length >= MAX_VOICES)
      voices.splice(
        max(
          0,
          voices.findIndex((voice) => !voice.endless || voice.id === null),
        ),
        1,
      );
    const { phone, voice: id, gain } = event;
    const voice = { phone, id, source, gain, target: gain, live: false, synthesiser: null, endless };
    voices.push(voice);
    return voice;
  }
}

function fadeOut(voice: Voice): void {
  voice.id = null;
  voice.target = 0;
}
