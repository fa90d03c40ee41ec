import { notNull } from '#api/java/lang/checks';
import { IllegalStateException } from '#api/java/lang/exceptions';
import { TRACK_EVENTS, Track } from '#api/javax/microedition/media/track';
import type { Blocking } from '#kernel';
import type { Sound } from './Sound';

export const SoundEventType = Object.freeze({
  EV_END: TRACK_EVENTS.ended,
  EV_LOOP: TRACK_EVENTS.looped,
  EV_PAUSE: TRACK_EVENTS.paused,
  EV_USER_0: 0,
  EV_USER_1: 1,
  EV_USER_2: 2,
  EV_USER_3: 3,
  EV_USER_4: 4,
  EV_USER_5: 5,
  EV_USER_6: 6,
  EV_USER_7: 7,
  EV_USER_8: 8,
  EV_USER_9: 9,
  EV_USER_10: 10,
  EV_USER_11: 11,
  EV_USER_12: 12,
  EV_USER_13: 13,
  EV_USER_14: 14,
  EV_USER_15: 15,
});

export interface SoundTrackListener {
  eventOccurred(event: number): Blocking<void>;
}

export let trackOf: (track: SoundTrack) => Track<SoundTrack, Sound>;

/** Plays one sound at a time. Get it from `SoundPlayer`. A command in the wrong state is ignored. */
export class SoundTrack {
  static readonly NO_DATA = 0;
  static readonly READY = 1;
  static readonly PLAYING = 2;
  static readonly PAUSED = 3;

  readonly #track = new Track<SoundTrack, Sound>(this);
  readonly #id: number;

  static {
    trackOf = (track) => track.#track;
  }

  constructor(id: number) {
    this.#id = id;
  }

  getID(): number {
    return this.#id;
  }

  getState(): number {
    return ['empty', 'ready', 'playing', 'paused'].indexOf(this.#track.state);
  }

  setSound(p: Sound): void {
    this.#checkStopped();
    this.#track.load(notNull(p));
  }

  getSound(): Sound | null {
    return this.#track.sound;
  }

  /** It also ends the synchronisation with other tracks, which keep their sounds. */
  removeSound(): void {
    this.#checkStopped();
    this.#track.close();
  }

  #checkStopped(): void {
    if (this.#track.state === 'playing' || this.#track.state === 'paused')
      throw new IllegalStateException('The track must be stopped first');
  }

  /** Makes this track start and stop with another. */
  setSubjectTo(master: SoundTrack | null): void {
    this.#track.follow(master && master.#track);
  }

  getSyncMaster(): SoundTrack | null {
    return this.#track.master?.owner ?? null;
  }

  setEventListener(l: SoundTrackListener | null): void {
    this.#track.listener = (event) => l?.eventOccurred(event);
  }

  /** `loop` is from 1 to 255, or 0 for ever. */
  play(loop = 1): void {
    this.#track.play(loop);
  }

  stop(): void {
    this.#track.stop();
  }

  pause(): void {
    this.#track.pause();
  }

  resume(): void {
    this.#track.resume();
  }

  mute(mute: boolean): void {
    this.#track.adjust({ isMuted: Boolean(mute) });
  }

  isMute(): boolean {
    return this.#track.isMuted;
  }

  /** From 0 to 127. */
  setVolume(value: number): void {
    this.#track.adjust({ volume: value });
  }

  getVolume(): number {
    return this.#track.volume;
  }

  /** From 0 on the left to 127 on the right. */
  setPanpot(value: number): void {
    this.#track.adjust({ pan: value });
  }

  getPanpot(): number {
    return this.#track.pan;
  }
}
