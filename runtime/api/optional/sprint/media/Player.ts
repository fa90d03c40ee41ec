import { notNull } from '#api/java/lang/checks';
import { within } from '#api/javax/microedition/media/arguments';
import { vibrate } from '#api/javax/microedition/media/effects';
import { NO_SOUND, Playback } from '#api/javax/microedition/media/playback';
import { Speaker } from '#api/javax/microedition/media/speaker';
import { type Blocking, type Phone, currentPhone } from '#kernel';
import type { Clip } from './Clip';
import type { DualTone } from './DualTone';
import { type Playable, partsOf } from './playable';

export interface PlayerListener {
  /** `source` is the Clip or the DualTone. */
  playerUpdate(event: number, source: unknown): Blocking<void>;
}

export const PlayerListener = Object.freeze({
  AUDIO_DEVICE_UNAVAILABLE: 0,
  END_OF_DATA: 1,
  ERROR: 2,
  STARTED: 3,
  STOPPED: 4,
  PAUSED: 5,
  RESUME: 6,
  PREEMPTED: 7,
});

/** The foreground or the background: it plays one Playable at a time. */
class Layer {
  playing: Playable | null = null;
  readonly #playbacks: Playback[];

  constructor(
    phone: Phone,
    private readonly notify: (event: number, source: Playable) => void,
  ) {
    this.#playbacks = [new Playback(phone), new Playback(phone)];
    this.#playbacks[0].onMilestone = (milestone) => {
      if (milestone === 'ended') this.end(PlayerListener.END_OF_DATA);
    };
  }

  /** A sound gives way only to one whose priority is at least its own. */
  play(playable: Playable, repeats: number): void {
    const { clips, priority, vibration } = partsOf(notNull(playable));
    const loops = within(repeats, -1, 0x7fffffff, 'repeat count') + 1 || Infinity;
    if (this.playing !== null && priority < partsOf(this.playing).priority)
      return this.notify(PlayerListener.AUDIO_DEVICE_UNAVAILABLE, playable);
    this.end(PlayerListener.PREEMPTED);
    this.playing = playable;
    clips.forEach((clip, index) => {
      const playback = this.#playbacks[index];
      playback.load(playback.speaker.share(clip));
      playback.restart(loops);
    });
    if (vibration > 0) vibrate(vibration);
    this.notify(PlayerListener.STARTED, playable);
  }

  end(event: number): void {
    if (this.playing !== null) this.notify(event, this.playing);
    this.playing = null;
    for (const playback of this.#playbacks) playback.load(NO_SOUND);
  }

  setPaused(isPaused: boolean): void {
    if (this.playing === null || this.#playbacks[0].playing !== isPaused) return;
    for (const playback of this.#playbacks) playback[isPaused ? 'stop' : 'start']();
    this.notify(isPaused ? PlayerListener.PAUSED : PlayerListener.RESUME, this.playing);
  }
}

class SoundDevice {
  listener: PlayerListener | null = null;
  readonly layers: readonly [foreground: Layer, background: Layer];

  constructor(phone: Phone) {
    const notify = (event: number, source: Playable): void => {
      const { listener } = this;
      if (listener) phone.service(Speaker).notify(() => listener.playerUpdate(event, source));
    };
    this.layers = [new Layer(phone, notify), new Layer(phone, notify)];
  }
}

const device = (): SoundDevice => currentPhone().service(SoundDevice);

/** Plays one sound in the foreground, over one in the background. `repeat` counts the passes after the first, and is -1 for ever. */
export class Player {
  private constructor() {}

  static play(sound: Clip | DualTone, repeat: number): void {
    device().layers[0].play(sound, repeat);
  }

  static playBackground(clip: Clip, repeat: number): void {
    device().layers[1].play(clip, repeat);
  }

  static pause(): void {
    for (const layer of device().layers) layer.setPaused(true);
  }

  static resume(): void {
    for (const layer of device().layers) layer.setPaused(false);
  }

  static stop(): void {
    for (const layer of device().layers) layer.end(PlayerListener.STOPPED);
  }

  /** It replaces the listener before it. */
  static addPlayerListener(listener: PlayerListener | null): void {
    device().listener = listener;
  }
}
