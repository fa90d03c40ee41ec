import { notNull } from '#api/java/lang/checks';
import { TRACK_EVENTS, Track } from '#api/javax/microedition/media/track';
import type { Blocking } from '#kernel';
import type { PhraseData } from './PhraseData';

export interface PhraseTrackListener {
  /** `event` is -1 at the end, and -2 at the end of a pass that is not the last. */
  eventNotify(trackNumber: number, event: number): Blocking<void>;
}

export let trackOf: (track: PhraseTrack) => Track<PhraseTrack, PhraseData>;

/** Plays one phrase at a time. Get it from `PhrasePlayer`. A call in the wrong state is ignored. */
export class PhraseTrack {
  static readonly DEFAULT_PANPOT = 64;
  static readonly DEFAULT_VOLUME = 100;
  static readonly NO_DATA = 1;
  static readonly READY = 2;
  static readonly PLAY = 3;
  static readonly ENDING = 4;
  static readonly PAUSE = 5;
  static readonly MASTER = 0;
  static readonly SLAVE = 1;

  readonly #track = new Track<PhraseTrack, PhraseData>(this);
  readonly #number: number;

  static {
    trackOf = (track) => track.#track;
  }

  constructor(number: number) {
    this.#number = number;
  }

  getNumber(): number {
    return this.#number;
  }

  getState(): number {
    const { NO_DATA, READY, PLAY, PAUSE } = PhraseTrack;
    return { empty: NO_DATA, ready: READY, playing: PLAY, paused: PAUSE }[this.#track.state];
  }

  setPhraseData(data: PhraseData): void {
    this.#track.load(notNull(data));
  }

  getPhraseData(): PhraseData | null {
    return this.#track.sound;
  }

  /** The tracks that follow it lose their data too. */
  removePhraseData(): void {
    for (const track of [this.#track, ...this.#track.followers]) track.unload();
  }

  /** Makes this track start and stop with another. */
  setMaster(master: PhraseTrack | null): void {
    this.#track.follow(master && master.#track);
  }

  getMaster(): PhraseTrack | null {
    return this.#track.master?.owner ?? null;
  }

  getIsMaster(): number {
    return this.#track.master === null ? PhraseTrack.MASTER : PhraseTrack.SLAVE;
  }

  setPhraseTrackListener(listener: PhraseTrackListener | null): void {
    this.#track.listener = (event) =>
      event !== TRACK_EVENTS.paused && listener?.eventNotify(this.#number, event);
  }

  getPanpot(): number {
    return this.#track.pan;
  }

  /** From 0 on the left to 127 on the right. */
  setPanpot(panpot: number): void {
    this.#track.adjust({ pan: panpot });
  }

  getVolume(): number {
    return this.#track.volume;
  }

  /** From 0 to 127, or -1 for the default. */
  setVolume(volume: number): void {
    this.#track.adjust({ volume: volume === -1 ? PhraseTrack.DEFAULT_VOLUME : volume });
  }

  getMute(): boolean {
    return this.#track.volume === 0;
  }

  setMute(mute: boolean): void {
    this.#track.adjust({ volume: mute ? 0 : PhraseTrack.DEFAULT_VOLUME });
  }

  /** `loop` is from 1 to 255, or 0 for ever. */
  play(loop = 1): void {
    this.#track.play(loop);
  }

  pause(): void {
    this.#track.pause();
  }

  resume(): void {
    this.#track.resume();
  }

  stop(): void {
    this.#track.stop();
  }

  /** Times are in milliseconds. */
  getPlayingTime(): number {
    return Math.round(this.#track.playback.duration);
  }

  getPosition(): number {
    return Math.round(this.#track.playback.position);
  }

  seek(pos: number): void {
    this.#track.seek(pos | 0);
  }
}
