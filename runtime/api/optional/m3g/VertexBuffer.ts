import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { AnimationTrack } from './AnimationTrack';
import { DATA, Object3D, dataOf, dataOrNull, declareClass, ownerOrNull } from './Object3D';
import type { VertexArray, VertexArrayData } from './VertexArray';
import type { Floats, FloatsOut } from './arrays';
import { indexBelow, withLength } from './checks';
import { TEXTURE_UNITS } from './limits';
import { type Matrix, copy, postScale, postTranslate } from './maths/matrix';
import { withAnimatedAlpha, withAnimatedColour } from './scene/animation';
import { ObjectData } from './scene/object-data';

/** The places of a vertex buffer's arrays. Each texture unit has one. */
export const enum Slot {
  Positions,
  Normals,
  Colours,
  TexCoords,
}

export const SLOTS = Slot.TexCoords + TEXTURE_UNITS;

export class VertexBufferData extends ObjectData {
  declare owner: VertexBuffer;
  arrays: (VertexArrayData | null)[] = Array.from({ length: SLOTS }, () => null);
  /** For each slot, a scale and then a bias of three components. */
  scaleBias = Float32Array.from({ length: 4 * SLOTS }, (_, i) => (i % 4 === 0 ? 1 : 0));
  defaultColour = -1;
  /** What is added to each component of a normal. The integers map to a range that has 0 between two of them. */
  normalBias = 0.5;

  /** Writes the product of a matrix and a slot's scale and bias. */
  withScaleBias(to: Matrix, matrix: Matrix, slot: number): Matrix {
    const { scaleBias } = this;
    const scale = scaleBias[4 * slot];
    postTranslate(
      copy(to, matrix),
      scaleBias[4 * slot + 1],
      scaleBias[4 * slot + 2],
      scaleBias[4 * slot + 3],
    );
    postScale(to, scale, scale, scale);
    return to;
  }

  override references(): readonly (ObjectData | null)[] {
    return this.tracks.length === 0 ? this.arrays : [...this.tracks, ...this.arrays];
  }

  override canAnimate(property: number): boolean {
    return property === AnimationTrack.ALPHA || property === AnimationTrack.COLOR;
  }

  override applyAnimation(property: number, value: Float64Array): void {
    const animated = property === AnimationTrack.ALPHA ? withAnimatedAlpha : withAnimatedColour;
    this.defaultColour = animated(this.defaultColour, value);
  }
}

/** The arrays that describe a set of vertices. They must all have the same length. */
export class VertexBuffer extends Object3D {
  declare readonly [DATA]: VertexBufferData;

  static {
    declareClass(this);
  }

  constructor() {
    super(new VertexBufferData());
  }

  getVertexCount(): number {
    return dataOf(this).arrays.find((array) => array !== null)?.count ?? 0;
  }

  /** A position is `scale` times the array's, plus `bias`. */
  setPositions(positions: VertexArray | null, scale: number, bias: Floats | null): void {
    setArray(dataOf(this), Slot.Positions, sized(positions, 3, 3), scale, bias);
  }

  setTexCoords(index: number, texCoords: VertexArray | null, scale: number, bias: Floats | null): void {
    setArray(dataOf(this), texCoordSlot(index), sized(texCoords, 2, 3), scale, bias);
  }

  setNormals(normals: VertexArray | null): void {
    setArray(dataOf(this), Slot.Normals, sized(normals, 3, 3), 1, null);
  }

  /** RGB or RGBA, with an unsigned byte for each component. */
  setColors(colors: VertexArray | null): void {
    const array = sized(colors, 3, 4);
    if (array?.componentBytes === 2)
      throw new IllegalArgumentException('Colours must have components of 8 bits');
    setArray(dataOf(this), Slot.Colours, array, 1, null);
  }

  /** Also stores the scale and then the bias, unless the array is null. */
  getPositions(scaleBias: FloatsOut | null): VertexArray | null {
    return getArray(dataOf(this), Slot.Positions, 3, scaleBias);
  }

  getTexCoords(index: number, scaleBias: FloatsOut | null): VertexArray | null {
    const data = dataOf(this);
    const slot = texCoordSlot(index);
    const array = data.arrays[slot];
    return array === null ? null : getArray(data, slot, array.size, scaleBias);
  }

  getNormals(): VertexArray | null {
    return ownerOrNull(dataOf(this).arrays[Slot.Normals]);
  }

  getColors(): VertexArray | null {
    return ownerOrNull(dataOf(this).arrays[Slot.Colours]);
  }

  /** The colour of every vertex when there is no array of colours. */
  setDefaultColor(ARGB: number): void {
    dataOf(this).defaultColour = ARGB | 0;
  }

  getDefaultColor(): number {
    return dataOf(this).defaultColour;
  }
}

function texCoordSlot(unit: number): number {
  return Slot.TexCoords + indexBelow(unit, TEXTURE_UNITS, 'texture unit');
}

function sized(array: VertexArray | null, least: number, most: number): VertexArrayData | null {
  const data = dataOrNull(array);
  if (data !== null && (data.size < least || data.size > most))
    throw new IllegalArgumentException(`This array cannot have ${data.size} components`);
  return data;
}

function setArray(
  { arrays, scaleBias }: VertexBufferData,
  slot: number,
  array: VertexArrayData | null,
  scale: number,
  bias: Floats | null,
): void {
  if (array !== null) {
    const other = arrays.find((each, index) => each !== null && index !== slot);
    if (other && other.count !== array.count)
      throw new IllegalArgumentException(
        `The array has ${array.count} vertices, and the others ${other.count}`,
      );
    if (bias) withLength(bias, array.size, 'bias');
    scaleBias[4 * slot] = scale;
    for (let i = 0; i < 3; i++) scaleBias[4 * slot + 1 + i] = bias && i < array.size ? bias[i] : 0;
  }
  arrays[slot] = array;
}

function getArray(
  data: VertexBufferData,
  slot: number,
  size: number,
  out: FloatsOut | null,
): VertexArray | null {
  if (out) {
    withLength(out, size + 1, 'scaleBias');
    for (let i = 0; i <= size; i++) out[i] = data.scaleBias[4 * slot + i];
  }
  return ownerOrNull(data.arrays[slot]);
}
