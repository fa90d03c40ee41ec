import { notNull } from '#api/java/lang/checks';
import { IllegalStateException } from '#api/java/lang/exceptions';
import { within } from '#api/javax/microedition/media/arguments';
import { TRACK_COUNT } from '#api/javax/microedition/media/track';
import { currentPhone } from '#kernel';
import { SoundTrack, trackOf } from './SoundTrack';

/** Hands out the tracks on which sounds play together. */
export class SoundPlayer {
  readonly #tracks: (SoundTrack | null)[] = Array.from({ length: TRACK_COUNT }, () => null);

  static getPlayer(): SoundPlayer {
    return currentPhone().service(SoundPlayer);
  }

  getTrackCount(): number {
    return TRACK_COUNT;
  }

  /** Without a number, the highest track that is free. */
  getTrack(track?: number): SoundTrack {
    const id =
      track === undefined ? this.#tracks.lastIndexOf(null) : within(track, 0, TRACK_COUNT - 1, 'track');
    if (this.#tracks[id] !== null) throw new IllegalStateException('The track is not free');
    return (this.#tracks[id] = new SoundTrack(id));
  }

  disposeTrack(t: SoundTrack): void {
    trackOf(notNull(t)).close();
    if (this.#tracks.includes(t)) this.#tracks[t.getID()] = null;
  }

  disposePlayer(): void {
    for (const track of this.#tracks) if (track) this.disposeTrack(track);
  }

  /** Stops every track, and takes its sound away. */
  kill(): void {
    for (const track of this.#tracks) track?.removeSound();
  }

  pause(): void {
    for (const track of this.#tracks) track?.pause();
  }

  resume(): void {
    for (const track of this.#tracks) track?.resume();
  }
}
