import { notNull } from '#api/java/lang/checks';
import { TRACK_COUNT } from '#api/javax/microedition/media/track';
import { currentPhone } from '#kernel';
import { PhraseTrack, trackOf } from './PhraseTrack';

/** Hands out the tracks on which phrases play together. */
export class PhrasePlayer {
  readonly #tracks: (PhraseTrack | null)[] = Array.from({ length: TRACK_COUNT }, () => null);

  static getPlayer(): PhrasePlayer {
    return currentPhone().service(PhrasePlayer);
  }

  /** Tells the listener of a track of an event, as the sound chip does. */
  static handleEvent(ch: number, mode: number): void {
    const track = PhrasePlayer.getPlayer().#tracks[ch];
    if (track) trackOf(track).notify(mode);
  }

  getTrackCount(): number {
    return TRACK_COUNT;
  }

  /** Null if all are in use. */
  getTrack(): PhraseTrack | null {
    const number = this.#tracks.indexOf(null);
    return number < 0 ? null : (this.#tracks[number] = new PhraseTrack(number));
  }

  closeTrack(track: PhraseTrack): void {
    trackOf(notNull(track)).close();
    if (this.#tracks.includes(track)) this.#tracks[track.getNumber()] = null;
  }

  closePlayer(): void {
    for (const track of this.#tracks) if (track) this.closeTrack(track);
  }

  /** Stops every track, and takes its data away. */
  kill(): void {
    for (const track of this.#tracks) track?.removePhraseData();
  }

  pause(): void {
    for (const track of this.#tracks) track?.pause();
  }

  resume(): void {
    for (const track of this.#tracks) track?.resume();
  }
}
