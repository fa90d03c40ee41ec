import type { TrackData } from '../AnimationTrack';
import type { Object3D } from '../Object3D';

const { isArray } = Array;
const { isView } = ArrayBuffer;

const OBJECT_BYTES = 48;

/** Gives the duplicate of an object that was duplicated, and any other object itself. */
export type Redirection = <T extends ObjectData>(data: T) => T;

/**
 * The state of an `Object3D`. The public classes check their arguments and keep nothing themselves, so a midlet can
 * neither reach this nor change rendering by overriding a method. Every subclass can be made with no arguments.
 */
export abstract class ObjectData {
  owner!: Object3D;
  userID = 0;
  userObject: unknown = null;
  tracks: TrackData[] = [];

  /** The least memory that a handset needs for it. */
  get bytes(): number {
    return OBJECT_BYTES;
  }

  /** Its direct references, as `Object3D` defines them. */
  references(): readonly (ObjectData | null)[] {
    return this.tracks;
  }

  /** The other objects that it keeps alive. */
  links(): readonly (ObjectData | null)[] {
    return [];
  }

  /** The objects that are duplicated with it. */
  parts(): readonly ObjectData[] {
    return [];
  }

  /** Whether it is of a kind that neither has tracks nor leads to any, so that animation can pass it by. */
  get isInert(): boolean {
    return false;
  }

  canAnimate(_property: number): boolean {
    return false;
  }

  /** Sets a property that `canAnimate` accepts. The value has `size` components. */
  applyAnimation(_property: number, _value: Float64Array, _size: number): void {}

  /** A copy that has its own arrays, and the same references. */
  copy(): this {
    const copy = new (this.constructor as new () => this)();
    for (const [key, value] of Object.entries(this))
      Reflect.set(copy, key, isArray(value) || isView(value) ? (value as unknown[]).slice() : value);
    copy.userObject = this.userObject;
    return copy;
  }

  /** Points a fresh copy's references at the other copies. */
  redirect(_redirection: Redirection): void {}
}
