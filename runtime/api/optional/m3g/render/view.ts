import { Rasteriser } from '#gfx3d/rasteriser';
import type { CameraData } from '../Camera';
import type { LightData } from '../Light';
import { type Matrix, identity, multiply, setIdentity } from '../maths/matrix';

const VIEWPORT = identity();

/** A light with its transformation to the world. */
export interface PlacedLight {
  readonly light: LightData | null;
  readonly toWorld: Matrix;
}

/** What a `Graphics3D` draws with, and what the call in progress has cost. */
export class View {
  readonly rasteriser = new Rasteriser();
  camera: CameraData | null = null;
  readonly cameraToWorld = identity();
  readonly worldToCamera = identity();
  lights: PlacedLight[] = [];
  /** From the camera's coordinates to the rasteriser's. */
  readonly toViewport = identity();
  vertexCount = 0;
  triangleCount = 0;

  /** Starts a call that draws through the camera. */
  begin(camera: CameraData): void {
    const { width, height } = this.rasteriser.target;
    setIdentity(VIEWPORT);
    VIEWPORT[0] = VIEWPORT[3] = width / 2;
    VIEWPORT[5] = -height / 2;
    VIEWPORT[7] = height / 2;
    VIEWPORT[10] = VIEWPORT[11] = 0.5;
    multiply(this.toViewport, VIEWPORT, camera.projection);
  }
}
