import { notNull } from '#api/java/lang/checks';
import { TRACK_COUNT } from '#api/javax/microedition/media/track';
import { TrackPool } from '#api/javax/microedition/media/track-pool';
import { currentPhone } from '#kernel';
import type { PhraseData } from './PhraseData';
import { PhraseTrack, trackOf } from './PhraseTrack';

/** Hands out the tracks on which phrases play together. */
export class PhrasePlayer {
  readonly #pool = new TrackPool<PhraseTrack, PhraseData>();

  static getPlayer(): PhrasePlayer {
    return currentPhone().service(PhrasePlayer);
  }

  /** Tells the listener of a track of an event, as the sound chip does. */
  static handleEvent(ch: number, mode: number): void {
    PhrasePlayer.getPlayer().#pool.tracks[ch]?.notify(mode);
  }

  getTrackCount(): number {
    return TRACK_COUNT;
  }

  /** Null if all are in use. */
  getTrack(): PhraseTrack | null {
    const number = this.#pool.tracks.indexOf(null);
    return number < 0 ? null : this.#pool.take(number, trackOf(new PhraseTrack(number)));
  }

  closeTrack(track: PhraseTrack): void {
    this.#pool.free(trackOf(notNull(track)));
  }

  closePlayer(): void {
    this.#pool.freeAll();
  }

  /** Stops every track, and takes its data away. */
  kill(): void {
    this.#pool.all('unload');
  }

  pause(): void {
    this.#pool.all('pause');
  }

  resume(): void {
    this.#pool.all('resume');
  }
}
