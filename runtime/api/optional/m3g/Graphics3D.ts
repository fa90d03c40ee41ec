import { FARTHEST } from '#gfx3d/target';
import { type Phone, currentPhone, traceWith } from '#kernel';
import { charge3d } from '#api/drawing/cost-3d';
import { JavaBoolean } from '#api/java/lang/Boolean';
import { Integer } from '#api/java/lang/Integer';
import { javaString } from '#api/java/lang/JavaString';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException, IllegalStateException } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { Hashtable } from '#api/java/util/Hashtable';
import type { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import type { Appearance } from './Appearance';
import { type Background, type BackgroundData, DEFAULT_BACKGROUND } from './Background';
import type { Camera, CameraData } from './Camera';
import { GroupData } from './Group';
import { Image2D } from './Image2D';
import type { IndexBuffer } from './IndexBuffer';
import type { Light } from './Light';
import { MeshData } from './Mesh';
import type { Node } from './Node';
import { dataOf, dataOrNull, declareClass, ownerOrNull } from './Object3D';
import { SpriteData } from './Sprite3D';
import { type Transform, matrixOf, matrixOrIdentity } from './Transform';
import type { VertexBuffer } from './VertexBuffer';
import type { World } from './World';
import { inRange, indexBelow } from './checks';
import * as limits from './limits';
import { type Matrix, copy, identity, invert, multiply } from './maths/matrix';
import { clearTarget } from './render/background';
import { type Binding, bindingTo, checkSize } from './render/binding';
import { Scene } from './render/scene';
import { drawSubmesh } from './render/submesh';
import { View } from './render/view';

const BYTES_PER_LIGHT = 32;

const PROPERTIES = {
  supportAntialiasing: false,
  supportTrueColor: false,
  supportDithering: false,
  supportMipmapping: true,
  supportPerspectiveCorrection: true,
  supportLocalCameraLighting: true,
  maxLights: limits.MAX_LIGHTS,
  maxViewportWidth: limits.MAX_VIEWPORT,
  maxViewportHeight: limits.MAX_VIEWPORT,
  maxViewportDimension: limits.MAX_VIEWPORT,
  maxTextureDimension: limits.MAX_TEXTURE,
  maxSpriteCropDimension: limits.MAX_SPRITE_CROP,
  maxTransformsPerVertex: limits.MAX_BONES_PER_VERTEX,
  numTextureUnits: limits.TEXTURE_UNITS,
};

const MATRIX = identity();

/** Holds a phone's one Graphics3D. */
class Singleton {
  instance: Graphics3D | null = null;

  constructor(readonly phone: Phone) {}
}

/** The 3D graphics context. Bind a target, render, and release the target. */
export class Graphics3D {
  static readonly ANTIALIAS = 2;
  static readonly DITHER = 4;
  static readonly TRUE_COLOR = 8;
  static readonly OVERWRITE = 16;

  readonly #phone: Phone;
  readonly #view = new View();
  #binding: Binding | null = null;
  #hints = 0;
  #usesDepth = true;
  #depth = new Int32Array(0);
  #viewport = { x: 0, y: 0, width: 0, height: 0 };

  static {
    declareClass(this);
    traceWith(Graphics3D, (graphics, visit) => {
      const { camera, lights } = graphics.#view;
      visit(graphics.#binding?.target);
      visit(camera?.owner);
      for (const { light } of lights) visit(light?.owner);
      return BYTES_PER_LIGHT * lights.length;
    });
  }

  private constructor(singleton: Singleton) {
    if (!(singleton instanceof Singleton)) throw new TypeError('Use Graphics3D.getInstance');
    this.#phone = singleton.phone;
  }

  static getInstance(): Graphics3D {
    const singleton = currentPhone().service(Singleton);
    return (singleton.instance ??= new Graphics3D(singleton));
  }

  /** The limits and abilities of the implementation, as Integers and Booleans by name. */
  static getProperties(): Hashtable<string, Integer | JavaBoolean> {
    const table = new Hashtable<unknown, Integer | JavaBoolean>();
    for (const [name, value] of Object.entries(PROPERTIES))
      table.put(
        javaString(name),
        typeof value === 'number' ? new Integer(value) : JavaBoolean.valueOf(value),
      );
    return table as Hashtable<string, Integer | JavaBoolean>;
  }

  /** Takes the target's origin and clip as they are now. The viewport becomes the clip. */
  bindTarget(target: Graphics | Image2D, depthBuffer = true, hints = 0): void {
    const { ANTIALIAS, DITHER, TRUE_COLOR, OVERWRITE } = Graphics3D;
    notNull(target, 'target');
    if (this.#binding !== null) throw new IllegalStateException('Graphics3D already has a target');
    if ((hints & ~(ANTIALIAS | DITHER | TRUE_COLOR | OVERWRITE)) !== 0)
      throw new IllegalArgumentException(`${hints} is no set of hints`);
    const { owner, width, format, x, y, clip } = (this.#binding = bindingTo(target));
    const { length } = owner.pixels;
    this.#hints = hints | 0;
    this.#usesDepth = Boolean(depthBuffer);
    if (depthBuffer && this.#depth.length < length) this.#depth = new Int32Array(length).fill(FARTHEST);
    this.#view.rasteriser.target.setPixels(
      owner,
      width,
      format === Image2D.RGBA,
      depthBuffer ? this.#depth : null,
    );
    this.#placeViewport(clip.left - x, clip.top - y, clip.right - clip.left, clip.bottom - clip.top);
    this.#charge('Graphics3D.bindTarget');
  }

  releaseTarget(): void {
    this.#binding?.image?.texture.changed();
    this.#binding = null;
  }

  getTarget(): Graphics | Image2D | null {
    return this.#binding?.target ?? null;
  }

  getHints(): number {
    return this.#hints;
  }

  isDepthBufferEnabled(): boolean {
    return this.#usesDepth;
  }

  /** The camera's view fills the viewport. What lies outside the target's clip is not drawn. */
  setViewport(x: number, y: number, width: number, height: number): void {
    checkSize({
      width: inRange(width | 0, 1, Infinity, 'width'),
      height: inRange(height | 0, 1, Infinity, 'height'),
    });
    this.#placeViewport(x | 0, y | 0, width | 0, height | 0);
  }

  getViewportX(): number {
    return this.#viewport.x;
  }

  getViewportY(): number {
    return this.#viewport.y;
  }

  getViewportWidth(): number {
    return this.#viewport.width;
  }

  getViewportHeight(): number {
    return this.#viewport.height;
  }

  /** The depths, from 0 to 1, that the camera's near and far planes are given. */
  setDepthRange(near: number, far: number): void {
    inRange(far, 0, 1, 'far');
    this.#view.rasteriser.depthNear = inRange(near, 0, 1, 'near');
    this.#view.rasteriser.depthFar = +far;
  }

  getDepthRangeNear(): number {
    return this.#view.rasteriser.depthNear;
  }

  getDepthRangeFar(): number {
    return this.#view.rasteriser.depthFar;
  }

  /** With null, it clears the colour to transparent black, and the depth. */
  clear(background: Background | null): void {
    this.#clear(dataOrNull(background), IllegalArgumentException);
    this.#charge('Graphics3D.clear');
  }

  /** Clears with a world's background and draws it. Its camera and lights become the current ones. */
  render(world: World): void;
  /** Draws a mesh, a sprite or a group. `transform` takes it to the world, in place of its own transformation. */
  render(node: Node, transform: Transform | null): void;
  /** Draws one submesh. */
  render(
    vertices: VertexBuffer,
    triangles: IndexBuffer,
    appearance: Appearance,
    transform: Transform | null,
    scope?: number,
  ): void;
  render(
    subject: Node | VertexBuffer,
    second?: Transform | IndexBuffer | null,
    appearance?: Appearance,
    transform?: Transform | null,
    scope = -1,
  ): void {
    if (second === undefined) this.#renderWorld(dataOf(subject as World, 'world'));
    else if (appearance === undefined) this.#renderNode(subject as Node, second as Transform | null);
    else this.#renderSubmesh(subject as VertexBuffer, second as IndexBuffer, appearance, transform, scope);
    this.#charge('Graphics3D.render');
  }

  /** `transform` takes the camera's coordinates to the world's, and must have an inverse. */
  setCamera(camera: Camera | null, transform: Transform | null): void {
    this.#placeCamera(dataOrNull(camera), matrixOrIdentity(transform));
  }

  /** Also stores its transformation, unless `transform` is null. */
  getCamera(transform: Transform | null): Camera | null {
    if (transform) copy(matrixOf(transform), this.#view.cameraToWorld);
    return ownerOrNull(this.#view.camera);
  }

  /** `transform` takes the light's coordinates to the world's. Returns the light's index. */
  addLight(light: Light, transform: Transform | null): number {
    const placed = { light: dataOf(light, 'light'), toWorld: copy(identity(), matrixOrIdentity(transform)) };
    claimMemory(BYTES_PER_LIGHT);
    return this.#view.lights.push(placed) - 1;
  }

  /** With null, it empties the slot. */
  setLight(index: number, light: Light | null, transform: Transform | null): void {
    const { lights } = this.#view;
    const { toWorld } = lights[indexBelow(index, lights.length, 'light')];
    lights[index | 0] = { light: dataOrNull(light), toWorld: copy(toWorld, matrixOrIdentity(transform)) };
  }

  resetLights(): void {
    this.#view.lights = [];
  }

  /** Empty slots count. */
  getLightCount(): number {
    return this.#view.lights.length;
  }

  /** Also stores its transformation, unless `transform` is null. */
  getLight(index: number, transform: Transform | null): Light | null {
    const { lights } = this.#view;
    const { light, toWorld } = lights[indexBelow(index, lights.length, 'light')];
    if (transform) copy(matrixOf(transform), toWorld);
    return ownerOrNull(light);
  }

  #bound(): Binding {
    if (this.#binding === null) throw new IllegalStateException('Graphics3D has no target');
    return this.#binding;
  }

  #placeViewport(x: number, y: number, width: number, height: number): void {
    const binding = this.#binding;
    this.#viewport = { x, y, width, height };
    if (binding !== null)
      this.#view.rasteriser.target.setViewport(binding.x + x, binding.y + y, width, height, binding.clip);
  }

  #placeCamera(camera: CameraData | null, toWorld: Matrix): void {
    invert(this.#view.worldToCamera, toWorld);
    copy(this.#view.cameraToWorld, toWorld);
    this.#view.camera = camera;
  }

  #clear(background: BackgroundData | null, Mismatch: new (message: string) => Error): void {
    const { format } = this.#bound();
    const { rasteriser } = this.#view;
    if (background?.image && background.image.format !== format)
      throw new Mismatch("The background image does not have the target's format");
    rasteriser.covered += clearTarget(rasteriser.target, background ?? DEFAULT_BACKGROUND) | 0;
  }

  /** Starts to draw through the current camera. Gives it, or null if nothing can be seen through it. */
  #begin(): CameraData | null {
    const { camera } = this.#view;
    this.#bound();
    if (camera === null) throw new IllegalStateException('Graphics3D has no camera');
    this.#view.begin(camera);
    return camera.hasVolume ? camera : null;
  }

  #modelView(transform: Transform | null | undefined): Matrix {
    return multiply(MATRIX, this.#view.worldToCamera, matrixOrIdentity(transform));
  }

  #renderWorld(world: GroupData): void {
    const view = this.#view;
    const { camera } = world;
    this.#bound();
    if (!camera?.transformTo(world, MATRIX))
      throw new IllegalStateException('The world holds no active camera');
    this.#placeCamera(camera, MATRIX);
    this.#clear(world.background, IllegalStateException);
    const scene = new Scene(view, world, view.worldToCamera);
    view.lights = scene.lightsIn(world, view.lights);
    if (this.#begin() !== null) scene.draw();
  }

  #renderNode(node: Node, transform: Transform | null): void {
    const data = dataOf(node, 'node');
    if (!(data instanceof MeshData || data instanceof SpriteData || data instanceof GroupData))
      throw new IllegalArgumentException('Only a Mesh, a Sprite3D or a Group can be rendered');
    if (this.#begin() !== null) new Scene(this.#view, data, this.#modelView(transform)).draw();
  }

  #renderSubmesh(
    vertexBuffer: VertexBuffer,
    indexBuffer: IndexBuffer,
    look: Appearance,
    transform: Transform | null | undefined,
    scope: number,
  ): void {
    const vertices = dataOf(vertexBuffer, 'vertices');
    const triangles = dataOf(indexBuffer, 'triangles');
    const appearance = dataOf(look, 'appearance');
    if (((this.#begin()?.scope ?? 0) & scope) === 0) return;
    drawSubmesh(this.#view, vertices, {
      triangles,
      appearance,
      modelView: this.#modelView(transform),
      alpha: 1,
      scope,
    });
  }

  #charge(call: string): void {
    const view = this.#view;
    charge3d(this.#phone, call, view.vertexCount, view.triangleCount, view.rasteriser.covered);
    view.vertexCount = view.triangleCount = view.rasteriser.covered = 0;
  }
}
