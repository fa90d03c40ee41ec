// The one template of every triangle function. Only numbers and names of ours go into its text.
import type { Pipeline } from '../pipeline';
import type { RenderState } from '../render-state';
import { DEPTH_SCALE, type Target } from '../target';
import { Field } from '../vertices';
import { fragmentCode, hasFog } from './fragment';
import { integerPlane, interpolation, plane, stepped } from './interpolation';
import { samplerSetup } from './sampling';
import { SUPPORT } from './support';

/**
 * Draws a triangle whose corners are sorted from the top down, and returns how many pixels it covers. It covers a
 * pixel whose centre is inside it, or on its top or left edge.
 */
export type TriangleFunction = (
  target: Target,
  state: RenderState,
  a: number,
  b: number,
  c: number,
) => number;

/** One step of a 16-bit depth buffer. */
const DEPTH_UNIT = DEPTH_SCALE / 65536;

export function compileTriangle(pipeline: Pipeline, traits: number): TriangleFunction {
  const names = Object.keys(SUPPORT).join(', ');
  // The lock on the realm leaves `eval`, and takes the `Function` constructor's power.
  // oxlint-disable-next-line no-eval
  const bind = (0, eval)(`'use strict'; (${names}) => ${triangleCode(pipeline, traits)}`);
  return bind(...Object.values(SUPPORT));
}

function triangleCode(pipeline: Pipeline, traits: number): string {
  const usesDepth = pipeline.testsDepth || pipeline.writesDepth;
  const { setup, span } = interpolation(
    pipeline,
    traits,
    usesDepth ? ['z'] : [],
    fragmentCode(pipeline, traits),
  );
  // Screen coordinates are shifted by half a pixel, so that whole numbers are the centres of pixels.
  return `function triangle${traits}(target, state, a, b, c) {
    const ax = V[a + ${Field.ScreenX}], ay = V[a + ${Field.ScreenY}];
    const bx = V[b + ${Field.ScreenX}], by = V[b + ${Field.ScreenY}];
    const cx = V[c + ${Field.ScreenX}], cy = V[c + ${Field.ScreenY}];
    const top = max(0, ceil(ay) | 0), middle = ceil(by) | 0, bottom = min(target.bottom, ceil(cy) | 0);
    const left = max(0, ceil(ax < bx ? (ax < cx ? ax : cx) : bx < cx ? bx : cx) | 0);
    const area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay), perArea = 1 / area;
    const xFromB = (cy - ay) * perArea, xFromC = (ay - by) * perArea;
    const yFromB = (ax - cx) * perArea, yFromC = (bx - ax) * perArea;
    const toLeft = left - ax, toTop = top - ay;
    const { pixels, depth, stride, origin, width, left: clipLeft, right: clipRight } = target;
    ${stateCode(pipeline, traits)}
    ${usesDepth ? depthCode(pipeline) : ''}
    ${setup}
    const longSlope = (cx - ax) / (cy - ay), isLongLeft = area > 0;
    let shortX = ax, shortY = ay, shortSlope = (bx - ax) / (by - ay), turn = middle, covered = 0;
    for (let y = max(top, target.top); y < bottom; y = y + 1 | 0) {
      if (y >= turn) shortX = bx, shortY = by, shortSlope = (cx - bx) / (cy - by), turn = bottom;
      const long = ceil(ax + (y - ay) * longSlope) | 0, short = ceil(shortX + (y - shortY) * shortSlope) | 0;
      const first = max(0, isLongLeft ? long : short), after = min(width, isLongLeft ? short : long);
      const end = min(after, clipRight), row = origin + imul(y, stride) | 0;
      let x = max(first, clipLeft);
      if (x >= end) continue;
      covered = covered + end - x | 0;
      ${usesDepth ? `let z = ${stepped('z')};` : ''}
      ${pipeline.testsDepth ? SKIP_HIDDEN : ''}
      ${span}
    }
    return covered;
  }`;
}

const SKIP_HIDDEN = `
  while (x < end && z > depth[row + x | 0]) x = x + 1 | 0, z = z + zStep | 0;
  if (x === end) continue;`;

function stateCode(pipeline: Pipeline, traits: number): string {
  const lines = pipeline.samplers.map(
    (sampler) =>
      `${samplerSetup(sampler)} const blendColour${sampler.unit} = state.units[${sampler.unit}].blendColour;`,
  );
  if (pipeline.testsAlpha) lines.push('const { alphaThreshold } = state;');
  if (hasFog(pipeline, traits))
    lines.push('const fogRB = state.fogColour & 0xff00ff, fogG = state.fogColour & 0xff00;');
  if (pipeline.isToon)
    lines.push(`
      const { toonThreshold } = state;
      const toonLow = state.toonLow + (state.toonLow >> 7), toonHigh = state.toonHigh + (state.toonHigh >> 7);`);
  return lines.join('\n');
}

/** The code is the same in every function, so that a second pass over a triangle meets the depths of the first. */
function depthCode(pipeline: Pipeline): string {
  const depthAt = (vertex: string): string => `V[${vertex} + ${Field.Depth}]`;
  if (!pipeline.offsetsDepth) return plane('z', depthAt) + integerPlane('z');
  return `
    ${plane('plain', depthAt)}
    const shift = max(abs(plainX), abs(plainY)) * state.depthFactor + state.depthUnits * ${DEPTH_UNIT};
    ${plane('z', (vertex) => `within(${depthAt(vertex)} + shift, 0, ${DEPTH_SCALE})`)}
    ${integerPlane('z')}`;
}
