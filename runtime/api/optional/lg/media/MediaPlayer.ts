import { checkRange, notNull } from '#api/java/lang/checks';
import { ArrayIndexOutOfBoundsException } from '#api/java/lang/exceptions';
import { SoloPlayback } from '#api/javax/microedition/media/solo-playback';
import { readResourceUrl } from '#api/javax/microedition/media/sources';

const MAX_VOLUME = 5;

/** Plays SMAF, MIDI and the other formats on an LG handset. A sound that cannot be decoded is silent. */
export class MediaPlayer {
  readonly #playback = new SoloPlayback();
  #loops = false;

  /** Names a file of the JAR. */
  setMediaLocation(location: string): void {
    this.#playback.open(readResourceUrl(notNull(location)));
  }

  setMediaSource(buffer: Int8Array, offset = 0, length = notNull(buffer).length): void {
    checkRange(buffer, offset | 0, length | 0, ArrayIndexOutOfBoundsException);
    this.#playback.open(buffer.subarray(offset | 0, (offset | 0) + (length | 0)));
  }

  isPlayBackLoop(): boolean {
    return this.#loops;
  }

  /** It holds from the next start. */
  setPlayBackLoop(val: boolean): void {
    this.#loops = Boolean(val);
  }

  /** The levels that there are. */
  getVolumeLevel(): string {
    return Array.from({ length: MAX_VOLUME + 1 }, (_, level) => level).join(',');
  }

  /** From "0" to "5". */
  setVolumeLevel(volumeString: string): void {
    const level = Number.parseInt(volumeString, 10);
    if (level >= 0) this.#playback.adjust({ gain: Math.min(1, level / MAX_VOLUME) });
  }

  start(): void {
    this.#playback.play(this.#loops ? Infinity : 1);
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
