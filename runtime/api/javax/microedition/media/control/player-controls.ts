import { handedOut } from '#api/handed-out';
import { IllegalArgumentException, IllegalStateException } from '#api/java/lang/exceptions';
import { readToneSequence } from '#audio/formats/tone-sequence';
import { charge } from '#kernel';
import type { Placement } from '#kernel/sound';
import type { Control } from '../Controllable';
import type { Playback } from '../playback';
import { Player } from '../Player';
import { PlayerListener } from '../PlayerListener';
import { readSound } from '../speaker';
import { type RateControl, StopTimeControl, type ToneControl, type VolumeControl } from './interfaces';

const { max, min, round } = Math;

const NORMAL_RATE = 100_000;
const MIN_RATE = 25_000;
const MAX_RATE = 400_000;
const CYCLES_A_TONE = 10;

/** What a control may do to its player. */
export interface ControlledPlayer {
  readonly playback: Playback;
  /** The player's controls, which are complete once it has been made. */
  readonly controls: readonly Control[];
  state(): number;
  post(event: string, data: unknown): void;
}

/** What a control of volume or pan changes: a player, or something that stands for several. */
export interface Adjustable extends Pick<ControlledPlayer, 'post'> {
  readonly playback: { adjust(changes: Partial<Placement>): void };
}

export type ControlType = new (player: ControlledPlayer) => Control;

export class PlayerVolume implements VolumeControl {
  static readonly interfaces = ['javax/microedition/media/control/VolumeControl'];
  readonly #player: Adjustable;
  #level = 100;
  #muted = false;

  constructor(player: Adjustable) {
    this.#player = player;
  }

  getLevel(): number {
    return this.#level;
  }

  setLevel(level: number): number {
    this.#change(max(0, min(100, level | 0)), this.#muted);
    return this.#level;
  }

  isMuted(): boolean {
    return this.#muted;
  }

  setMute(mute: boolean): void {
    this.#change(this.#level, Boolean(mute));
  }

  #change(level: number, muted: boolean): void {
    if (level === this.#level && muted === this.#muted) return;
    this.#level = level;
    this.#muted = muted;
    this.#player.playback.adjust({ gain: muted ? 0 : level / 100 });
    this.#player.post(PlayerListener.VOLUME_CHANGED, this);
  }
}

export class PlayerTones implements ToneControl {
  static readonly interfaces = ['javax/microedition/media/control/ToneControl'];
  readonly #player: ControlledPlayer;

  constructor(player: ControlledPlayer) {
    this.#player = player;
  }

  setSequence(sequence: Int8Array): void {
    if (this.#player.state() >= Player.PREFETCHED)
      throw new IllegalStateException('The player is prefetched');
    if (!sequence) throw new IllegalArgumentException('No tone sequence');
    const clip = readSound(() => readToneSequence(new Int8Array(sequence)), IllegalArgumentException);
    charge(clip.tones.length * CYCLES_A_TONE);
    this.#player.playback.load(clip);
  }
}

export class PlayerStopTime implements StopTimeControl {
  static readonly interfaces = ['javax/microedition/media/control/StopTimeControl'];
  readonly #playback: Playback;

  constructor(player: ControlledPlayer) {
    this.#playback = player.playback;
  }

  getStopTime(): number | bigint {
    const { stopTime } = this.#playback;
    return stopTime === Infinity ? StopTimeControl.RESET : round(stopTime * 1000);
  }

  setStopTime(stopTime: number | bigint): void {
    const playback = this.#playback;
    const time = stopTime < StopTimeControl.RESET ? Number(stopTime) / 1000 : Infinity;
    if (playback.playing && playback.stopTime !== Infinity && time !== Infinity) {
      throw new IllegalStateException('The started player already has a stop time');
    }
    playback.setStopTime(time);
  }
}

export class PlayerRate implements RateControl {
  static readonly interfaces = ['javax/microedition/media/control/RateControl'];
  readonly #playback: Playback;

  constructor(player: ControlledPlayer) {
    this.#playback = player.playback;
  }

  getMaxRate(): number {
    return MAX_RATE;
  }

  getMinRate(): number {
    return MIN_RATE;
  }

  getRate(): number {
    return round(this.#playback.rate * NORMAL_RATE);
  }

  setRate(millirate: number): number {
    this.#playback.setRate(max(MIN_RATE, min(MAX_RATE, millirate | 0)) / NORMAL_RATE);
    return this.getRate();
  }
}

handedOut(PlayerVolume, PlayerTones, PlayerStopTime, PlayerRate);
