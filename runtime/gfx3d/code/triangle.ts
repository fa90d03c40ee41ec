// The one template of all the code that draws triangles. Only numbers and names of ours go into its text.
import { type Pipeline, Trait } from '../pipeline';
import type { RenderState } from '../render-state';
import { DEPTH_SCALE, type Target } from '../target';
import { Field } from '../vertices';
import { fragmentCode } from './fragment';
import { Handover } from './handover';
import { affine, inRuns, integerPlane, plane, stepped } from './interpolation';
import { handOverTexture } from './sampling';
import { SUPPORT } from './support';
import { field, varyingsOf } from './varyings';

export interface TriangleCode {
  /** Works out what the spans need. Its planes are anchored at (left, top), a pixel of the viewport near it. */
  readonly setUp: (
    state: RenderState,
    target: Target,
    a: number,
    b: number,
    c: number,
    coloured: number,
    left: number,
    top: number,
  ) => void;
  /** Draws the spans in the first `length` numbers of `SPANS`, and returns how many visible pixels they cover. */
  readonly drawSpans: (length: number) => number;
}

/** One step of a 16-bit depth buffer. */
const DEPTH_UNIT = DEPTH_SCALE / 65536;

/** It takes at least one step, so that V8 has seen each operation by the time it compiles them. */
const SKIP_HIDDEN = `
  x = x - 1 | 0, z = z - zStep | 0;
  do x = x + 1 | 0, z = z + zStep | 0; while (x < end && z > depth[row + x | 0]);
  if (x === end) continue;`;

export function compileTriangle(pipeline: Pipeline, traits: number): TriangleCode {
  const names = Object.keys(SUPPORT).join(', ');
  // The lock on the realm leaves `eval`, and takes the `Function` constructor's power.
  // oxlint-disable-next-line no-eval
  const bind = (0, eval)(`'use strict'; (${names}) => ${triangleCode(pipeline, traits)}`);
  return bind(...Object.values(SUPPORT));
}

function triangleCode(pipeline: Pipeline, traits: number): string {
  const handover = new Handover();
  handOverState(pipeline, handover);
  const usesDepth = pipeline.testsDepth || pipeline.writesDepth;
  const isAffine = (traits & Trait.Affine) !== 0;
  const { stepped: varyings, channels } = varyingsOf(pipeline, traits, handover);
  const names = [...(usesDepth ? ['z'] : []), ...varyings.map(({ name }) => name)];
  const loop = (stop: string): string => `
    let i = row + x | 0;
    const stop = row + ${stop} | 0;
    do {
      ${fragmentCode(pipeline, traits, channels)}
      ${names.map((name) => `${name} = ${name} + ${name}Step | 0;`).join(' ')}
    } while ((i = i + 1 | 0) < stop);`;
  const depthSetup = usesDepth ? depthCode(pipeline, handover) : '';
  const { setup, span } = isAffine
    ? affine(pipeline, varyings, handover, loop)
    : inRuns(pipeline, varyings, handover, loop);
  const body = `
    const y = spans[span], down = y - top | 0, row = origin + imul(y, stride) | 0;
    const first = max(0, spans[span + 1 | 0]), after = min(width, spans[span + 2 | 0]);
    const end = min(after, clipRight);
    let x = max(first, clipLeft);
    if (x >= end) continue;
    covered = covered + end - x | 0;
    ${usesDepth ? `let z = ${stepped('z')};` : ''}
    ${pipeline.testsDepth && !isAffine ? SKIP_HIDDEN : ''}
    ${span}`;
  const { stores, loads } = handover.statementsFor(body);
  const corner = (name: string): string =>
    `const ${name}x = ${field(name, Field.ScreenX)}, ${name}y = ${field(name, Field.ScreenY)};`;
  // V8 takes an array for a constant only if it is read before any loop.
  return `({
    setUp: function setUp${traits}(state, target, a, b, c, coloured, left, top) {
      ${['a', 'b', 'c'].map(corner).join(' ')}
      const perArea = 1 / ((bx - ax) * (cy - ay) - (cx - ax) * (by - ay));
      const xFromB = (cy - ay) * perArea, xFromC = (ay - by) * perArea;
      const yFromB = (ax - cx) * perArea, yFromC = (bx - ax) * perArea;
      const toLeft = left - ax, toTop = top - ay;
      ${pipeline.samplers.map(({ unit }) => `const unit${unit} = state.units[${unit}];`).join(' ')}
      ${depthSetup}
      ${setup}
      ${stores}
    },
    drawSpans: function drawSpans${traits}(length) {
      const { pixels, depth } = PINNED, texels = TEXELS, reciprocals = RECIPROCALS, spans = SPANS;
      ${loads}
      let span = 0, covered = 0;
      do {${body}} while ((span = span + 3 | 0) < length);
      return covered;
    },
  })`;
}

function handOverState(pipeline: Pipeline, handover: Handover): void {
  handover.integer('left');
  handover.integer('top');
  for (const name of ['origin', 'stride', 'width']) handover.integer(name, `target.${name}`);
  handover.integer('clipLeft', 'target.left');
  handover.integer('clipRight', 'target.right');
  handover.integer('alphaThreshold', 'state.alphaThreshold');
  handover.integer('fogRB', 'state.fogColour & 0xff00ff');
  handover.integer('fogG', 'state.fogColour & 0xff00');
  handover.integer('toonThreshold', 'state.toonThreshold');
  for (const name of ['toonLow', 'toonHigh']) handover.integer(name, `state.${name} + (state.${name} >> 7)`);
  for (const sampler of pipeline.samplers) handOverTexture(sampler, handover);
}

/** The code is the same for all traits, so that a second pass over a triangle meets the depths of the first. */
function depthCode(pipeline: Pipeline, handover: Handover): string {
  const depthAt = (vertex: string): string => field(vertex, Field.Depth);
  integerPlane('z', ['z'], handover);
  if (!pipeline.offsetsDepth) return plane('z', depthAt);
  return `
    ${plane('plain', depthAt)}
    const shift = max(abs(plainX), abs(plainY)) * state.depthFactor + state.depthUnits * ${DEPTH_UNIT};
    ${plane('z', (vertex) => `within(${depthAt(vertex)} + shift, 0, ${DEPTH_SCALE})`)}`;
}
