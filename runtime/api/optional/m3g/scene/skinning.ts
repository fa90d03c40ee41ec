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

// These are scratch.
const TO_MESH: Matrix[] = [];
const BONE = identity();
const SCALED = identity();
/** For each bone, and then for vertices with none, the top rows of its matrices for positions and for normals. */
let boneRows = new Float64Array(0);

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
    const normals = vertices.arrays[Slot.Normals];
    const to = posedValues(Slot.Positions);
    if (normals === null) blend(this.weights, this.bones.length, count, values, to, null, to, 0);
    else
      blend(
        this.weights,
        this.bones.length,
        count,
        values,
        to,
        normals.values,
        posedValues(Slot.Normals),
        vertices.normalBias,
      );
    posed.scaleBias.fill(0, 1, 4)[0] = 1;
    posed.normalBias = 0;
    return posed;
  }

  #placeBones(): void {
    const { bones } = this;
    if (TO_MESH.length <= bones.length) {
      while (TO_MESH.length <= bones.length) TO_MESH.push(identity());
      boneRows = new Float64Array(2 * ROWS * TO_MESH.length);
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
    for (let i = 0; i < ROWS; i++) boneRows[2 * ROWS * place + i] = SCALED[i];
    setNormalMatrix(SCALED, matrix);
    for (let i = 0; i < ROWS; i++) boneRows[2 * ROWS * place + ROWS + i] = SCALED[i];
  }

  override redirect(redirection: Redirection): void {
    super.redirect(redirection);
    this.bones = this.bones.map(redirection);
    this.places = new Map(this.bones.map((bone, place) => [bone, place]));
    this.ranges = this.ranges.map((own) => [...own]);
  }
}

/** Transforms each position, and each normal plus `bias`, by the weighted matrices of its bones. */
function blend(
  { starts, bones, weights }: SkinWeights,
  unmoved: number,
  count: number,
  positions: Float32Array,
  toPositions: Float32Array,
  normals: Float32Array | null,
  toNormals: Float32Array,
  bias: number,
): void {
  const rows = boneRows;
  const listed = starts.length - 1;
  for (let vertex = 0, at = 0; vertex < count; vertex++, at += 3) {
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    const nx = normals === null ? 0 : normals[at] + bias;
    const ny = normals === null ? 0 : normals[at + 1] + bias;
    const nz = normals === null ? 0 : normals[at + 2] + bias;
    const end = vertex < listed ? starts[vertex + 1] : 0;
    let entry = vertex < listed ? starts[vertex] : 0;
    let sumX = 0;
    let sumY = 0;
    let sumZ = 0;
    let sumNx = 0;
    let sumNy = 0;
    let sumNz = 0;
    do {
      const m = 2 * ROWS * (entry < end ? bones[entry] : unmoved);
      const weight = entry < end ? weights[entry] : 1;
      sumX += weight * (rows[m] * x + rows[m + 1] * y + rows[m + 2] * z + rows[m + 3]);
      sumY += weight * (rows[m + 4] * x + rows[m + 5] * y + rows[m + 6] * z + rows[m + 7]);
      sumZ += weight * (rows[m + 8] * x + rows[m + 9] * y + rows[m + 10] * z + rows[m + 11]);
      if (normals === null) continue;
      sumNx += weight * (rows[m + 12] * nx + rows[m + 13] * ny + rows[m + 14] * nz);
      sumNy += weight * (rows[m + 16] * nx + rows[m + 17] * ny + rows[m + 18] * nz);
      sumNz += weight * (rows[m + 20] * nx + rows[m + 21] * ny + rows[m + 22] * nz);
    } while (++entry < end);
    toPositions[at] = sumX;
    toPositions[at + 1] = sumY;
    toPositions[at + 2] = sumZ;
    if (normals === null) continue;
    toNormals[at] = sumNx;
    toNormals[at + 1] = sumNy;
    toNormals[at + 2] = sumNz;
  }
}
