import { handedOut } from '#api/handed-out';
import { within } from '#api/javax/microedition/media/arguments';
import { findControl } from '#api/javax/microedition/media/control/find-control';
import {
  type Adjustable,
  type ControlType,
  type ControlledPlayer,
  PlayerVolume,
} from '#api/javax/microedition/media/control/player-controls';
import type { Control } from '#api/javax/microedition/media/Controllable';
import { clamp } from '#api/ui/box';
import type { Placement } from '#kernel/sound';
import { controlInterfaces } from './names';

const CHANNELS = 16;

/** From -100 on the left to 100 on the right. */
export class PanControl {
  static readonly interfaces = controlInterfaces('PanControl');
  readonly #target: Adjustable;
  #pan = 0;

  constructor(target: Adjustable) {
    this.#target = target;
  }

  getPan(): number {
    return this.#pan;
  }

  setPan(pan: number): number {
    this.#pan = clamp(pan | 0, -100, 100);
    this.#target.playback.adjust({ pan: this.#pan / 100 });
    return this.#pan;
  }
}

/** The volume and the pan of something that is not a player. */
export function placementControls(change: (changes: Partial<Placement>) => void): Control[] {
  const target: Adjustable = { playback: { adjust: change }, post() {} };
  return [new PlayerVolume(target), new PanControl(target)];
}

/** No player ever has to give way to another here, so the priority is only kept. */
export class PriorityControl {
  static readonly interfaces = controlInterfaces('PriorityControl');
  #priority = 50;

  getPriority(): number {
    return this.#priority;
  }

  setPriority(level: number): void {
    this.#priority = within(level, 0, 100, 'priority');
  }
}

/** Each channel of a song has a `VolumeControl` and a `PanControl`. */
export class MIDIChannelControl {
  static readonly interfaces = controlInterfaces('MIDIChannelControl');
  readonly #player: ControlledPlayer;
  readonly #controls: Control[][] = [];
  #channels: readonly Placement[] = Array.from({ length: CHANNELS }, () => ({ gain: 1 }));

  constructor(player: ControlledPlayer) {
    this.#player = player;
  }

  getChannelControl<Kind extends Control | null>(controlType: string, channel: number): Kind {
    return findControl(this.getChannelControls(channel), controlType);
  }

  getChannelControls(channel: number): Control[] {
    const index = within(channel, 0, CHANNELS - 1, 'channel');
    this.#controls[index] ??= placementControls((changes) => {
      this.#channels = this.#channels.with(index, { ...this.#channels[index], ...changes });
      this.#player.playback.adjust({ channels: this.#channels });
    });
    return [...this.#controls[index]];
  }
}

export function controlsOfPlayer(format: string): ControlType[] {
  return [PanControl, PriorityControl, ...(format === 'midi' ? [MIDIChannelControl] : [])];
}

handedOut(PanControl, PriorityControl, MIDIChannelControl);
