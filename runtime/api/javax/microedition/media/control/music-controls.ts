import { handedOut } from '#api/handed-out';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import type { Metadata } from '#kernel';
import type { Playback } from '../playback';
import type { MetaDataControl, PitchControl, TempoControl } from './interfaces';
import { type ControlledPlayer, PlayerRate } from './player-controls';

const { max, min, round } = Math;

/** In thousandths of a beat a minute. The specification asks for at least 10 to 300 beats. */
const MIN_TEMPO = 10_000;
const MAX_TEMPO = 500_000;
/** In thousandths of a semitone. */
const MAX_PITCH = 24_000;

export class PlayerTempo extends PlayerRate implements TempoControl {
  static override readonly interfaces = [
    'javax/microedition/media/control/TempoControl',
    ...PlayerRate.interfaces,
  ];
  readonly #playback: Playback;

  constructor(player: ControlledPlayer) {
    super(player);
    this.#playback = player.playback;
  }

  getTempo(): number {
    return round(this.#playback.tempo * 1000);
  }

  setTempo(millitempo: number): number {
    this.#playback.setTempo(max(MIN_TEMPO, min(MAX_TEMPO, millitempo | 0)) / 1000);
    return this.getTempo();
  }
}

export class PlayerPitch implements PitchControl {
  static readonly interfaces = ['javax/microedition/media/control/PitchControl'];
  readonly #playback: Playback;
  #pitch = 0;

  constructor(player: ControlledPlayer) {
    this.#playback = player.playback;
  }

  getMaxPitch(): number {
    return MAX_PITCH;
  }

  getMinPitch(): number {
    return -MAX_PITCH;
  }

  getPitch(): number {
    return this.#pitch;
  }

  setPitch(millisemitones: number): number {
    this.#pitch = max(-MAX_PITCH, min(MAX_PITCH, millisemitones | 0));
    this.#playback.adjust({ pitch: this.#pitch / 1000 });
    return this.#pitch;
  }
}

export class PlayerMetaData implements MetaDataControl {
  static readonly interfaces = ['javax/microedition/media/control/MetaDataControl'];
  readonly #metadata: Metadata;

  constructor(player: ControlledPlayer) {
    this.#metadata = player.playback.clip.metadata ?? {};
  }

  getKeys(): string[] {
    return ['author', 'copyright', 'date', 'title'];
  }

  getKeyValue(key: string): string | null {
    if (!this.getKeys().includes(key)) throw new IllegalArgumentException(`No key ${key}`);
    return this.#metadata[key as keyof Metadata] ?? null;
  }
}

handedOut(PlayerTempo, PlayerPitch, PlayerMetaData);
