import { CONTENT_TYPES } from '#api/javax/microedition/media/content-types';
import { findControl } from '#api/javax/microedition/media/control/find-control';
import type { Control } from '#api/javax/microedition/media/Controllable';
import { MediaException } from '#api/javax/microedition/media/exceptions';
import { type Phone, currentPhone } from '#kernel';
import { EffectModule, SoundSource3D } from './modules';
import { CommitControl, Routing } from './routing';
import { DopplerControl, LocationControl, OrientationControl } from './space';

/** The listener in space. */
export class Spectator {
  readonly #controls: readonly Control[];

  constructor(phone: Phone) {
    const { listener } = phone.service(Routing);
    this.#controls = [
      new LocationControl(listener),
      new OrientationControl(listener),
      new DopplerControl(listener, true),
    ];
  }

  getControl<Kind extends Control | null>(controlType: string): Kind {
    return findControl(this.#controls, controlType);
  }

  getControls(): Control[] {
    return [...this.#controls];
  }
}

class GlobalControls {
  readonly all: readonly Control[];

  constructor(phone: Phone) {
    const routing = phone.service(Routing);
    this.all = [...routing.master.controls, new CommitControl(routing)];
  }
}

/** The controls that apply to all of a midlet's sound. A control's name must have its package. */
export class GlobalManager {
  private constructor() {}

  static getControl<Kind extends Control | null>(controlType: string): Kind {
    return findControl(GlobalManager.getControls(), controlType);
  }

  static getControls(): Control[] {
    return [...currentPhone().service(GlobalControls).all];
  }

  static getSpectator(): Spectator {
    return currentPhone().service(Spectator);
  }

  static createEffectModule(): EffectModule {
    return new EffectModule();
  }

  static createSoundSource3D(): SoundSource3D {
    return new SoundSource3D();
  }

  static getSupportedSoundSource3DPlayerTypes(): string[] {
    return Object.values(CONTENT_TYPES).flat();
  }

  static getSupportedMediaProcessorInputTypes(): string[] {
    return [];
  }

  static createMediaProcessor(inputType: string): never {
    throw new MediaException(`Nothing processes ${inputType}`);
  }
}
