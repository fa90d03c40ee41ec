import { bindJava } from '#api/binding';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import { AffineTrans } from './AffineTrans';
import { type Projection, byAngle, byNearPlane, byScale, bySize } from './engine/projection';

const DEFAULT_SCALE = 512;

export let projectionOf: (layout: FigureLayout) => Projection;
/** One of the matrices that `selectAffineTrans` chooses from. */
export let transAt: (layout: FigureLayout, index: number) => AffineTrans;

/** Where a model is before the camera, and how it is projected on the screen. */
export class FigureLayout {
  #trans: AffineTrans;
  /** Null until the midlet gives an array. */
  #choices: readonly AffineTrans[] | null = null;
  #projection: Projection;
  #scaleX: number;
  #scaleY: number;
  #parallelWidth = 0;
  #parallelHeight = 0;
  #centreX: number;
  #centreY: number;

  static {
    projectionOf = (layout) => layout.#projection;
    transAt = (layout, index) => {
      const trans = (layout.#choices ?? [layout.#trans])[index];
      if (trans === undefined) throw new IllegalArgumentException(`The layout has no matrix ${index}`);
      return notNull(trans);
    };
  }

  constructor(trans: AffineTrans | null = null, sx = DEFAULT_SCALE, sy = DEFAULT_SCALE, cx = 0, cy = 0) {
    this.#trans = trans ?? identity();
    this.#scaleX = sx | 0;
    this.#scaleY = sy | 0;
    this.#projection = byScale(sx | 0, sy | 0);
    this.#centreX = cx | 0;
    this.#centreY = cy | 0;
  }

  getAffineTrans(): AffineTrans {
    return this.#trans;
  }

  /**
   * Sets the matrix from the model's space to the camera's, or an array of them for `selectAffineTrans`.
   * Neither is copied, so later changes to them count.
   */
  setAffineTrans(trans: AffineTrans | readonly AffineTrans[] | null): void {
    if (!Array.isArray(trans)) {
      this.#trans = (trans as AffineTrans | null) ?? identity();
      return;
    }
    for (const each of trans) notNull(each, 'An element');
    this.#choices = trans;
  }

  selectAffineTrans(idx: number): void {
    this.#trans = transAt(this, idx | 0);
  }

  getCenterX(): number {
    return this.#centreX;
  }

  getCenterY(): number {
    return this.#centreY;
  }

  /** Sets the pixel that the camera looks at. */
  setCenter(cx: number, cy: number): void {
    this.#centreX = cx | 0;
    this.#centreY = cy | 0;
  }

  getScaleX(): number {
    return this.#scaleX;
  }

  getScaleY(): number {
    return this.#scaleY;
  }

  /** Chooses a parallel projection. At a scale of 4096, a unit is a pixel. */
  setScale(sx: number, sy: number): void {
    this.#scaleX = sx | 0;
    this.#scaleY = sy | 0;
    this.#projection = byScale(sx | 0, sy | 0);
  }

  getParallelWidth(): number {
    return this.#parallelWidth;
  }

  getParallelHeight(): number {
    return this.#parallelHeight;
  }

  /** Chooses a parallel projection in which so many units fill the target. */
  setParallelSize(w: number, h: number): void {
    this.#projection = valid(bySize(w | 0, h | 0));
    this.#parallelWidth = w | 0;
    this.#parallelHeight = h | 0;
  }

  /** Chooses a perspective projection by the angle across the target's width, in 4096ths of a turn. */
  setPerspective(zNear: number, zFar: number, angle: number): void;
  /** Chooses a perspective projection by the size of the near plane, in 4096ths of a unit. */
  setPerspective(zNear: number, zFar: number, width: number, height: number): void;
  setPerspective(zNear: number, zFar: number, third: number, height?: number): void {
    const [near, far] = [zNear | 0, zFar | 0];
    this.#projection = valid(
      height === undefined ? byAngle(near, far, third | 0) : byNearPlane(near, far, third | 0, height | 0),
    );
  }

  /** @deprecated Use `setAffineTrans`. */
  setAffineTransArray(trans: readonly AffineTrans[]): void {
    this.setAffineTrans(notNull(trans));
  }
}

bindJava(FigureLayout, {
  'setAffineTrans([Lcom/mascotcapsule/micro3d/v3/AffineTrans;)V': (
    layout: FigureLayout,
    trans: AffineTrans[],
  ) => layout.setAffineTrans(notNull(trans)),
});

function identity(): AffineTrans {
  const trans = new AffineTrans();
  trans.setIdentity();
  return trans;
}

function valid(projection: Projection | null): Projection {
  if (projection === null) throw new IllegalArgumentException('A distance, size or angle is out of range');
  return projection;
}

declareFacts(FigureLayout, { neverBlocks: ALL_MEMBERS });
