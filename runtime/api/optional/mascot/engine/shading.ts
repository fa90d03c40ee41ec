import type { Texture } from '#gfx3d/texture';
import { ONE } from './fixed';
import { Material } from './polygon';
import { QUEUED, Queued, type Style } from './queue';

const { max, min, sqrt } = Math;

/** Keeps a sphere map's coordinates off its edges, where they would wrap round. */
const SPHERE_REACH = 0.499;

const level = (value: number): number => max(0, min(255, value));

/** The light and the effects of the drawing call in progress. */
export class Shading {
  isLit = false;
  isToon = false;
  blends = true;
  sphereMap: Texture | null = null;
  #toon = { threshold: 0, high: 0, low: 0 };
  /** Intensities are from 0 to 255. */
  #ambient = 0;
  #parallel = 0;
  /** The way that the parallel light travels, in the camera's space. */
  #x = 0;
  #y = 0;
  #z = 0;

  setAmbientLight(intensity: number): void {
    this.#ambient = level((intensity * 255) / ONE);
  }

  setParallelLight(x: number, y: number, z: number, intensity: number): void {
    this.#x = x;
    this.#y = y;
    this.#z = z;
    this.#parallel = max(0, (intensity * 255) / ONE);
  }

  setToonLevels(threshold: number, high: number, low: number): void {
    const last = this.#toon;
    // Batches that share this object are painted with no change of state between them.
    if (last.threshold === threshold && last.high === high && last.low === low) return;
    this.#toon = { threshold: level(threshold), high: level(high), low: level(low) };
  }

  /** What polygons that are queued now must remember. `isLit` says whether their vertices have been shaded. */
  style(isLit: boolean): Style {
    const sphereMap = isLit ? this.sphereMap : null;
    const unused =
      (this.blends ? 0 : Material.Blending) | (isLit ? 0 : Material.Lit) | (sphereMap ? 0 : Material.Shiny);
    return { materialMask: ~unused, sphereMap, toon: this.isToon ? this.#toon : null };
  }

  /**
   * Writes the light of queued vertices from number `to` on, and their places on the sphere map. It takes `count`
   * normals from number `from` on, and uses each for `repeats` vertices. `m` takes them to the camera's space.
   */
  shade(
    m: Float64Array,
    normals: ArrayLike<number>,
    from: number,
    count: number,
    repeats: number,
    out: Float64Array,
    to: number,
  ): void {
    // The light is taken into the normals' space, which is less work than the reverse.
    const x = m[0] * this.#x + m[4] * this.#y + m[8] * this.#z;
    const y = m[1] * this.#x + m[5] * this.#y + m[9] * this.#z;
    const z = m[2] * this.#x + m[6] * this.#y + m[10] * this.#z;
    const strength = -this.#parallel * perLength(x, y, z);
    const ambient = this.#ambient;
    const { sphereMap } = this;
    const across = perLength(m[0], m[1], m[2]) / 2;
    const down = perLength(m[4], m[5], m[6]) / 2;
    for (let i = 3 * from, end = i + 3 * count, at = to * QUEUED; i < end; i += 3) {
      const nx = normals[i] | 0;
      const ny = normals[i + 1] | 0;
      const nz = normals[i + 2] | 0;
      const light = min(255, ambient + max(0, (nx * x + ny * y + nz * z) * strength));
      for (let repeat = 0; repeat < repeats; repeat++, at += QUEUED) {
        out[at + Queued.Light] = light;
        if (sphereMap === null) continue;
        out[at + Queued.SphereU] = onSphere((m[0] * nx + m[1] * ny + m[2] * nz) * across) * sphereMap.width;
        out[at + Queued.SphereV] = onSphere((m[4] * nx + m[5] * ny + m[6] * nz) * down) * sphereMap.height;
      }
    }
  }
}

/** What turns the product of this vector with a fixed-point normal into a cosine. */
function perLength(x: number, y: number, z: number): number {
  return 1 / (ONE * (sqrt(x * x + y * y + z * z) || 1));
}

function onSphere(offset: number): number {
  return 0.5 + max(-SPHERE_REACH, min(SPHERE_REACH, offset));
}
