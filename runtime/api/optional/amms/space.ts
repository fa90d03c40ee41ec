// Three-dimensional audio. Lengths are in millimetres and angles in degrees. X is to the right, Y up, and Z behind.
import { handedOut } from '#api/handed-out';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { TRANSCENDENTAL } from '#api/java/lang/Math';
import { positive, within } from '#api/javax/microedition/media/arguments';
import { clamp } from '#api/ui/box';
import { sine } from '#audio/maths';
import type { Processing } from './bus';
import { MAX_INT, MIN_INT, gainOfMillibels } from './effects';
import { controlInterfaces } from './names';

const { LN2, PI, max, min, round, sqrt } = Math;

type Vector = readonly number[];

const SPEED_OF_SOUND = 340_000;
/** A head shades the high notes of a sound from straight behind by this much. */
const REAR_HIGH_GAIN = 0.5;
const UNIT_LENGTH = 1000;

const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a: Vector, b: Vector): Vector =>
  [1, 2, 0].map((i) => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i]);
const lengthOf = (a: Vector): number => sqrt(dot(a, a));
const unit = (a: Vector): Vector => a.map((part) => part / (lengthOf(a) || 1));
const sin = (degrees: number): number => sine((((degrees % 360) + 360) % 360) / 360);
const cos = (degrees: number): number => sin(degrees + 90);
const whole = (a: Vector): Int32Array => Int32Array.from(a, (part) => round(part));

function spherical(azimuth: number, elevation: number, radius: number): Vector {
  within(radius, 0, MAX_INT, 'radius');
  return [sin(azimuth) * cos(elevation), sin(elevation), -cos(azimuth) * cos(elevation)].map(
    (part) => part * radius,
  );
}

/** A sound source or the listener. Its controls change it through `set`. */
export class Body {
  location: Vector = [0, 0, 0];
  velocity: Vector = [0, 0, 0];
  hasDoppler = false;
  front: Vector = [0, 0, -1];
  up: Vector = [0, 1, 0];
  size: Vector = [0, 0, 0];
  cone: Vector = [360, 360, 0];
  minDistance = 1000;
  maxDistance = MAX_INT;
  mutesAfterMax = true;
  rolloff = 1000;
  level = 0;
  highLevel = 0;

  constructor(private readonly changed: () => void) {}

  set(changes: Partial<Body>): void {
    Object.assign(this, changes);
    this.changed();
  }
}

function directivityOf({ cone: [inner, outer, rearLevel], front }: Body, toListener: Vector): number {
  const angle = (360 * TRANSCENDENTAL.acos(clamp(dot(front, toListener), -1, 1))) / PI;
  return angle <= inner ? 1 : gainOfMillibels(rearLevel * min(1, (angle - inner) / (outer - inner)));
}

/** How a source sounds to the listener. */
export function heardFrom(source: Body, listener: Body): Processing {
  const offset = source.location.map((part, axis) => part - listener.location[axis]);
  const [distance, direction] = [lengthOf(offset), unit(offset)];
  const { minDistance, maxDistance, rolloff } = source;
  const isMuted = source.mutesAfterMax && distance > maxDistance;
  const falling = isMuted
    ? 0
    : TRANSCENDENTAL.pow(minDistance / clamp(distance, minDistance, maxDistance), rolloff / 1000);
  const facing =
    distance === 0
      ? 1
      : directivityOf(
          source,
          direction.map((part) => -part),
        );
  // A large source that is near comes from all round.
  const focus = distance / (distance + max(...source.size) / 2 || 1);
  const behind = max(0, -dot(direction, listener.front)) * focus;
  const [towards, away] = [listener, source].map(({ velocity }) => SPEED_OF_SOUND + dot(velocity, direction));
  return {
    gain: falling * facing * gainOfMillibels(source.level),
    pan: dot(direction, cross(listener.front, listener.up)) * focus,
    pitch: source.hasDoppler ? (12 * TRANSCENDENTAL.log(clamp(towards / max(1, away), 0.5, 2))) / LN2 : 0,
    effects: [
      { kind: 'lowPass', highGain: gainOfMillibels(source.highLevel) * (1 - (1 - REAR_HIGH_GAIN) * behind) },
    ],
  };
}

let bodyOf: (control: BodyControl) => Body;

abstract class BodyControl {
  readonly #body: Body;

  static {
    bodyOf = (control) => control.#body;
  }

  constructor(body: Body) {
    this.#body = body;
  }
}

export class LocationControl extends BodyControl {
  static readonly interfaces = controlInterfaces('audio3d/LocationControl');

  getCartesian(): Int32Array {
    return whole(bodyOf(this).location);
  }

  setCartesian(x: number, y: number, z: number): void {
    bodyOf(this).set({ location: [x | 0, y | 0, z | 0] });
  }

  /** The azimuth goes from straight ahead towards the right. */
  setSpherical(azimuth: number, elevation: number, radius: number): void {
    bodyOf(this).set({ location: spherical(azimuth | 0, elevation | 0, radius | 0) });
  }
}

export class OrientationControl extends BodyControl {
  static readonly interfaces = controlInterfaces('audio3d/OrientationControl');

  /** The front vector and then the up vector, each 1,000 long. */
  getOrientationVectors(): Int32Array {
    const { front, up } = bodyOf(this);
    return whole([...front, ...up].map((part) => part * UNIT_LENGTH));
  }

  /** The heading turns to the left, the pitch up, and the roll anticlockwise as seen from behind. */
  setOrientation(heading: number, pitch: number, roll: number): void;
  setOrientation(frontVector: Int32Array, aboveVector: Int32Array): void;
  setOrientation(first: number | Int32Array, second: number | Int32Array, roll?: number): void {
    if (roll !== undefined) {
      const [heading, pitch] = [first, second].map((angle) => (angle as number) | 0);
      const [front, level] = [pitch, pitch + 90].map((elevation) => spherical(-heading, elevation, 1));
      const right = cross(front, level);
      return bodyOf(this).set({
        front,
        up: level.map((part, axis) => part * cos(roll | 0) - right[axis] * sin(roll | 0)),
      });
    }
    const [front, above] = [first, second].map((vector) => Array.from((vector as Int32Array | null) ?? []));
    const right = cross(front, above);
    if (front.length !== 3 || above.length !== 3 || lengthOf(right) === 0)
      throw new IllegalArgumentException('An orientation needs two vectors that are not parallel');
    bodyOf(this).set({ front: unit(front), up: unit(cross(right, front)) });
  }
}

export class DirectivityControl extends OrientationControl {
  static override readonly interfaces = controlInterfaces('audio3d/DirectivityControl');

  getParameters(): Int32Array {
    return whole(bodyOf(this).cone);
  }

  /** Between the two cones round its front, a source fades to `rearLevel` millibels. */
  setParameters(minAngle: number, maxAngle: number, rearLevel: number): void {
    const inner = within(minAngle, 0, 360, 'angle');
    bodyOf(this).set({
      cone: [inner, within(maxAngle, inner, 360, 'angle'), within(rearLevel, MIN_INT, 0, 'level')],
    });
  }
}

export class MacroscopicControl extends OrientationControl {
  static override readonly interfaces = controlInterfaces('audio3d/MacroscopicControl');

  getSize(): Int32Array {
    return whole(bodyOf(this).size);
  }

  setSize(x: number, y: number, z: number): void {
    bodyOf(this).set({ size: [x, y, z].map((side) => within(side, 0, MAX_INT, 'size')) });
  }
}

export class DistanceAttenuationControl extends BodyControl {
  static readonly interfaces = controlInterfaces('audio3d/DistanceAttenuationControl');

  getMinDistance(): number {
    return bodyOf(this).minDistance;
  }

  getMaxDistance(): number {
    return bodyOf(this).maxDistance;
  }

  getMuteAfterMax(): boolean {
    return bodyOf(this).mutesAfterMax;
  }

  getRolloffFactor(): number {
    return bodyOf(this).rolloff;
  }

  /** With a `rolloffFactor` of 1,000, twice the distance gives half the gain. */
  setParameters(
    minDistance: number,
    maxDistance: number,
    muteAfterMax: boolean,
    rolloffFactor: number,
  ): void {
    bodyOf(this).set({
      minDistance: positive(minDistance, 'distance'),
      maxDistance: within(maxDistance, minDistance + 1, MAX_INT, 'distance'),
      mutesAfterMax: Boolean(muteAfterMax),
      rolloff: within(rolloffFactor, 0, MAX_INT, 'factor'),
    });
  }
}

/** Velocities are in millimetres a second. They change the pitch, and move nothing. */
export class DopplerControl extends BodyControl {
  static readonly interfaces = controlInterfaces('audio3d/DopplerControl');
  readonly #isListeners: boolean;

  constructor(body: Body, isListeners = false) {
    super(body);
    this.#isListeners = isListeners;
  }

  isEnabled(): boolean {
    return this.#isListeners || bodyOf(this).hasDoppler;
  }

  setEnabled(dopplerEnabled: boolean): void {
    bodyOf(this).set({ hasDoppler: Boolean(dopplerEnabled) });
  }

  getVelocityCartesian(): Int32Array {
    return whole(bodyOf(this).velocity);
  }

  setVelocityCartesian(x: number, y: number, z: number): void {
    bodyOf(this).set({ velocity: [x | 0, y | 0, z | 0] });
  }

  setVelocitySpherical(azimuth: number, elevation: number, radius: number): void {
    bodyOf(this).set({ velocity: spherical(azimuth | 0, elevation | 0, radius | 0) });
  }
}

/** Something between a source and the listener. Levels are in millibels. */
export class ObstructionControl extends BodyControl {
  static readonly interfaces = controlInterfaces('audio3d/ObstructionControl');

  getLevel(): number {
    return bodyOf(this).level;
  }

  setLevel(level: number): void {
    bodyOf(this).set({ level: within(level, MIN_INT, 0, 'level') });
  }

  getHFLevel(): number {
    return bodyOf(this).highLevel;
  }

  setHFLevel(level: number): void {
    bodyOf(this).set({ highLevel: within(level, MIN_INT, 0, 'level') });
  }
}

handedOut(
  LocationControl,
  OrientationControl,
  DirectivityControl,
  MacroscopicControl,
  DistanceAttenuationControl,
  DopplerControl,
  ObstructionControl,
);
