import { type Appearance, Mesh, TriangleStripArray, VertexArray, VertexBuffer } from 'softkey/m3g';

/** x is right, y is up, and the plane flies towards -z. */
export type Vertex = readonly [x: number, y: number, z: number];

/** Positions are stored as shorts, in this many parts of a metre. */
export const STEPS_A_METRE = 64;
/** The way to the sun, and the colours of its light and of the shade. */
const SUN: Vertex = [-0.62, 0.66, 0.42];
const SUNLIGHT = [0.62, 0.52, 0.3];
const SHADE = [0.5, 0.48, 0.68];

/** An array of shorts or of bytes, with so many components to a vertex. */
export function vertexArray(values: Int16Array | Int8Array, components: number): VertexArray {
  const count = values.length / components;
  const array = new VertexArray(count, components, values.BYTES_PER_ELEMENT);
  array.set(0, count, values);
  return array;
}

/**
 * Builds a faceted mesh with its light painted in, so that the handset need not light it in each frame. With flat
 * shading a triangle takes the colour of its last vertex, so a strip needs only one vertex for each triangle.
 */
export class MeshBuilder {
  private readonly positions: number[] = [];
  private readonly colours: number[] = [];
  private readonly stripLengths: number[] = [];

  /** `glow`, from 0 to 1, is the light that even the darkest facet has. */
  constructor(private readonly glow = 0) {}

  /**
   * Joins each cross-section to the next. Seen from outside, with the sections going away, their vertices run to
   * the right. `colourOf` takes the number of a section, and of a vertex in it.
   */
  loft(
    sections: readonly (readonly Vertex[])[],
    colourOf: (section: number, vertex: number) => number,
  ): this {
    for (let section = 0; section + 1 < sections.length; section++) {
      const strip = sections[section].flatMap((vertex, index) => [sections[section + 1][index], vertex]);
      strip.forEach((vertex, index) => {
        this.positions.push(...vertex.map((part) => Math.round(part * STEPS_A_METRE)));
        // Every second triangle of a strip runs the other way round.
        const [a, b] = index & 1 ? [index - 1, index - 2] : [index - 2, index - 1];
        if (index < 2) this.colours.push(0, 0, 0);
        else this.paint(colourOf(section, (index >> 1) - 1), sunOn(strip[a], strip[b], vertex));
      });
      this.stripLengths.push(strip.length);
    }
    return this;
  }

  build(appearance: Appearance): Mesh {
    const vertices = new VertexBuffer();
    vertices.setPositions(vertexArray(Int16Array.from(this.positions), 3), 1 / STEPS_A_METRE, null);
    vertices.setColors(vertexArray(Int8Array.from(this.colours), 3));
    return new Mesh(vertices, new TriangleStripArray(0, Int32Array.from(this.stripLengths)), appearance);
  }

  private paint(colour: number, direct: number): void {
    const sun = this.glow + (1 - this.glow) * direct;
    for (let channel = 0; channel < 3; channel++) {
      const level = (colour >> (16 - 8 * channel)) & 255;
      this.colours.push(Math.min(255, level * (SHADE[channel] + SUNLIGHT[channel] * sun)));
    }
  }
}

/** From 0 to 1: how squarely the sun shines on a triangle whose corners run counter-clockwise. */
function sunOn([x, y, z]: Vertex, b: Vertex, c: Vertex): number {
  const [ux, uy, uz, vx, vy, vz] = [b[0] - x, b[1] - y, b[2] - z, c[0] - x, c[1] - y, c[2] - z];
  const [nx, ny, nz] = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
  const length = Math.sqrt(nx * nx + ny * ny + nz * nz) || 1;
  const cosine = (nx * SUN[0] + ny * SUN[1] + nz * SUN[2]) / length;
  // Light from the sky keeps the facets of the shaded side apart.
  return Math.max(cosine, 0.3 + 0.3 * cosine);
}

/** A closed cross-section. `at` takes the sine and cosine of each corner's angle, and its number. */
export function loop(corners: number, at: (sin: number, cos: number, corner: number) => Vertex): Vertex[] {
  return Array.from({ length: corners + 1 }, (_, index) => {
    const angle = (2 * Math.PI * (index % corners)) / corners;
    return at(Math.sin(angle), Math.cos(angle), index % corners);
  });
}

/** From -1 to 1. It looks random, and is always the same for the same two numbers. */
export function noise(a: number, b: number): number {
  const mixed = Math.imul(Math.imul(a + 1, 0x9e3779b1) ^ Math.imul(b + 7, 0x7feb352d), 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >> 8) / (1 << 23);
}
