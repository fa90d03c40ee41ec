import { valuesOf } from '#api/surroundings';
import { currentPhone } from '#kernel';
import { requireLocationPermission } from './receiver';

/** The way that the handset points, in degrees. A pitch or a roll that is not known is NaN. */
export class Orientation {
  readonly #angles: Float32Array;
  readonly #isMagnetic: boolean;

  constructor(azimuth: number, isMagnetic: boolean, pitch: number, roll: number) {
    this.#angles = Float32Array.of(azimuth, pitch, roll);
    this.#isMagnetic = Boolean(isMagnetic);
  }

  /** Until a step turns it, the handset lies flat and points north. */
  static getOrientation(): Orientation {
    requireLocationPermission('Orientation');
    const { azimuth = 0, pitch = 0, roll = 0 } = valuesOf(currentPhone(), 'compass').at(-1) ?? {};
    return new Orientation(azimuth % 360, false, pitch, roll === 180 ? -180 : roll);
  }

  getCompassAzimuth(): number {
    return this.#angles[0];
  }

  getPitch(): number {
    return this.#angles[1];
  }

  getRoll(): number {
    return this.#angles[2];
  }

  isOrientationMagnetic(): boolean {
    return this.#isMagnetic;
  }
}
