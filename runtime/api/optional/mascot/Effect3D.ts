import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import { traceWith } from '#kernel';
import type { Light } from './Light';
import { type Texture, checkUse } from './Texture';

/** How polygons are lit and blended. */
export class Effect3D {
  static readonly NORMAL_SHADING = 0;
  static readonly TOON_SHADING = 1;

  #light: Light | null;
  #shading: number;
  #isTransparent: boolean;
  #sphereTexture: Texture | null;
  #toonThreshold = 0;
  #toonHigh = 0;
  #toonLow = 0;

  static {
    traceWith(Effect3D, (effect, visit) => (visit(effect.#sphereTexture), 0));
  }

  constructor(light: Light | null = null, shading = 0, isEnableTrans = true, tex: Texture | null = null) {
    this.#light = light;
    this.#shading = checkShading(shading);
    this.#isTransparent = isEnableTrans;
    this.#sphereTexture = tex && checkUse(tex, false);
  }

  getLight(): Light | null {
    return this.#light;
  }

  /** With null, polygons show their own colours, and there is no toon shading or sphere map. */
  setLight(light: Light | null): void {
    this.#light = light ?? null;
  }

  getShadingType(): number {
    return this.#shading;
  }

  setShadingType(shading: number): void {
    this.#shading = checkShading(shading);
  }

  getToonThreshold(): number {
    return this.#toonThreshold;
  }

  getToonHigh(): number {
    return this.#toonHigh;
  }

  getToonLow(): number {
    return this.#toonLow;
  }

  /** Toon shading turns light from `threshold` up into `high`, and less into `low`. Each is from 0 to 255. */
  setToonParams(threshold: number, high: number, low: number): void {
    if (((threshold | high | low) & ~255) !== 0)
      throw new IllegalArgumentException(`The toon levels ${threshold}, ${high} and ${low} must be 0 to 255`);
    this.#toonThreshold = threshold | 0;
    this.#toonHigh = high | 0;
    this.#toonLow = low | 0;
  }

  isTransparency(): boolean {
    return this.#isTransparent;
  }

  /** Turns half, additive and subtractive blending on or off. It has no effect on the colour key. */
  setTransparency(isEnable: boolean): void {
    this.#isTransparent = isEnable;
  }

  getSphereTexture(): Texture | null {
    return this.#sphereTexture;
  }

  /** A picture of the surroundings in a mirror ball, which is added to lit, shiny polygons. */
  setSphereTexture(tex: Texture | null): void {
    this.#sphereTexture = tex ? checkUse(tex, false) : null;
  }

  /** @deprecated Use `getShadingType`. */
  getShading(): number {
    return this.getShadingType();
  }

  /** @deprecated Use `setShadingType`. */
  setShading(shading: number): void {
    this.setShadingType(shading);
  }

  /** @deprecated Use `getToonThreshold`. */
  getThreshold(): number {
    return this.getToonThreshold();
  }

  /** @deprecated Use `getToonHigh`. */
  getThresholdHigh(): number {
    return this.getToonHigh();
  }

  /** @deprecated Use `getToonLow`. */
  getThresholdLow(): number {
    return this.getToonLow();
  }

  /** @deprecated Use `setToonParams`. */
  setThreshold(threshold: number, high: number, low: number): void {
    this.setToonParams(threshold, high, low);
  }

  /** @deprecated Use `isTransparency`. */
  isSemiTransparentEnabled(): boolean {
    return this.isTransparency();
  }

  /** @deprecated Use `setTransparency`. */
  setSemiTransparentEnabled(isEnable: boolean): void {
    this.setTransparency(isEnable);
  }

  /** @deprecated Use `getSphereTexture`. */
  getSphereMap(): Texture | null {
    return this.getSphereTexture();
  }

  /** @deprecated Use `setSphereTexture`. */
  setSphereMap(tex: Texture | null): void {
    this.setSphereTexture(tex);
  }
}

function checkShading(shading: number): number {
  if (shading !== Effect3D.NORMAL_SHADING && shading !== Effect3D.TOON_SHADING)
    throw new IllegalArgumentException(`There is no shading ${shading}`);
  return shading;
}

declareFacts(Effect3D, { neverBlocks: ALL_MEMBERS });
