import { charge } from '#kernel';
import { AnimationTrack } from './AnimationTrack';
import { DATA, Object3D, dataOf, declareClass } from './Object3D';
import { CYCLES_PER_PRODUCT, type Transform, matrixOf, matrixOrIdentity } from './Transform';
import { type FloatsOut, copyElements } from './arrays';
import { withLength } from './checks';
import { IDENTITY, type Matrix, copy, identity, multiply, postScale, setRotation } from './maths/matrix';
import { NO_ROTATION, Quaternion, rotation } from './maths/quaternion';
import { UNIT_Z, Vector, ZERO } from './maths/vector';
import { ObjectData } from './scene/object-data';

const TRANSFORM_BYTES = 48;
const UNIT_SCALE = new Vector(1, 1, 1);

export abstract class TransformableData extends ObjectData {
  translation = ZERO;
  orientation = NO_ROTATION;
  scale = UNIT_SCALE;
  /** The generic matrix, or null for the identity. */
  matrix: Matrix | null = null;
  /** Whoever changes one of the four parts sets this. */
  hasMoved = false;
  product = identity();

  override get bytes(): number {
    return super.bytes + TRANSFORM_BYTES;
  }

  /** The product of the translation, the orientation, the scale and the generic matrix. */
  get composite(): Matrix {
    const { product } = this;
    if (!this.hasMoved) return product;
    const { translation, scale, matrix } = this;
    postScale(setRotation(product, this.orientation), scale.x, scale.y, scale.z);
    product[3] = translation.x;
    product[7] = translation.y;
    product[11] = translation.z;
    this.hasMoved = false;
    return matrix === null ? product : multiply(product, product, matrix);
  }

  setTranslation(translation: Vector): void {
    this.translation = translation;
    this.hasMoved = true;
  }

  setOrientation(orientation: Quaternion): void {
    this.orientation = orientation.normalised();
    this.hasMoved = true;
  }

  setScale(scale: Vector): void {
    this.scale = scale;
    this.hasMoved = true;
  }

  setMatrix(matrix: Matrix): void {
    this.matrix = copy(this.matrix ?? identity(), matrix);
    this.hasMoved = true;
  }

  override canAnimate(property: number): boolean {
    const { TRANSLATION, ORIENTATION, SCALE } = AnimationTrack;
    return property === TRANSLATION || property === ORIENTATION || property === SCALE;
  }

  override applyAnimation(property: number, value: Float64Array, size: number): void {
    const x = value[0];
    if (property === AnimationTrack.ORIENTATION)
      this.setOrientation(new Quaternion(x, value[1], value[2], value[3]));
    else if (property === AnimationTrack.TRANSLATION) this.setTranslation(new Vector(x, value[1], value[2]));
    else this.setScale(size === 1 ? new Vector(x, x, x) : new Vector(x, value[1], value[2]));
  }
}

/** A node or a texture. Its transformation is the product T R S M of four parts. Angles are in degrees. */
export abstract class Transformable extends Object3D {
  declare readonly [DATA]: TransformableData;

  static {
    declareClass(this);
  }

  setOrientation(angle: number, ax: number, ay: number, az: number): void {
    dataOf(this).setOrientation(chargedRotation(angle, ax, ay, az));
  }

  /** Multiplies the orientation from the left, which turns about an axis of the parent. */
  preRotate(angle: number, ax: number, ay: number, az: number): void {
    const data = dataOf(this);
    data.setOrientation(chargedRotation(angle, ax, ay, az).times(data.orientation));
  }

  /** Multiplies the orientation from the right, which turns about an axis of its own. */
  postRotate(angle: number, ax: number, ay: number, az: number): void {
    const data = dataOf(this);
    data.setOrientation(data.orientation.times(chargedRotation(angle, ax, ay, az)));
  }

  /** Stores the angle, from 0 to 360, and then the axis. */
  getOrientation(angleAxis: FloatsOut): void {
    const { halfAngle, vector } = dataOf(this).orientation;
    // Any axis will do for no rotation, and midlets that rotate about it need one that is not zero.
    const { x, y, z } = vector.length === 0 ? UNIT_Z : vector.normalised();
    const angle = vector.length === 0 ? 0 : (halfAngle * 360) / Math.PI;
    charge(CYCLES_PER_PRODUCT);
    copyElements([angle, x, y, z], withLength(angleAxis, 4, 'angleAxis'), 4);
  }

  setScale(sx: number, sy: number, sz: number): void {
    dataOf(this).setScale(new Vector(+sx, +sy, +sz));
  }

  scale(sx: number, sy: number, sz: number): void {
    const { x, y, z } = dataOf(this).scale;
    dataOf(this).setScale(new Vector(x * sx, y * sy, z * sz));
  }

  getScale(xyz: FloatsOut): void {
    store(dataOf(this).scale, xyz);
  }

  setTranslation(tx: number, ty: number, tz: number): void {
    dataOf(this).setTranslation(new Vector(+tx, +ty, +tz));
  }

  translate(tx: number, ty: number, tz: number): void {
    const data = dataOf(this);
    data.setTranslation(data.translation.plus(new Vector(+tx, +ty, +tz)));
  }

  getTranslation(xyz: FloatsOut): void {
    store(dataOf(this).translation, xyz);
  }

  /** Sets the generic matrix M. Null stands for the identity. A node's must end in the row (0 0 0 1). */
  setTransform(transform: Transform | null): void {
    dataOf(this).setMatrix(matrixOrIdentity(transform));
  }

  /** Stores the generic matrix M alone. */
  getTransform(transform: Transform): void {
    copy(matrixOf(transform), dataOf(this).matrix ?? IDENTITY);
  }

  getCompositeTransform(transform: Transform): void {
    charge(CYCLES_PER_PRODUCT);
    copy(matrixOf(transform), dataOf(this).composite);
  }
}

function chargedRotation(angle: number, x: number, y: number, z: number): Quaternion {
  charge(CYCLES_PER_PRODUCT);
  return rotation(angle, x, y, z);
}

function store({ x, y, z }: Vector, xyz: FloatsOut): void {
  withLength(xyz, 3, 'xyz');
  xyz[0] = x;
  xyz[1] = y;
  xyz[2] = z;
}
