import { handedOut } from '#api/handed-out';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { within } from '#api/javax/microedition/media/arguments';
import type { Control } from '#api/javax/microedition/media/Controllable';
import { clamp } from '#api/ui/box';
import type { Placement, SoundEffect, VoiceSettings } from '#kernel/sound';
import { type EffectControl, MAX_INT, MIN_INT, gainOfMillibels, soundOf } from './effects';
import { controlInterfaces } from './names';
import { placementControls } from './player-controls';

/** What one stage does to the sound that passes through it. */
export interface Processing extends Placement {
  /** In semitones. */
  readonly pitch?: number;
  readonly effects: readonly SoundEffect[];
}

export function processed(
  settings: VoiceSettings,
  { gain, pan = 0, pitch = 0, effects }: Processing,
): VoiceSettings {
  return {
    ...settings,
    gain: settings.gain * gain,
    pan: clamp((settings.pan ?? 0) + pan, -1, 1),
    pitch: (settings.pitch ?? 0) + pitch,
    effects: [...(settings.effects ?? []), ...effects],
  };
}

/** Effects with a smaller order come first. */
export class EffectOrderControl {
  static readonly interfaces = controlInterfaces('EffectOrderControl');
  readonly #orders: Map<EffectControl, number>;
  readonly #changed: () => void;

  constructor(effects: readonly EffectControl[], changed: () => void) {
    this.#orders = new Map(effects.map((effect, order) => [effect, order]));
    this.#changed = changed;
  }

  getEffectOrder(effect: EffectControl): number {
    const order = this.#orders.get(effect);
    if (order === undefined) throw new IllegalArgumentException('The effect belongs elsewhere');
    return order;
  }

  setEffectOrder(effect: EffectControl, order: number): number {
    this.getEffectOrder(effect);
    this.#orders.set(effect, order | 0);
    this.#changed();
    return order | 0;
  }

  getEffectOrders(): EffectControl[] {
    return [...this.#orders].sort(([, first], [, second]) => first - second).map(([effect]) => effect);
  }
}

/** How much of a module's sound goes to the global reverb, in millibels. */
export class ReverbSourceControl {
  static readonly interfaces = controlInterfaces('audioeffect/ReverbSourceControl');
  static readonly DISCONNECT = MAX_INT;
  readonly #changed: () => void;
  #level = 0;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  getRoomLevel(): number {
    return this.#level;
  }

  setRoomLevel(level: number): void {
    this.#level = level === ReverbSourceControl.DISCONNECT ? level : within(level, MIN_INT, 0, 'level');
    this.#changed();
  }
}

export function roomGainOf(control: ReverbSourceControl): number {
  const level = control.getRoomLevel();
  return level === ReverbSourceControl.DISCONNECT ? 0 : gainOfMillibels(level);
}

/** A volume, a pan and a chain of effects, with their controls. */
export class Bus {
  readonly controls: readonly Control[];
  readonly #order: EffectOrderControl;
  #placement: Placement = { gain: 1 };

  constructor(kinds: readonly (new (changed: () => void) => EffectControl)[], changed: () => void) {
    const effects = kinds.map((Kind) => new Kind(changed));
    this.#order = new EffectOrderControl(effects, changed);
    const placement = placementControls((changes) => {
      this.#placement = { ...this.#placement, ...changes };
      changed();
    });
    this.controls = [...placement, ...effects, this.#order];
  }

  get processing(): Processing {
    return {
      ...this.#placement,
      effects: this.#order.getEffectOrders().flatMap((effect) => soundOf(effect) ?? []),
    };
  }
}

handedOut(EffectOrderControl, ReverbSourceControl);
