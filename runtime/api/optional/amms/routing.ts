import { handedOut } from '#api/handed-out';
import { Speaker } from '#api/javax/microedition/media/speaker';
import { type Phone, charge } from '#kernel';
import type { VoiceSettings } from '#kernel/sound';
import { Bus, type ReverbSourceControl, type Processing, roomGainOf, processed } from './bus';
import { AudioVirtualizerControl, ChorusControl, EqualizerControl, ReverbControl } from './effects';
import { controlInterfaces } from './names';
import { Body, heardFrom } from './space';

const CYCLES_A_VOICE = 100;

/** What the players of a module pass through. */
export interface Stage {
  readonly bus: Bus;
  readonly reverbSource: ReverbSourceControl;
  /** Null unless it is a source in space. */
  readonly body: Body | null;
  /** How that body sounded after so many commits. */
  heard?: Processing & { readonly commits: number };
}

/** The way from each player through its modules and the global effects to the speaker. */
export class Routing {
  /** Tells the host how everything sounds now. */
  readonly update = (): void => {
    for (const playback of this.#speaker.playing) {
      charge(CYCLES_A_VOICE);
      playback.adjust();
    }
  };

  readonly master = new Bus(
    [EqualizerControl, ChorusControl, ReverbControl, AudioVirtualizerControl],
    this.update,
  );
  readonly listener = new Body(this.update);
  readonly stagesOf = new WeakMap<object, Set<Stage>>();
  /** While it is set, what is heard of each source in space stays as it was. */
  isDeferred = false;
  commits = 0;
  readonly #speaker: Speaker;

  constructor(phone: Phone) {
    this.#speaker = phone.service(Speaker);
    this.#speaker.route = (playback, settings) =>
      this.#route([...(this.stagesOf.get(playback ?? this) ?? [])], settings);
  }

  #route(stages: readonly Stage[], own: VoiceSettings): VoiceSettings {
    let settings = own;
    for (const stage of stages) {
      settings = processed(settings, stage.bus.processing);
      if (stage.body === null) continue;
      if (!this.isDeferred || stage.heard?.commits !== this.commits)
        stage.heard = { ...heardFrom(stage.body, this.listener), commits: this.commits };
      settings = processed(settings, stage.heard);
    }
    const room = stages.reduce((gain, { reverbSource }) => gain * roomGainOf(reverbSource), 1);
    const { effects, ...placement } = this.master.processing;
    return processed(settings, {
      ...placement,
      effects: effects.map((effect) =>
        effect.kind === 'reverb' ? { ...effect, gain: effect.gain * room } : effect,
      ),
    });
  }
}

/** Lets several sources in space move at the same instant. */
export class CommitControl {
  static readonly interfaces = controlInterfaces('audio3d/CommitControl');
  readonly #routing: Routing;

  constructor(routing: Routing) {
    this.#routing = routing;
  }

  isDeferred(): boolean {
    return this.#routing.isDeferred;
  }

  setDeferred(deferred: boolean): void {
    if (Boolean(deferred) === this.isDeferred()) return;
    this.#routing.isDeferred = Boolean(deferred);
    this.commit();
  }

  commit(): void {
    this.#routing.commits++;
    this.#routing.update();
  }
}

handedOut(CommitControl);
