import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { positive, within } from '#api/javax/microedition/media/arguments';
import { NO_SOUND, Playback } from '#api/javax/microedition/media/playback';
import { readSound } from '#api/javax/microedition/media/speaker';
import { isRingTone, readRingTone } from '#audio/formats/ring-tone';
import { Tune } from '#audio/formats/tune';
import { type Clip, currentPhone } from '#kernel';
import type { SoundListener } from './SoundListener';

const HIGHEST_FREQUENCY = 13288;
const MAX_GAIN = 255;
const CONCURRENT_WAVS = 8;

/** Tones are monophonic: a new one interrupts the last. */
class Buzzer {
  interrupt: (() => void) | null = null;
}

function checkFormat(type: number): void {
  if (type !== Sound.FORMAT_TONE && type !== Sound.FORMAT_WAV)
    throw new IllegalArgumentException(`No format ${type}`);
}

/** Nokia's sound from before MIDP 2.0: a beep, an over-the-air ringing tone or a WAV file. */
export class Sound {
  static readonly FORMAT_TONE = 1;
  static readonly FORMAT_WAV = 5;
  static readonly SOUND_PLAYING = 0;
  static readonly SOUND_STOPPED = 1;
  static readonly SOUND_UNINITIALIZED = 3;

  readonly #playback = new Playback(currentPhone());
  #state: number = Sound.SOUND_UNINITIALIZED;
  #isTone = false;
  /** The passes of the last `play`, or 0 if there has been none. */
  #loops = 0;
  #gain = MAX_GAIN;
  #listener: SoundListener | null = null;

  constructor(freq: number, duration: number);
  constructor(data: Int8Array, type: number);
  constructor(source: number | Int8Array, detail: number) {
    this.#playback.onMilestone = (milestone) => {
      if (milestone === 'ended') this.#enter(Sound.SOUND_STOPPED);
    };
    this.#init(source, detail);
  }

  static getSupportedFormats(): Int32Array {
    return Int32Array.of(Sound.FORMAT_TONE, Sound.FORMAT_WAV);
  }

  static getConcurrentSoundCount(type: number): number {
    checkFormat(type);
    return type === Sound.FORMAT_TONE ? 1 : CONCURRENT_WAVS;
  }

  /** `freq` is in hertz, where 0 is silence, and `duration` in milliseconds. */
  init(freq: number, duration: number): void;
  init(data: Int8Array, type: number): void;
  init(source: number | Int8Array, detail: number): void {
    this.#init(source, detail);
  }

  getState(): number {
    return this.#state;
  }

  /** Plays from the beginning, `loop` times. 0 is for ever. */
  play(loop: number): void {
    if ((loop | 0) < 0) throw new IllegalArgumentException(`A loop count of ${loop | 0}`);
    this.#play(loop | 0 || Infinity);
  }

  stop(): void {
    this.#stop();
  }

  /** A tone starts again from its beginning. */
  resume(): void {
    if (this.#state !== Sound.SOUND_STOPPED || this.#loops === 0) return;
    if (this.#isTone) return this.#play(this.#loops);
    this.#playback.start();
    this.#enter(Sound.SOUND_PLAYING);
  }

  release(): void {
    this.#release();
  }

  getGain(): number {
    return this.#gain;
  }

  /** From 0 to 255. */
  setGain(gain: number): void {
    this.#gain = Math.max(0, Math.min(MAX_GAIN, gain | 0));
    this.#playback.adjust({ gain: this.#gain / MAX_GAIN });
  }

  setSoundListener(listener: SoundListener | null): void {
    this.#listener = listener;
  }

  #init(source: number | Int8Array, detail: number): void {
    this.#release();
    const clip = readSound(() => this.#clipOf(source, detail), IllegalArgumentException);
    this.#playback.load(clip);
    this.#isTone = clip.format === 'tones';
    this.#enter(Sound.SOUND_STOPPED);
  }

  #clipOf(source: number | Int8Array, detail: number): Clip {
    if (typeof source === 'number') {
      const duration = positive(Math.min(Number(detail), 0x7fffffff), 'duration');
      return new Tune().add(within(source, 0, HIGHEST_FREQUENCY, 'frequency'), duration).toClip();
    }
    const data = new Uint8Array(notNull(source));
    checkFormat(detail);
    return isRingTone(data) ? readRingTone(data) : this.#playback.speaker.open(source);
  }

  #play(loops: number): void {
    if (this.#state === Sound.SOUND_UNINITIALIZED) return;
    this.#stop();
    if (this.#isTone) {
      const buzzer = currentPhone().service(Buzzer);
      buzzer.interrupt?.();
      buzzer.interrupt = () => {
        if (this.#isTone) this.#stop();
      };
    }
    this.#playback.restart((this.#loops = loops));
    this.#enter(Sound.SOUND_PLAYING);
  }

  #stop(): void {
    if (this.#state !== Sound.SOUND_PLAYING) return;
    this.#playback.stop();
    this.#enter(Sound.SOUND_STOPPED);
  }

  #release(): void {
    if (this.#state === Sound.SOUND_UNINITIALIZED) return;
    this.#stop();
    this.#playback.load(NO_SOUND);
    this.#loops = 0;
    this.#enter(Sound.SOUND_UNINITIALIZED);
  }

  #enter(state: number): void {
    this.#state = state;
    const listener = this.#listener;
    if (listener) this.#playback.speaker.notify(() => listener.soundStateChanged(this, state));
  }
}
