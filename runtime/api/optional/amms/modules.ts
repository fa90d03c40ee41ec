import { handedOut } from '#api/handed-out';
import { IllegalArgumentException, IllegalStateException } from '#api/java/lang/exceptions';
import { within } from '#api/javax/microedition/media/arguments';
import { ClipPlayer, partsOf } from '#api/javax/microedition/media/clip-player';
import { findControl } from '#api/javax/microedition/media/control/find-control';
import type { Control } from '#api/javax/microedition/media/Controllable';
import { MediaException } from '#api/javax/microedition/media/exceptions';
import { Player } from '#api/javax/microedition/media/Player';
import { currentPhone } from '#kernel';
import { Bus, ReverbSourceControl } from './bus';
import { ChorusControl, EqualizerControl } from './effects';
import { Routing, type Stage } from './routing';
import {
  Body,
  DirectivityControl,
  DistanceAttenuationControl,
  DopplerControl,
  LocationControl,
  MacroscopicControl,
  ObstructionControl,
} from './space';

/** The most modules that one player passes through. */
const MAX_STAGES = 4;
const BODY_CONTROLS = [
  LocationControl,
  DistanceAttenuationControl,
  DirectivityControl,
  DopplerControl,
  MacroscopicControl,
  ObstructionControl,
];

/** A group of players that share controls. */
export class EffectModule {
  static readonly interfaces = ['javax/microedition/amms/EffectModule'];
  readonly #routing = currentPhone().service(Routing);
  readonly #stage: Stage;
  readonly #controls: readonly Control[];

  constructor(isInSpace = false) {
    const { update } = this.#routing;
    const body = isInSpace ? new Body(update) : null;
    const bus = new Bus([EqualizerControl, ChorusControl], update);
    this.#stage = { bus, body, reverbSource: new ReverbSourceControl(update) };
    this.#controls = [
      ...(body === null ? [] : BODY_CONTROLS.map((Kind) => new Kind(body))),
      ...bus.controls,
      this.#stage.reverbSource,
    ];
  }

  getControl<Kind extends Control | null>(controlType: string): Kind {
    return findControl(this.#controls, controlType);
  }

  getControls(): Control[] {
    return [...this.#controls];
  }

  addPlayer(player: Player): void {
    const stages = this.#stagesOf(player);
    if (stages.has(this.#stage)) throw new IllegalArgumentException('The player is part of the module');
    if (stages.size >= MAX_STAGES)
      throw new MediaException(`A player is part of at most ${MAX_STAGES} modules`);
    stages.add(this.#stage);
  }

  removePlayer(player: Player): void {
    if (!this.#stagesOf(player).delete(this.#stage))
      throw new IllegalArgumentException('The player is not part of the module');
  }

  addMIDIChannel(player: Player, channel: number): void {
    this.#stagesOf(player);
    within(channel, 0, 15, 'channel');
    throw new MediaException('A module takes only whole players');
  }

  removeMIDIChannel(_player: Player, _channel: number): void {
    throw new IllegalArgumentException('The channel is not part of the module');
  }

  /** The Javadoc also refuses an unrealized or a prefetched player, but Sun's own demo adds one. */
  #stagesOf(player: Player): Set<Stage> {
    if (!(player instanceof ClipPlayer))
      throw new IllegalArgumentException('The player did not come from Manager');
    if (player.getState() === Player.STARTED) throw new IllegalStateException('The player is started');
    const { playback } = partsOf(player);
    const { stagesOf } = this.#routing;
    if (!stagesOf.has(playback)) stagesOf.set(playback, new Set());
    return stagesOf.get(playback)!;
  }
}

/** A module that has a place in space. */
export class SoundSource3D extends EffectModule {
  static override readonly interfaces = ['javax/microedition/amms/SoundSource3D'];

  constructor() {
    super(true);
  }
}

handedOut(EffectModule, SoundSource3D);
