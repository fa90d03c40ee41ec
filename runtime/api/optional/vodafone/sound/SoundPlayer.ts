import { notNull } from '#api/java/lang/checks';
import { IllegalStateException } from '#api/java/lang/exceptions';
import { within } from '#api/javax/microedition/media/arguments';
import { TRACK_COUNT } from '#api/javax/microedition/media/track';
import { TrackPool } from '#api/javax/microedition/media/track-pool';
import { currentPhone } from '#kernel';
import type { Sound } from './Sound';
import { SoundTrack, trackOf } from './SoundTrack';

/** Hands out the tracks on which sounds play together. */
export class SoundPlayer {
  readonly #pool = new TrackPool<SoundTrack, Sound>();

  static getPlayer(): SoundPlayer {
    return currentPhone().service(SoundPlayer);
  }

  getTrackCount(): number {
    return TRACK_COUNT;
  }

  /** Without a number, the highest track that is free. */
  getTrack(track?: number): SoundTrack {
    const { tracks } = this.#pool;
    const id = track === undefined ? tracks.lastIndexOf(null) : within(track, 0, TRACK_COUNT - 1, 'track');
    if (tracks[id] !== null) throw new IllegalStateException('The track is not free');
    return this.#pool.take(id, trackOf(new SoundTrack(id)));
  }

  disposeTrack(t: SoundTrack): void {
    this.#pool.free(trackOf(notNull(t)));
  }

  disposePlayer(): void {
    this.#pool.freeAll();
  }

  /** Stops every track, and takes its sound away. */
  kill(): void {
    this.#pool.all('close');
  }

  pause(): void {
    this.#pool.all('pause');
  }

  resume(): void {
    this.#pool.all('resume');
  }
}
