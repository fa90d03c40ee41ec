import { Lifecycle } from '#api/javax/microedition/midlet/lifecycle';
import { type Blocking, currentPhone } from '#kernel';

const STATES: ReadonlyMap<string, string> = new Map([
  ['sprint.device.formfactor', 'OPEN'],
  ['sprint.device.headset', 'FALSE'],
]);

export interface SystemEventListener {
  systemEvent(property: string, value: string): Blocking<void>;
}

/** The state of a Sprint handset, which never changes here. */
export class System {
  private constructor() {}

  static getPropertiesList(): string[] {
    return [...STATES.keys()];
  }

  static getSystemState(property: string): string | null {
    return STATES.get(property) ?? null;
  }

  static addSystemListener(_listener: SystemEventListener | null): void {}

  /** The URI is reported as a platform request when the midlet ends. */
  static setExitURI(uri: string | null): void {
    currentPhone()
      .service(Lifecycle)
      .request(uri ?? '', true);
  }
}
