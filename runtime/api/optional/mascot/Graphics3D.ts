import type { Context } from '#api/drawing/context';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException, IllegalStateException } from '#api/java/lang/exceptions';
import { type Graphics, contextOf } from '#api/javax/microedition/lcdui/Graphics';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import { traceWith } from '#kernel';
import { runCommandList } from './command-list';
import { Effect3D } from './Effect3D';
import { Engine } from './engine/engine';
import { type Ints, MOST_PRIMITIVES, addPrimitives } from './engine/primitives';
import { type Figure, addFigure } from './Figure';
import { type FigureLayout, projectionOf } from './FigureLayout';
import { Light } from './Light';
import { type Texture, texelsOf } from './Texture';

/** What a command list starts with if it switches light on and the effect has none. */
const DEFAULT_LIGHT = new Light();

/**
 * Draws figures and primitives on a `Graphics`, between `bind` and `release`. They are queued, and `flush` paints
 * them from the farthest to the nearest.
 */
export class Graphics3D {
  static readonly COMMAND_END = 0x80000000 | 0;
  static readonly COMMAND_NOP = 0x81000000 | 0;
  static readonly COMMAND_FLUSH = 0x82000000 | 0;
  static readonly COMMAND_ATTRIBUTE = 0x83000000 | 0;
  static readonly COMMAND_CLIP = 0x84000000 | 0;
  static readonly COMMAND_CENTER = 0x85000000 | 0;
  static readonly COMMAND_TEXTURE_INDEX = 0x86000000 | 0;
  static readonly COMMAND_AFFINE_INDEX = 0x87000000 | 0;
  static readonly COMMAND_PARALLEL_SCALE = 0x90000000 | 0;
  static readonly COMMAND_PARALLEL_SIZE = 0x91000000 | 0;
  static readonly COMMAND_PERSPECTIVE_FOV = 0x92000000 | 0;
  static readonly COMMAND_PERSPECTIVE_WH = 0x93000000 | 0;
  static readonly COMMAND_AMBIENT_LIGHT = 0xa0000000 | 0;
  static readonly COMMAND_DIRECTION_LIGHT = 0xa1000000 | 0;
  static readonly COMMAND_THRESHOLD = 0xaf000000 | 0;
  static readonly COMMAND_LIST_VERSION_1_0 = 0xfe000001 | 0;

  static readonly PRIMITVE_POINTS = 0x1000000;
  static readonly PRIMITVE_LINES = 0x2000000;
  static readonly PRIMITVE_TRIANGLES = 0x3000000;
  static readonly PRIMITVE_QUADS = 0x4000000;
  static readonly PRIMITVE_POINT_SPRITES = 0x5000000;

  static readonly ENV_ATTR_LIGHTING = 1;
  static readonly ENV_ATTR_SPHERE_MAP = 2;
  static readonly ENV_ATTR_TOON_SHADING = 4;
  static readonly ENV_ATTR_SEMI_TRANSPARENT = 8;

  static readonly PATTR_BLEND_NORMAL = 0;
  static readonly PATTR_LIGHTING = 1;
  static readonly PATTR_SPHERE_MAP = 2;
  static readonly PATTR_COLORKEY = 0x10;
  static readonly PATTR_BLEND_HALF = 0x20;
  static readonly PATTR_BLEND_ADD = 0x40;
  static readonly PATTR_BLEND_SUB = 0x60;

  static readonly PDATA_COLOR_NONE = 0;
  static readonly PDATA_NORMAL_NONE = 0;
  static readonly PDATA_TEXURE_COORD_NONE = 0;
  static readonly PDATA_NORMAL_PER_FACE = 0x200;
  static readonly PDATA_NORMAL_PER_VERTEX = 0x300;
  static readonly PDATA_COLOR_PER_COMMAND = 0x400;
  static readonly PDATA_COLOR_PER_FACE = 0x800;
  static readonly PDATA_POINT_SPRITE_PARAMS_PER_CMD = 0x1000;
  static readonly PDATA_POINT_SPRITE_PARAMS_PER_FACE = 0x2000;
  static readonly PDATA_POINT_SPRITE_PARAMS_PER_VERTEX = 0x3000;
  static readonly PDATA_TEXURE_COORD = 0x3000;

  static readonly POINT_SPRITE_LOCAL_SIZE = 0;
  static readonly POINT_SPRITE_PERSPECTIVE = 0;
  static readonly POINT_SPRITE_PIXEL_SIZE = 1;
  static readonly POINT_SPRITE_NO_PERS = 2;

  /** Null once it has been disposed of. */
  #engine: Engine | null = new Engine();
  #target: Context | null = null;

  static {
    traceWith(Graphics3D, (g3, visit) => g3.#engine?.trace(visit) ?? 0);
  }

  /** The clip of `graphics` at this moment counts until `release`. Its translation is ignored. */
  bind(graphics: Graphics): void {
    const context = contextOf(graphics);
    if (this.#engine === null) return;
    if (this.#target !== null) throw new IllegalStateException('A target is already bound');
    this.#target = context;
    this.#engine.bind(context);
  }

  /** What has not been flushed is dropped. */
  release(graphics: Graphics): void {
    const context = contextOf(graphics);
    if (this.#engine === null) return;
    if (context !== this.#target) throw new IllegalArgumentException('That is not the bound target');
    this.#target = null;
    this.#engine.queue.clear();
  }

  /** Queues a figure, with the layout's centre moved by `x` and `y`. */
  renderFigure(figure: Figure, x: number, y: number, layout: FigureLayout, effect: Effect3D): void {
    notNull(figure, 'figure');
    const engine = this.#begin(x, y, layout, effect);
    if (engine !== null) addFigure(engine, figure);
  }

  /** Queues a figure, and flushes. */
  drawFigure(figure: Figure, x: number, y: number, layout: FigureLayout, effect: Effect3D): void {
    this.renderFigure(figure, x, y, layout, effect);
    this.flush();
  }

  /** Queues 1 to 255 primitives. `command` is one `PRIMITVE_` constant, ORed with `PATTR_` and `PDATA_` ones. */
  renderPrimitives(
    texture: Texture | null,
    x: number,
    y: number,
    layout: FigureLayout,
    effect: Effect3D,
    command: number,
    numPrimitives: number,
    vertexCoords: Ints,
    normals: Ints,
    textureCoords: Ints,
    colors: Ints,
  ): void {
    const data = {
      positions: notNull(vertexCoords, 'vertexCoords'),
      normals: notNull(normals, 'normals'),
      texture: notNull(textureCoords, 'textureCoords'),
      colours: notNull(colors, 'colors'),
    };
    const count = numPrimitives | 0;
    if (count < 1 || count > MOST_PRIMITIVES)
      throw new IllegalArgumentException(`${count} is not 1 to ${MOST_PRIMITIVES} primitives`);
    const engine = this.#begin(x, y, layout, effect);
    if (engine !== null) addPrimitives(engine, texelsOf(texture), command | 0, count, data);
  }

  /** Runs a list that starts with `COMMAND_LIST_VERSION_1_0`. Its settings start as the layout's and the effect's. */
  drawCommandList(
    textures: Texture | readonly Texture[] | null,
    x: number,
    y: number,
    layout: FigureLayout,
    effect: Effect3D,
    commandList: Ints,
  ): void {
    notNull(commandList, 'commandList');
    const engine = this.#begin(x, y, layout, effect);
    const choices = Array.isArray(textures) ? textures : [textures];
    if (engine !== null) runCommandList(engine, commandList, choices, layout, x | 0, y | 0);
  }

  /** Paints what has been queued, and empties the queue. */
  flush(): void {
    this.#boundEngine()?.flush();
  }

  /** After this, the other methods do nothing. */
  dispose(): void {
    this.#engine = this.#target = null;
  }

  #boundEngine(): Engine | null {
    if (this.#engine !== null && this.#target === null) throw new IllegalStateException('No target is bound');
    return this.#engine;
  }

  /** Gives the engine, with the settings of one call. */
  #begin(x: number, y: number, layout: FigureLayout, effect: Effect3D): Engine | null {
    notNull(layout, 'layout');
    const light = notNull(effect, 'effect').getLight();
    const engine = this.#boundEngine();
    if (engine === null) return null;
    const { camera, shading } = engine;
    camera.setMatrix(layout.getAffineTrans());
    camera.setProjection(projectionOf(layout));
    camera.setCentre(layout.getCenterX() + (x | 0), layout.getCenterY() + (y | 0));
    shading.isLit = light !== null;
    const lamp = light ?? DEFAULT_LIGHT;
    const direction = lamp.getParallelLightDirection();
    shading.setParallelLight(direction.x, direction.y, direction.z, lamp.getParallelLightIntensity());
    shading.setAmbientLight(lamp.getAmbientIntensity());
    shading.isToon = effect.getShadingType() === Effect3D.TOON_SHADING;
    shading.setToonLevels(effect.getToonThreshold(), effect.getToonHigh(), effect.getToonLow());
    shading.blends = effect.isTransparency();
    shading.sphereMap = texelsOf(effect.getSphereTexture());
    return engine;
  }
}

declareFacts(Graphics3D, { neverBlocks: ALL_MEMBERS });
