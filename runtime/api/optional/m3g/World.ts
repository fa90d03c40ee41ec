import type { Background } from './Background';
import type { Camera } from './Camera';
import { Group } from './Group';
import { dataOf, dataOrNull, declareClass, ownerOrNull } from './Object3D';

/** The root of a scene graph, with the camera and the background that `Graphics3D.render` uses for it. */
export class World extends Group {
  static {
    declareClass(this);
  }

  constructor() {
    super();
    dataOf(this).isWorld = true;
  }

  /** With null, the viewport is cleared to black. */
  setBackground(background: Background | null): void {
    dataOf(this).background = dataOrNull(background);
  }

  getBackground(): Background | null {
    return ownerOrNull(dataOf(this).background);
  }

  /** The camera must be in this world by the time that it is rendered. */
  setActiveCamera(camera: Camera): void {
    dataOf(this).camera = dataOf(camera, 'camera');
  }

  getActiveCamera(): Camera | null {
    return ownerOrNull(dataOf(this).camera);
  }
}
