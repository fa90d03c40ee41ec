// The lighting equation of OpenGL 1.3, section 2.13.1, in the camera's coordinates.
import { Field, VERTICES } from '#gfx3d/vertices';
import { Light, type LightData } from '../Light';
import type { MaterialData } from '../Material';
import { Slot, type VertexBufferData } from '../VertexBuffer';
import { MAX_LIGHTS } from '../limits';
import { cosDegrees, power } from '../maths/functions';
import { type Matrix, identity, multiply, setNormalMatrix } from '../maths/matrix';
import { SHOWN } from './shown-vertices';
import type { View } from './view';

const { sqrt } = Math;

/** A light that has a direction or a position. */
class Source {
  isPositional = false;
  isSpot = false;
  /** Its position, or the unit vector towards it. */
  x = 0;
  y = 0;
  z = 0;
  /** The unit vector against a spot's direction. */
  backX = 0;
  backY = 0;
  backZ = 0;
  /** Its colour times its intensity, where 1 is white. */
  red = 0;
  green = 0;
  blue = 0;
  constant = 0;
  linear = 0;
  quadratic = 0;
  cutoff = 0;
  exponent = 0;

  set(light: LightData, toCamera: Matrix): void {
    const { mode, colour, intensity } = light;
    const length =
      sqrt(toCamera[2] * toCamera[2] + toCamera[6] * toCamera[6] + toCamera[10] * toCamera[10]) || 1;
    this.isPositional = mode !== Light.DIRECTIONAL;
    this.isSpot = mode === Light.SPOT;
    this.backX = toCamera[2] / length;
    this.backY = toCamera[6] / length;
    this.backZ = toCamera[10] / length;
    this.x = this.isPositional ? toCamera[3] / toCamera[15] : this.backX;
    this.y = this.isPositional ? toCamera[7] / toCamera[15] : this.backY;
    this.z = this.isPositional ? toCamera[11] / toCamera[15] : this.backZ;
    this.red = share(colour, 16) * intensity;
    this.green = share(colour, 8) * intensity;
    this.blue = share(colour, 0) * intensity;
    this.constant = light.constant;
    this.linear = light.linear;
    this.quadratic = light.quadratic;
    this.cutoff = this.isSpot ? cosDegrees(light.spotAngle) : 0;
    this.exponent = light.spotExponent;
  }
}

// These are scratch.
const SOURCES = Array.from({ length: MAX_LIGHTS }, () => new Source());
const AMBIENT = new Float64Array(3);
const MATRIX = identity();
/** It stands for normals that are missing, which the specification leaves undefined. */
const FACING = Float32Array.of(0, 0, 32767);

function share(colour: number, shift: number): number {
  return ((colour >> shift) & 255) / 255;
}

/** Takes the first lights that are enabled and in scope, and returns how many sources there are. */
export function chooseLights(view: View, scope: number): number {
  let count = 0;
  AMBIENT[0] = AMBIENT[1] = AMBIENT[2] = 0;
  for (const { light, toWorld } of view.lights) {
    if (light === null || !light.isRendered || (light.scope & scope) === 0) continue;
    if (light.mode === Light.AMBIENT)
      for (let i = 0; i < 3; i++) AMBIENT[i] += share(light.colour, 16 - 8 * i) * light.intensity;
    else if (count < MAX_LIGHTS) SOURCES[count++].set(light, multiply(MATRIX, view.worldToCamera, toWorld));
  }
  return count;
}

export interface LitMesh {
  readonly material: MaterialData;
  readonly vertices: VertexBufferData;
  readonly modelView: Matrix;
  /** Takes the position array's own values to the camera's coordinates. */
  readonly toCamera: Matrix;
  readonly sourceCount: number;
  readonly hasLocalCamera: boolean;
}

/**
 * Replaces the colour of each vertex that shows, which must be the diffuse colour, with its lit colour.
 * @param side -1 reverses the normals.
 */
export function light(mesh: LitMesh, side: number): void {
  const V = VERTICES;
  const { material, vertices, toCamera: m, sourceCount, hasLocalCamera } = mesh;
  const { count, offsets, indices } = SHOWN;
  const { ambient, emissive, specular, shininess, tracksVertexColour } = material;
  const positions = vertices.arrays[Slot.Positions]!.values;
  const normalArray = vertices.arrays[Slot.Normals];
  const normals = normalArray === null ? FACING : normalArray.values;
  const normalSize = normalArray === null ? 0 : 3;
  const { normalBias } = vertices;
  const n = MATRIX;
  setNormalMatrix(n, mesh.modelView);
  const needsPosition = hasLocalCamera || SOURCES.some((source, i) => i < sourceCount && source.isPositional);
  const ownAmbient = tracksVertexColour ? 0 : 1;
  const baseRed = ((emissive >> 16) & 255) + ownAmbient * ((ambient >> 16) & 255) * AMBIENT[0];
  const baseGreen = ((emissive >> 8) & 255) + ownAmbient * ((ambient >> 8) & 255) * AMBIENT[1];
  const baseBlue = (emissive & 255) + ownAmbient * (ambient & 255) * AMBIENT[2];
  const trackedRed = (1 - ownAmbient) * AMBIENT[0];
  const trackedGreen = (1 - ownAmbient) * AMBIENT[1];
  const trackedBlue = (1 - ownAmbient) * AMBIENT[2];
  for (let i = 0; i < count; i++) {
    const index = indices[i];
    const ownX = normals[index * normalSize] + normalBias;
    const ownY = normals[index * normalSize + 1] + normalBias;
    const ownZ = normals[index * normalSize + 2] + normalBias;
    let nx = n[0] * ownX + n[1] * ownY + n[2] * ownZ;
    let ny = n[4] * ownX + n[5] * ownY + n[6] * ownZ;
    let nz = n[8] * ownX + n[9] * ownY + n[10] * ownZ;
    const perLength = side / sqrt(nx * nx + ny * ny + nz * nz);
    nx *= perLength;
    ny *= perLength;
    nz *= perLength;
    let x = 0;
    let y = 0;
    let z = 0;
    if (needsPosition) {
      const px = positions[3 * index];
      const py = positions[3 * index + 1];
      const pz = positions[3 * index + 2];
      const perW = 1 / (m[12] * px + m[13] * py + m[14] * pz + m[15]);
      x = (m[0] * px + m[1] * py + m[2] * pz + m[3]) * perW;
      y = (m[4] * px + m[5] * py + m[6] * pz + m[7]) * perW;
      z = (m[8] * px + m[9] * py + m[10] * pz + m[11]) * perW;
    }
    let diffuseRed = trackedRed;
    let diffuseGreen = trackedGreen;
    let diffuseBlue = trackedBlue;
    let shineRed = 0;
    let shineGreen = 0;
    let shineBlue = 0;
    for (let each = 0; each < sourceCount; each++) {
      const source = SOURCES[each];
      let lx = source.isPositional ? source.x - x : source.x;
      let ly = source.isPositional ? source.y - y : source.y;
      let lz = source.isPositional ? source.z - z : source.z;
      let incidence = nx * lx + ny * ly + nz * lz;
      if (!(incidence > 0)) continue;
      let strength = 1;
      if (source.isPositional) {
        const squared = lx * lx + ly * ly + lz * lz;
        const distance = sqrt(squared);
        const perDistance = 1 / distance;
        lx *= perDistance;
        ly *= perDistance;
        lz *= perDistance;
        incidence *= perDistance;
        strength = 1 / (source.constant + source.linear * distance + source.quadratic * squared);
        if (source.isSpot) {
          const cosine = lx * source.backX + ly * source.backY + lz * source.backZ;
          if (cosine < source.cutoff) continue;
          strength *= power(cosine, source.exponent);
        }
      }
      diffuseRed += source.red * strength * incidence;
      diffuseGreen += source.green * strength * incidence;
      diffuseBlue += source.blue * strength * incidence;
      if (specular === 0) continue;
      if (hasLocalCamera) {
        const perDistance = 1 / sqrt(x * x + y * y + z * z);
        lx -= x * perDistance;
        ly -= y * perDistance;
        lz -= z * perDistance;
      } else {
        lz += 1;
      }
      const cosine = (nx * lx + ny * ly + nz * lz) / sqrt(lx * lx + ly * ly + lz * lz);
      const shine = strength * power(cosine > 0 ? cosine : 0, shininess);
      shineRed += source.red * shine;
      shineGreen += source.green * shine;
      shineBlue += source.blue * shine;
    }
    const vertex = offsets[i];
    const red = baseRed + V[vertex + Field.Red] * diffuseRed + ((specular >> 16) & 255) * shineRed;
    const green = baseGreen + V[vertex + Field.Green] * diffuseGreen + ((specular >> 8) & 255) * shineGreen;
    const blue = baseBlue + V[vertex + Field.Blue] * diffuseBlue + (specular & 255) * shineBlue;
    V[vertex + Field.Red] = red > 0 ? (red < 255 ? red : 255) : 0;
    V[vertex + Field.Green] = green > 0 ? (green < 255 ? green : 255) : 0;
    V[vertex + Field.Blue] = blue > 0 ? (blue < 255 ? blue : 255) : 0;
  }
}
