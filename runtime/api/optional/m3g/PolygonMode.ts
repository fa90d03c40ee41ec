import { DATA, Object3D, dataOf, declareClass } from './Object3D';
import { constantIn } from './checks';
import { ObjectData } from './scene/object-data';

export class PolygonData extends ObjectData {
  declare owner: PolygonMode;
  culling: number = PolygonMode.CULL_BACK;
  winding: number = PolygonMode.WINDING_CCW;
  shading: number = PolygonMode.SHADE_SMOOTH;
  isTwoSided = false;
  hasLocalCamera = false;
  asksForPerspective = false;

  /** The order of a front face's corners: 1 for clockwise, and -1 for counter-clockwise. */
  get front(): number {
    return this.winding === PolygonMode.WINDING_CW ? 1 : -1;
  }

  /** The order of the corners of the faces that are culled, or 0 if none are. */
  get culled(): number {
    if (this.culling === PolygonMode.CULL_NONE) return 0;
    return this.culling === PolygonMode.CULL_FRONT ? this.front : -this.front;
  }
}

/** Which faces of triangles are drawn, and how they are shaded. */
export class PolygonMode extends Object3D {
  static readonly CULL_BACK = 160;
  static readonly CULL_FRONT = 161;
  static readonly CULL_NONE = 162;
  static readonly SHADE_FLAT = 164;
  static readonly SHADE_SMOOTH = 165;
  static readonly WINDING_CCW = 168;
  static readonly WINDING_CW = 169;

  declare readonly [DATA]: PolygonData;

  static {
    declareClass(this);
  }

  constructor() {
    super(new PolygonData());
  }

  setCulling(mode: number): void {
    dataOf(this).culling = constantIn(mode, PolygonMode.CULL_BACK, PolygonMode.CULL_NONE, 'culling mode');
  }

  getCulling(): number {
    return dataOf(this).culling;
  }

  /** The order in which the screen shows a front face's corners. */
  setWinding(mode: number): void {
    dataOf(this).winding = constantIn(mode, PolygonMode.WINDING_CCW, PolygonMode.WINDING_CW, 'winding');
  }

  getWinding(): number {
    return dataOf(this).winding;
  }

  /** A flat triangle has the colour of its third vertex. */
  setShading(mode: number): void {
    dataOf(this).shading = constantIn(mode, PolygonMode.SHADE_FLAT, PolygonMode.SHADE_SMOOTH, 'shading mode');
  }

  getShading(): number {
    return dataOf(this).shading;
  }

  /** If enabled, back faces are lit with their normals reversed. */
  setTwoSidedLightingEnable(enable: boolean): void {
    dataOf(this).isTwoSided = Boolean(enable);
  }

  isTwoSidedLightingEnabled(): boolean {
    return dataOf(this).isTwoSided;
  }

  /** If enabled, highlights follow the camera's position, and not only its direction. */
  setLocalCameraLightingEnable(enable: boolean): void {
    dataOf(this).hasLocalCamera = Boolean(enable);
  }

  isLocalCameraLightingEnabled(): boolean {
    return dataOf(this).hasLocalCamera;
  }

  /** This is only a hint. Softkey always corrects perspective. */
  setPerspectiveCorrectionEnable(enable: boolean): void {
    dataOf(this).asksForPerspective = Boolean(enable);
  }

  isPerspectiveCorrectionEnabled(): boolean {
    return dataOf(this).asksForPerspective;
  }
}

export const DEFAULT_POLYGON = new PolygonData();
