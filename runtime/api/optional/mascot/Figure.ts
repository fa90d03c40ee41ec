import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import { charge, traceWith } from '#kernel';
import { type ActionTable, actionOf } from './ActionTable';
import { patternsAt, poseBones } from './engine/action';
import type { Engine } from './engine/engine';
import { MATRIX } from './engine/matrix';
import { type Model, addModel } from './engine/model';
import { POLYGON } from './engine/polygon';
import { readMbac } from './formats/mbac';
import { load } from './loading';
import { type Texture, checkUse, texelsOf } from './Texture';

/** HI's programming manual gives this. A model with few polygons still needs its vertices and bones, as shorts. */
const HEAP_BYTES_PER_POLYGON = 20;
/** An estimate. */
const CYCLES_PER_POSED_BONE = 100;
const NONE = -1;

export let addFigure: (engine: Engine, figure: Figure) => void;

/** A model from an MBAC file, with its posture, textures and patterns. */
export class Figure {
  /** Null once it has been disposed of. */
  #model: Model | null;
  /** A matrix for each bone, from its own space to the model's. */
  readonly #pose: Float64Array;
  #patterns = 0;
  #textures: readonly Texture[] = [];
  #selected = NONE;

  static {
    addFigure = (engine, figure) => {
      if (figure.#model === null) return;
      const textures = figure.#textures.map(texelsOf);
      if (figure.#selected !== NONE) textures[0] = textures[figure.#selected];
      addModel(engine, figure.#model, figure.#pose, figure.#patterns, textures);
      engine.charge(
        'Graphics3D.renderFigure',
        figure.#model.positions.length / 3 + figure.#model.bones.length,
      );
    };
    traceWith(Figure, (figure, visit) => (visit(figure.#textures), heapBytes(figure.#model)));
  }

  /** `source` is the file's bytes, or the name of a resource. */
  constructor(source: Int8Array | string) {
    const model = load(source, readMbac);
    claimMemory(heapBytes(model));
    this.#model = model;
    this.#pose = new Float64Array(model.bones.length * MATRIX);
    poseBones(this.#pose, model.bones, [], 0);
  }

  /** Poses it as an action has it at `frame`, which is in 65536ths. The action may also switch patterns. */
  setPosture(act: ActionTable, action: number, frame: number): void {
    const chosen = actionOf(act, action);
    if (this.#model === null) return;
    const { bones } = this.#model;
    const time = Math.max(0, frame | 0);
    charge(bones.length * CYCLES_PER_POSED_BONE);
    poseBones(this.#pose, bones, chosen.motions, time);
    this.#patterns = patternsAt(chosen, time) ?? this.#patterns;
  }

  /** The texture that was set alone or selected, or null. */
  getTexture(): Texture | null {
    return this.#textures[this.#selected] ?? null;
  }

  /** With an array, each polygon takes the texture whose index the model gives it. The array is not copied. */
  setTexture(t: Texture | readonly Texture[]): void {
    const isArray = Array.isArray(notNull(t));
    const textures = (isArray ? t : [t]) as readonly Texture[];
    for (const texture of textures) checkUse(texture, true);
    this.#textures = textures;
    this.#selected = isArray ? NONE : 0;
  }

  getNumTextures(): number {
    return this.#textures.length;
  }

  /** Shows another texture of the array in place of the first. */
  selectTexture(idx: number): void {
    if (!(idx >= 0 && idx < this.#textures.length))
      throw new IllegalArgumentException(`There is no texture ${idx} among ${this.#textures.length}`);
    this.#selected = idx | 0;
  }

  /** The number of groups of polygons, with the one that always shows. */
  getNumPattern(): number {
    return this.#model?.patternCount ?? 0;
  }

  /** Shows pattern n, counted from 1, if bit n - 1 is set. */
  setPattern(idx: number): void {
    this.#patterns = idx | 0;
  }

  /** Frees its memory. It is no longer drawn. */
  dispose(): void {
    this.#model = null;
    this.#textures = [];
  }
}

function heapBytes(model: Model | null): number {
  if (model === null) return 0;
  const { polygons, positions, bones } = model;
  return Math.max(
    (polygons.length / POLYGON) * HEAP_BYTES_PER_POLYGON,
    (positions.length + bones.length * MATRIX) * Int16Array.BYTES_PER_ELEMENT,
  );
}

declareFacts(Figure, { neverBlocks: ALL_MEMBERS });
