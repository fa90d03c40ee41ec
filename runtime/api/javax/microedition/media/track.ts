import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { panOf } from '#audio/midi-messages';
import { type Blocking, type Clip, currentPhone } from '#kernel';
import { within } from './arguments';
import { NO_SOUND, Playback } from './playback';
import { Speaker, readSound } from './speaker';

export type TrackState = 'empty' | 'ready' | 'playing' | 'paused';

/** The events of a track, as LG's and Vodafone's listeners both number them. */
export const TRACK_EVENTS = { ended: -1, looped: -2, paused: -3 } as const;
/** Yamaha's sound chips play this many phrases at once. */
export const TRACK_COUNT = 4;

let clipOf: (sound: PhraseSound) => Clip;

/** A sound that any number of tracks may play. */
export class PhraseSound {
  readonly #size: number;
  readonly #clip: Clip;

  static {
    clipOf = (sound) => sound.#clip;
  }

  constructor(bytes: Int8Array) {
    this.#size = bytes.length;
    this.#clip = readSound(() => currentPhone().service(Speaker).open(bytes), IllegalArgumentException);
  }

  /** In bytes. */
  getSize(): number {
    return this.#size;
  }

  /** The number of tracks that it needs. */
  getUseTracks(): number {
    return 1;
  }
}

/** One of the tracks of a phrase player, as several makers have it. A track starts and stops with its master. */
export class Track<Owner, Sound extends PhraseSound> {
  readonly playback = new Playback(currentPhone());
  readonly followers = new Set<Track<Owner, Sound>>();
  master: Track<Owner, Sound> | null = null;
  /** The maker's object for the sound that is loaded. */
  sound: Sound | null = null;
  state: TrackState = 'empty';
  listener: ((event: number) => Blocking<unknown>) | null = null;
  volume = 100;
  pan = 64;
  isMuted = false;

  /** `owner` is the maker's object for the track. */
  constructor(readonly owner: Owner) {
    this.playback.onMilestone = (milestone) => {
      if (milestone === 'ended') this.state = 'ready';
      this.notify(milestone === 'ended' ? TRACK_EVENTS.ended : TRACK_EVENTS.looped);
    };
    this.adjust({});
  }

  load(sound: Sound): void {
    this.playback.load(this.playback.speaker.share(clipOf(sound)));
    this.sound = sound;
    this.state = 'ready';
  }

  unload(): void {
    this.playback.load(NO_SOUND);
    this.sound = null;
    this.state = 'empty';
  }

  /** Unloads it, and parts it from its master and its followers. */
  close(): void {
    this.unload();
    this.follow(null);
    for (const follower of this.followers) follower.follow(null);
  }

  follow(master: Track<Owner, Sound> | null): void {
    if (master !== null && (master === this || master.master !== null || this.followers.size > 0))
      throw new IllegalArgumentException('A track cannot both lead and follow');
    if (this.master) this.master.followers.delete(this);
    this.master = master;
    if (master) master.followers.add(this);
  }

  /** `volume` and `pan` are from 0 to 127. */
  adjust({ volume = this.volume, pan = this.pan, isMuted = this.isMuted }): void {
    this.volume = within(volume, 0, 127, 'volume');
    this.pan = within(pan, 0, 127, 'pan');
    this.isMuted = isMuted;
    this.playback.adjust({ gain: isMuted ? 0 : this.volume / 127, pan: panOf(this.pan) });
  }

  /** A count of 0 is for ever. */
  play(count: number): void {
    const loops = within(count, 0, 255, 'loop count') || Infinity;
    this.#command(['ready'], 'playing', ({ playback }) => {
      playback.setLoops(loops);
      playback.start();
    });
  }

  pause(): void {
    this.#command(['playing'], 'paused', (track) => {
      track.playback.stop();
      track.notify(TRACK_EVENTS.paused);
    });
  }

  resume(): void {
    this.#command(['paused'], 'playing', ({ playback }) => playback.start());
  }

  stop(): void {
    this.#command(['playing', 'paused'], 'ready', ({ playback }) => {
      playback.stop();
      playback.seek(0);
    });
  }

  seek(position: number): void {
    this.#command(['ready'], 'ready', ({ playback }) => playback.seek(position));
  }

  /** A follower takes no commands of its own. */
  #command(from: TrackState[], to: TrackState, action: (track: Track<Owner, Sound>) => void): void {
    if (this.master !== null || !from.includes(this.state)) return;
    for (const track of [this, ...this.followers].filter(({ state }) => from.includes(state))) {
      action(track);
      track.state = to;
    }
  }

  notify(event: number): void {
    const { listener } = this;
    if (listener) this.playback.speaker.notify(() => listener(event));
  }
}
