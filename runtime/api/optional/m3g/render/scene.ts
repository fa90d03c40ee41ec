import type { AppearanceData } from '../Appearance';
import { LightData } from '../Light';
import { DEFAULT_COMPOSITING } from '../CompositingMode';
import { MeshData } from '../Mesh';
import { SpriteData } from '../Sprite3D';
import { Slot, type VertexBufferData } from '../VertexBuffer';
import { type Matrix, identity, multiply } from '../maths/matrix';
import type { NodeData } from '../scene/node-data';
import { isBlended } from './appearance-state';
import { drawSprite } from './sprite';
import { drawSubmesh } from './submesh';
import type { PlacedLight, View } from './view';

const { abs, fround } = Math;

/** Visiting a node costs as much as transforming this many vertices. */
const VERTICES_PER_NODE = 2;

/** The matrices of the nodes of the call in progress. They are scratch. */
const MATRICES: Matrix[] = [];
const TO_CAMERA = identity();

/** A submesh or a sprite that waits for its layer's turn. */
interface Queued {
  /** From its layer, and whether it is blended. */
  readonly order: number;
  /** Neighbours in the scene graph that the depth buffer alone can put in order share a stretch. */
  readonly stretch: number;
  readonly distance: number;
  readonly node: MeshData | SpriteData;
  readonly index: number;
  readonly appearance: AppearanceData;
  readonly modelView: Matrix;
  readonly alpha: number;
}

/** What a branch of a scene graph has to draw, and its lights. */
export class Scene {
  readonly #view: View;
  readonly #queue: Queued[] = [];
  readonly #lights: LightData[] = [];
  #matrices = 0;
  #stretch = 0;

  /** The root's own transformation is replaced with `modelView`. */
  constructor(view: View, root: NodeData, modelView: Matrix) {
    this.#view = view;
    if (root.isRendered) this.#visit(root, modelView, root.alpha);
  }

  /** The enabled lights, each with its transformation to the root. It reuses the matrices of `old`. */
  lightsIn(root: NodeData, old: readonly PlacedLight[]): PlacedLight[] {
    return this.#lights.map((light, i) => {
      const toWorld = old[i]?.toWorld ?? identity();
      light.transformTo(root, toWorld);
      return { light, toWorld };
    });
  }

  /**
   * Draws by layers, and what is opaque first within each. Within a stretch it draws the nearest first, so that less is
   * shaded and then hidden. Otherwise it keeps the order of the scene graph.
   */
  draw(): void {
    const view = this.#view;
    let posedMesh: MeshData | null = null;
    let vertices!: VertexBufferData;
    for (const { node, index, appearance, modelView, alpha } of this.#queue.sort(inOrder)) {
      if (node instanceof SpriteData) {
        drawSprite(view, node, modelView, alpha);
        continue;
      }
      if (node !== posedMesh) {
        vertices = (posedMesh = node).posed();
        view.vertexCount += node.posingCost;
      }
      drawSubmesh(view, vertices, {
        triangles: node.submeshes[index],
        appearance,
        modelView,
        alpha,
        scope: node.scope,
      });
    }
  }

  #visit(node: NodeData, modelView: Matrix, alpha: number): void {
    this.#view.vertexCount += VERTICES_PER_NODE;
    if (node instanceof MeshData) {
      for (let i = 0; i < node.appearances.length; i++)
        this.#add(node, i, node.appearances[i], modelView, alpha);
    } else if (node instanceof SpriteData) {
      this.#add(node, 0, node.appearance, modelView, alpha);
    } else if (node instanceof LightData) {
      this.#lights.push(node);
    }
    for (const child of node.children) {
      if (!child.isRendered) continue;
      const matrix = (MATRICES[this.#matrices++] ??= identity());
      this.#visit(child, multiply(matrix, modelView, child.composite), alpha * child.alpha);
    }
  }

  #add(
    node: Queued['node'],
    index: number,
    appearance: AppearanceData | null,
    modelView: Matrix,
    alpha: number,
  ): void {
    if (appearance === null || (node.scope & this.#view.camera!.scope) === 0) return;
    const { testsDepth, writesDepth, writesColour } = appearance.compositing ?? DEFAULT_COMPOSITING;
    const blends = isBlended(appearance);
    const isMovable =
      !blends && testsDepth && writesDepth && writesColour && this.#view.rasteriser.target.depth !== null;
    if (!isMovable) this.#stretch++;
    const order = 2 * appearance.layer + +blends;
    const distance = isMovable ? farthestOf(node, modelView) : 0;
    this.#queue.push({ order, stretch: this.#stretch, distance, node, index, appearance, modelView, alpha });
    if (!isMovable) this.#stretch++;
  }
}

function inOrder(a: Queued, b: Queued): number {
  return (
    a.order - b.order || a.stretch - b.stretch || +(a.distance > b.distance) - +(a.distance < b.distance)
  );
}

/** The distance along the view to the far side of a node. It is never NaN, so that every engine sorts alike. */
function farthestOf(node: MeshData | SpriteData, modelView: Matrix): number {
  const bounds = node instanceof MeshData ? node.vertices.arrays[Slot.Positions]?.bounds : undefined;
  if (bounds === undefined) return fround(-modelView[11]) || 0;
  const m = (node as MeshData).vertices.withScaleBias(TO_CAMERA, modelView, Slot.Positions);
  let distance = -m[11];
  for (let axis = 0; axis < 3; axis++) {
    const slope = m[8 + axis];
    distance +=
      (abs(slope) * (bounds[axis + 3] - bounds[axis]) - slope * (bounds[axis + 3] + bounds[axis])) / 2;
  }
  return fround(distance) || 0;
}
