import { checkRange, notNull } from '#api/java/lang/checks';
import { ArrayIndexOutOfBoundsException } from '#api/java/lang/exceptions';
import { within } from '#api/javax/microedition/media/arguments';
import { SoloPlayback } from '#api/javax/microedition/media/solo-playback';
import { readResource } from '#api/javax/microedition/media/sources';

const MAX_VOLUME = 5;

/** A sound on a Samsung handset. A clip that cannot be decoded is silent. */
export class AudioClip {
  static readonly TYPE_MMF = 1;
  static readonly TYPE_MP3 = 2;
  static readonly TYPE_MIDI = 3;

  readonly #playback = new SoloPlayback();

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
    this.#playback.open(bytes);
  }

  static isSupported(): boolean {
    return true;
  }

  /** Plays `loop` times, and once for 0. `volume` is from 0 to 5. */
  play(loop: number, volume: number): void {
    const loops = within(loop, 0, 255, 'loop count') || 1;
    const gain = within(volume, 0, MAX_VOLUME, 'volume') / MAX_VOLUME;
    this.#playback.adjust({ gain });
    this.#playback.play(loops);
  }

  stop(): void {
    this.#playback.end();
  }

  pause(): void {
    this.#playback.pause();
  }

  resume(): void {
    this.#playback.resume();
  }
}
