import { TRACK_COUNT, type PhraseSound, type Track } from './track';

/** The tracks of a phrase player by their numbers, with null for each that is free. */
export class TrackPool<Owner, Sound extends PhraseSound> {
  readonly tracks: (Track<Owner, Sound> | null)[] = Array.from({ length: TRACK_COUNT }, () => null);

  take(number: number, track: Track<Owner, Sound>): Owner {
    return (this.tracks[number] = track).owner;
  }

  free(track: Track<Owner, Sound>): void {
    track.close();
    if (this.tracks.includes(track)) this.tracks[this.tracks.indexOf(track)] = null;
  }

  freeAll(): void {
    for (const track of this.tracks) if (track) this.free(track);
  }

  all(command: 'pause' | 'resume' | 'unload' | 'close'): void {
    for (const track of this.tracks) track?.[command]();
  }
}
