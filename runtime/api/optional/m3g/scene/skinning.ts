import { IllegalStateException } from '#api/java/lang/exceptions';
import { MeshData, positionsOf } from '../Mesh';
import type { SkinnedMesh } from '../SkinnedMesh';
import { Slot, type VertexBufferData } from '../VertexBuffer';
import { IDENTITY, type Matrix, copy, identity, multiply, setNormalMatrix } from '../maths/matrix';
import type { NodeData } from './node-data';
import type { Redirection } from './object-data';
import { beginPose, posedValues } from './posed-vertices';
import { type SkinWeights, weighVertices } from './skin-weights';

const BYTES_PER_BONE = 64;
/** Working out a bone's matrices costs as much as transforming this many vertices. */
const COST_PER_BONE = 4;
/** The numbers in the top three rows of a matrix. */
const ROWS = 12;

// These are scratch. The last two hold the top rows of each bone's matrix, and then those for vertices with no bone.
const TO_MESH: Matrix[] = [];
const BONE = identity();
const SCALED = identity();
let forPositions = new Float64Array(0);
let forNormals = new Float64Array(0);

export class SkinData extends MeshData {
  declare owner: SkinnedMesh;
  bones: NodeData[] = [];
  /** By bone, the transformation from the mesh to the bone at rest. They are replaced, and never changed. */
  atRest: Matrix[] = [];
  /** By bone, as `weighVertices` takes them. */
  ranges: number[][] = [];
  /** By bone, its place in the three lists above. */
  places = new Map<NodeData, number>();
  /** The vertex after the last that a bone moves. */
  end = 0;
  knownWeights: SkinWeights | null = null;

  override get bytes(): number {
    return super.bytes + BYTES_PER_BONE * this.bones.length + this.end;
  }

  get weights(): SkinWeights {
    return (this.knownWeights ??= weighVertices(this.ranges, this.end));
  }

  addRange(bone: NodeData, atRest: Matrix, first: number, end: number, weight: number): void {
    const place = this.places.get(bone) ?? this.bones.push(bone) - 1;
    this.places.set(bone, place);
    this.atRest[place] = atRest;
    (this.ranges[place] ??= []).push(first, end, weight);
    this.end = Math.max(this.end, end);
    this.knownWeights = null;
  }

  override hasBoneWithin(descendant: NodeData): boolean {
    return this.bones.some((bone) => bone.isWithin(descendant));
  }

  override get posingCost(): number {
    return this.weights.bones.length / 2 + COST_PER_BONE * this.bones.length;
  }

  override posed(): VertexBufferData {
    const { vertices } = this;
    const { count, values } = positionsOf(vertices);
    if (this.end > count)
      throw new IllegalStateException(`A bone moves vertex ${this.end - 1} among ${count}`);
    this.#placeBones();
    const posed = beginPose(vertices);
    blend(this.weights, forPositions, this.bones.length, values, 0, count, posedValues(Slot.Positions));
    posed.scaleBias.fill(0, 1, 4)[0] = 1;
    const normals = vertices.arrays[Slot.Normals];
    if (normals !== null) {
      const out = posedValues(Slot.Normals);
      blend(this.weights, forNormals, this.bones.length, normals.values, vertices.normalBias, count, out);
      posed.normalBias = 0;
    }
    return posed;
  }

  #placeBones(): void {
    const { bones } = this;
    if (TO_MESH.length <= bones.length) {
      while (TO_MESH.length <= bones.length) TO_MESH.push(identity());
      forPositions = new Float64Array(ROWS * TO_MESH.length);
      forNormals = new Float64Array(ROWS * TO_MESH.length);
    }
    for (let place = 0; place < bones.length; place++)
      this.#storeRows(place, multiply(BONE, this.#toMesh(place), this.atRest[place]));
    this.#storeRows(bones.length, IDENTITY);
  }

  /** The transformation from a bone to the mesh. It builds on the bones before it in the list. */
  #toMesh(place: number): Matrix {
    const bone = this.bones[place];
    const toMesh = copy(TO_MESH[place], bone.composite);
    for (let node = bone.parent!; node !== this; node = node.parent!) {
      const earlier = this.places.get(node) ?? place;
      if (earlier < place) return multiply(toMesh, TO_MESH[earlier], toMesh);
      multiply(toMesh, node.composite, toMesh);
    }
    return toMesh;
  }

  #storeRows(place: number, matrix: Matrix): void {
    this.vertices.withScaleBias(SCALED, matrix, Slot.Positions);
    for (let i = 0; i < ROWS; i++) forPositions[ROWS * place + i] = SCALED[i];
    setNormalMatrix(SCALED, matrix);
    for (let i = 0; i < ROWS; i++) forNormals[ROWS * place + i] = (i & 3) === 3 ? 0 : SCALED[i];
  }

  override redirect(redirection: Redirection): void {
    super.redirect(redirection);
    this.bones = this.bones.map(redirection);
    this.places = new Map(this.bones.map((bone, place) => [bone, place]));
    this.ranges = this.ranges.map((own) => [...own]);
  }
}

/** Transforms each vector, plus `bias` in every component, by the weighted matrices of its bones. */
function blend(
  { starts, bones, weights }: SkinWeights,
  rows: Float64Array,
  unmoved: number,
  from: Float32Array,
  bias: number,
  count: number,
  to: Float32Array,
): void {
  for (let vertex = 0, at = 0; vertex < count; vertex++, at += 3) {
    const x = from[at] + bias;
    const y = from[at + 1] + bias;
    const z = from[at + 2] + bias;
    const isListed = vertex + 1 < starts.length;
    const end = isListed ? starts[vertex + 1] : 0;
    let entry = isListed ? starts[vertex] : 0;
    let sumX = 0;
    let sumY = 0;
    let sumZ = 0;
    do {
      const m = ROWS * (entry < end ? bones[entry] : unmoved);
      const weight = entry < end ? weights[entry] : 1;
      sumX += weight * (rows[m] * x + rows[m + 1] * y + rows[m + 2] * z + rows[m + 3]);
      sumY += weight * (rows[m + 4] * x + rows[m + 5] * y + rows[m + 6] * z + rows[m + 7]);
      sumZ += weight * (rows[m + 8] * x + rows[m + 9] * y + rows[m + 10] * z + rows[m + 11]);
    } while (++entry < end);
    to[at] = sumX;
    to[at + 1] = sumY;
    to[at + 2] = sumZ;
  }
}
