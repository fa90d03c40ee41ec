import { notNull } from '#api/java/lang/checks';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import { ONE } from './engine/fixed';
import { Vector3D } from './Vector3D';

/** One white parallel light and one white ambient light. An intensity of 4096 is 100%. */
export class Light {
  #direction: Vector3D;
  #parallelIntensity: number;
  #ambientIntensity: number;

  /** `dir` is the way that the light travels, as the camera sees it. By default it shines straight ahead. */
  constructor(dir: Vector3D = new Vector3D(0, 0, ONE), dirIntensity = ONE, ambIntensity = 0) {
    this.#direction = notNull(dir);
    this.#parallelIntensity = dirIntensity | 0;
    this.#ambientIntensity = ambIntensity | 0;
  }

  getParallelLightDirection(): Vector3D {
    return this.#direction;
  }

  setParallelLightDirection(v: Vector3D): void {
    this.#direction = notNull(v);
  }

  getParallelLightIntensity(): number {
    return this.#parallelIntensity;
  }

  setParallelLightIntensity(p: number): void {
    this.#parallelIntensity = p | 0;
  }

  getAmbientIntensity(): number {
    return this.#ambientIntensity;
  }

  setAmbientIntensity(p: number): void {
    this.#ambientIntensity = p | 0;
  }

  /** @deprecated Use `getParallelLightDirection`. */
  getDirection(): Vector3D {
    return this.getParallelLightDirection();
  }

  /** @deprecated Use `setParallelLightDirection`. */
  setDirection(v: Vector3D): void {
    this.setParallelLightDirection(v);
  }

  /** @deprecated Use `getParallelLightIntensity`. */
  getDirIntensity(): number {
    return this.getParallelLightIntensity();
  }

  /** @deprecated Use `setParallelLightIntensity`. */
  setDirIntensity(p: number): void {
    this.setParallelLightIntensity(p);
  }

  /** @deprecated Use `getAmbientIntensity`. */
  getAmbIntensity(): number {
    return this.getAmbientIntensity();
  }

  /** @deprecated Use `setAmbientIntensity`. */
  setAmbIntensity(p: number): void {
    this.setAmbientIntensity(p);
  }
}

declareFacts(Light, { neverBlocks: ALL_MEMBERS });
