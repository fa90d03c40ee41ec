import { ArithmeticException, IllegalArgumentException } from '#api/java/lang/exceptions';
import { AnimationTrack } from './AnimationTrack';
import { Node } from './Node';
import { DATA, dataOf, declareClass } from './Object3D';
import { Transform, matrixOf } from './Transform';
import { type FloatsOut, copyElements } from './arrays';
import { withLength } from './checks';
import { clamp, cosDegrees, sinDegrees } from './maths/functions';
import { type Matrix, copy, identity, setIdentity } from './maths/matrix';
import { NodeData } from './scene/node-data';

/** The least positive number that the specification requires, which is 2 to the power of -63. */
const SMALLEST = 1 / 0x8000000000000000;
/** The last float below 180. */
const WIDEST = 179.99998474121094;

export class CameraData extends NodeData {
  declare owner: Camera;
  type: number = Camera.GENERIC;
  fovy = 0;
  aspectRatio = 0;
  near = 0;
  far = 0;
  projection = identity();

  /** Nothing can be seen through a camera whose near and far planes coincide. */
  get hasVolume(): boolean {
    return this.type === Camera.GENERIC || this.near !== this.far;
  }

  requireProjection(): Matrix {
    if (!this.hasVolume) throw new ArithmeticException("The camera's near and far distances are equal");
    return this.projection;
  }

  setParameters(type: number, fovy: number, aspectRatio: number, near: number, far: number): void {
    this.type = type;
    this.fovy = +fovy;
    this.aspectRatio = +aspectRatio;
    this.near = +near;
    this.far = +far;
    const m = setIdentity(this.projection);
    const depth = far - near;
    if (type === Camera.PARALLEL) {
      m[5] = 2 / fovy;
      m[10] = -2 / depth;
      m[11] = -(this.near + this.far) / depth;
    } else {
      m[5] = cosDegrees(fovy / 2) / sinDegrees(fovy / 2);
      m[10] = -(this.near + this.far) / depth;
      m[11] = (-2 * near * far) / depth;
      m[14] = -1;
      m[15] = 0;
    }
    m[0] = m[5] / aspectRatio;
  }

  override canAnimate(property: number): boolean {
    return isProjection(property) || super.canAnimate(property);
  }

  override applyAnimation(property: number, value: Float64Array, size: number): void {
    if (!isProjection(property)) return super.applyAnimation(property, value, size);
    if (this.type === Camera.GENERIC) return;
    const isPerspective = this.type === Camera.PERSPECTIVE;
    const distance = Math.fround(isPerspective ? clamp(value[0], SMALLEST, Infinity) : value[0]);
    const fovy = Math.fround(clamp(value[0], SMALLEST, isPerspective ? WIDEST : Infinity));
    this.setParameters(
      this.type,
      property === AnimationTrack.FIELD_OF_VIEW ? fovy : this.fovy,
      this.aspectRatio,
      property === AnimationTrack.NEAR_DISTANCE ? distance : this.near,
      property === AnimationTrack.FAR_DISTANCE ? distance : this.far,
    );
  }
}

function isProjection(property: number): boolean {
  const { FIELD_OF_VIEW, NEAR_DISTANCE, FAR_DISTANCE } = AnimationTrack;
  return property === FIELD_OF_VIEW || property === NEAR_DISTANCE || property === FAR_DISTANCE;
}

/** The viewer, who looks along the node's negative Z axis. */
export class Camera extends Node {
  static readonly GENERIC = 48;
  static readonly PARALLEL = 49;
  static readonly PERSPECTIVE = 50;

  declare readonly [DATA]: CameraData;

  static {
    declareClass(this);
  }

  constructor() {
    super(new CameraData());
  }

  /** `fovy` is the height of the view. */
  setParallel(fovy: number, aspectRatio: number, near: number, far: number): void {
    if (fovy <= 0 || aspectRatio <= 0)
      throw new IllegalArgumentException('The height and the aspect ratio must be positive');
    dataOf(this).setParameters(Camera.PARALLEL, fovy, aspectRatio, near, far);
  }

  /** `fovy` is the vertical field of view, in degrees. */
  setPerspective(fovy: number, aspectRatio: number, near: number, far: number): void {
    if (fovy <= 0 || aspectRatio <= 0 || near <= 0 || far <= 0)
      throw new IllegalArgumentException('Every argument of a perspective must be positive');
    if (fovy >= 180) throw new IllegalArgumentException('The field of view must be less than 180 degrees');
    dataOf(this).setParameters(Camera.PERSPECTIVE, fovy, aspectRatio, near, far);
  }

  setGeneric(transform: Transform): void {
    copy(dataOf(this).projection, matrixOf(transform));
    dataOf(this).type = Camera.GENERIC;
  }

  /** Returns the type of projection. It stores the matrix in a Transform, or the four parameters in an array. */
  getProjection(out: Transform | FloatsOut | null): number {
    const data = dataOf(this);
    if (out instanceof Transform) {
      copy(matrixOf(out), data.requireProjection());
    } else if (out !== null) {
      withLength(out, 4, 'params');
      if (data.type !== Camera.GENERIC)
        copyElements([data.fovy, data.aspectRatio, data.near, data.far], out, 4);
    }
    return data.type;
  }
}
