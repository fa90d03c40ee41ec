import { checkRange, notNull } from '#api/java/lang/checks';
import { ArrayIndexOutOfBoundsException } from '#api/java/lang/exceptions';
import { within } from '#api/javax/microedition/media/arguments';
import { Playback } from '#api/javax/microedition/media/playback';
import { readResource } from '#api/javax/microedition/media/sources';
import { SoundError } from '#audio/sound-error';
import { currentPhone } from '#kernel';

const MAX_VOLUME = 5;

/** Only one clip is heard at a time. */
class ActiveClip {
  playback: Playback | null = null;
}

/** A sound on a Samsung handset. A clip that cannot be decoded is silent. */
export class AudioClip {
  static readonly TYPE_MMF = 1;
  static readonly TYPE_MP3 = 2;
  static readonly TYPE_MIDI = 3;

  readonly #playback = new Playback(currentPhone());
  #paused = false;

  constructor(type: number, filename: string);
  constructor(type: number, audioData: Int8Array, audioOffset: number, audioLength: number);
  constructor(type: number, source: string | Int8Array, audioOffset = 0, audioLength = 0) {
    within(type, AudioClip.TYPE_MMF, AudioClip.TYPE_MIDI, 'type');
    const [start, length] = [audioOffset | 0, audioLength | 0];
    checkRange(notNull(source), start, length, ArrayIndexOutOfBoundsException);
    const bytes =
      typeof source === 'string'
        ? readResource(source.replaceAll('\\', '/'))
        : source.subarray(start, start + length);
    try {
      this.#playback.load(this.#playback.speaker.open(bytes));
    } catch (error) {
      // The API has no exception for bad data.
      if (!(error instanceof SoundError)) throw error;
    }
  }

  static isSupported(): boolean {
    return true;
  }

  /** Plays `loop` times, and once for 0. `volume` is from 0 to 5. */
  play(loop: number, volume: number): void {
    const loops = within(loop, 0, 255, 'loop count') || 1;
    const gain = within(volume, 0, MAX_VOLUME, 'volume') / MAX_VOLUME;
    this.#becomeActive();
    this.#playback.adjust({ gain });
    this.#playback.restart(loops);
  }

  stop(): void {
    this.#paused = false;
    this.#playback.stop();
  }

  pause(): void {
    this.#paused ||= this.#playback.playing;
    this.#playback.stop();
  }

  resume(): void {
    if (!this.#paused) return;
    this.#becomeActive();
    this.#playback.start();
  }

  #becomeActive(): void {
    const active = currentPhone().service(ActiveClip);
    active.playback?.stop();
    active.playback = this.#playback;
    this.#paused = false;
  }
}
