import { ClipDecoder, type SourceFactory } from './clip-decoder';
import { passesOf } from './looping';
import { FmSynthesiser } from './synth/fm-synthesiser';
import type { SoundEvent, Stereo, Synthesiser, SynthesiserFactory, VoiceSettings } from './types';
import { Voice } from './voice';

const { abs, max, min, round } = Math;

export const DEFAULT_SAMPLE_RATE = 44_100;
const MAX_VOICES = 32;
/** Sums up to this level pass unchanged. Louder ones are compressed, so that they approach 1 and never clip. */
const KNEE = 0.75;
const BLOCK = 4096;

interface Scheduled {
  readonly event: SoundEvent;
  readonly sample: number;
  readonly start: SourceFactory | null;
}

const silence = (length: number): Stereo => [new Float32Array(length), new Float32Array(length)];

/**
 * Turns the sound events of phones into stereo samples. The output depends on the events alone: not on
 * the JavaScript engine, and not on how it is cut into calls of `render`.
 */
export class Mixer {
  readonly #decoder: ClipDecoder;
  readonly #scratch = silence(BLOCK);
  /** In order of time. */
  readonly #schedule: Scheduled[] = [];
  #voices: Voice[] = [];
  #sample = 0;

  /** Songs play on the built-in synthesiser, unless `loadSoundFont` has given another. */
  constructor(
    readonly sampleRate = DEFAULT_SAMPLE_RATE,
    private readonly newSynthesiser: SynthesiserFactory = (...settings) => new FmSynthesiser(...settings),
  ) {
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
  render(until: number): Stereo {
    const length = max(0, this.#sampleAt(until) - this.#sample);
    const output = silence(length);
    const schedule = this.#schedule;
    let next = 0;
    for (let at = 0; at < length;) {
      while (next < schedule.length && schedule[next].sample <= this.#sample) this.#perform(schedule[next++]);
      const count = min(BLOCK, length - at, (schedule.at(next)?.sample ?? Infinity) - this.#sample);
      this.#voices = this.#voices.filter((voice) => voice.mixInto(output, at, count, this.#scratch));
      at += count;
      this.#sample += count;
    }
    schedule.splice(0, next);
    output.forEach(compress);
    return output;
  }

  #sampleAt(time: number): number {
    return round((time * this.sampleRate) / 1000);
  }

  #perform({ event, start }: Scheduled): void {
    const own = this.#voices.filter(({ phone }) => phone === event.phone);
    if (event.kind === 'silence') return own.forEach((voice) => voice.fadeOut());
    const present = own.find(({ id }) => id === event.voice);
    if (event.kind === 'stop') return present?.fadeOut();
    if (event.kind === 'adjust') return present?.adjust(event);
    if (event.kind === 'midi') {
      const voice = present ?? this.#open(event);
      voice.isLive = true;
      voice.source ??= this.#synthesiserOf(voice);
      return this.#synthesiserOf(voice).send(event.status, event.data1, event.data2);
    }
    // What the midlet set up by live messages holds for the song that it then starts.
    if (present?.isLive === false) present.fadeOut();
    const voice = present?.isLive ? present : this.#open(event);
    const loops = passesOf(event.clip, event.loops);
    voice.adjust(event);
    voice.synthesiser?.releaseAll();
    voice.isEndless = loops === Infinity;
    voice.source = start!({ from: event.from, loops }, voice.modulation, () => this.#synthesiserOf(voice));
  }

  #synthesiserOf(voice: Voice): Synthesiser {
    return (voice.synthesiser ??= this.newSynthesiser(this.sampleRate, voice.modulation));
  }

  #open(event: VoiceSettings & { phone: number; voice: number }): Voice {
    const voices = this.#voices;
    // The oldest sound effect gives way, so that a flood of them does not end the music.
    const oldest = voices.findIndex((voice) => !voice.isEndless || voice.id === null);
    if (voices.length >= MAX_VOICES) voices.splice(max(0, oldest), 1);
    const voice = new Voice(event.phone, event.voice, event, this.sampleRate);
    voices.push(voice);
    return voice;
  }
}

function compress(samples: Float32Array): void {
  for (let i = 0; i < samples.length; i++) {
    const excess = (abs(samples[i]) - KNEE) / (1 - KNEE);
    if (excess > 0) samples[i] = (KNEE + ((1 - KNEE) * excess) / (1 + excess)) * (samples[i] < 0 ? -1 : 1);
  }
}
