// The code that carries values from a triangle's corners to its pixels. A value is a plane over the screen. `top`,
// `left` and `x`, `y` are whole pixels, and a plane is anchored at the centre of pixel (left, top).
import { CHANNEL_REACH, type Pipeline } from '../pipeline';
import { Mipmap } from '../render-state';
import { Field, UNIT_STRIDE } from '../vertices';
import type { Handover } from './handover';
import { levelChoice } from './sampling';
import { type Quantity, type Varying, field } from './varyings';

/** The parts of a triangle's function that depend on how values are interpolated. */
export interface Interpolation {
  readonly setup: string;
  /** Draws the pixels from `x` up to `end` of the span that runs from `first` up to `after`. */
  readonly span: string;
}

/** The loop over the pixels from `x` up to `stop`. */
export type PixelLoop = (stop: string) => string;

/** Binds `nameX` and `nameY` to a plane's slopes and `nameO` to its value at the anchor. */
export function plane(name: string, at: (vertex: string) => string): string {
  return `
    const ${name}A = ${at('a')}, ${name}B = (${at('b')}) - ${name}A, ${name}C = (${at('c')}) - ${name}A;
    const ${name}X = ${name}B * xFromB + ${name}C * xFromC, ${name}Y = ${name}B * yFromB + ${name}C * yFromC;
    const ${name}O = ${name}A + ${name}X * toLeft + ${name}Y * toTop;`;
}

/** Joins an integer for each part of a varying. */
function pack(names: readonly string[], integer: (name: string) => string): string {
  return `(${names.map((name) => `(${integer(name)} | 0)`).join(' << 16) + (')}) | 0`;
}

/** Hands over the integers that `stepped` reads. A sliver's slopes may wrap, and its pixels still come out right. */
export function integerPlane(name: string, parts: readonly string[], handover: Handover): void {
  const rounded = (suffix: string): string => pack(parts, (part) => `floor(${part}${suffix} + 0.5)`);
  handover.integer(`${name}Step`, rounded('X'));
  handover.integer(`${name}Down`, rounded('Y'));
  handover.integer(`${name}Origin`, rounded('O'));
}

/** The value of an integer plane at pixel (x, y). */
export function stepped(name: string): string {
  return `${name}Origin + imul(${name}Step, x - left | 0) + imul(${name}Down, down) | 0`;
}

function namesOf({ parts }: Varying): string[] {
  return parts.map(({ name }) => name);
}

export function affine(
  pipeline: Pipeline,
  varyings: readonly Varying[],
  handover: Handover,
  loop: PixelLoop,
): Interpolation {
  const planes = varyings
    .flatMap(({ parts }) => parts)
    .map(({ name, at, finish }) => plane(name, (vertex) => finish(at(vertex))));
  for (const varying of varyings) integerPlane(varying.name, namesOf(varying), handover);
  for (const sampler of pipeline.samplers) {
    for (const [name, expression] of levelChoice(sampler, (coordinate, axis) => coordinate + axis))
      handover.integer(name, expression);
  }
  const starts = varyings.map(({ name }) => `let ${name} = ${stepped(name)};`);
  return { setup: planes.join('\n'), span: starts.join('\n') + loop('end') };
}

/**
 * Divides at both ends of each run of pixels, and steps evenly between them. Runs are laid out from the span's first
 * pixel, whatever is clipped or hidden, so that a pixel's colour does not depend on the clip.
 */
export function inRuns(
  pipeline: Pipeline,
  varyings: readonly Varying[],
  handover: Handover,
  loop: PixelLoop,
): Interpolation {
  const quantities = varyings.flatMap(({ parts }) => parts);
  const projective = pipeline.samplers.filter(({ isProjective }) => isProjective).map(({ unit }) => unit);
  const divisors = ['w', ...projective.map((unit) => `q${unit}`)];
  const each = (line: (quantity: Quantity) => string): string => quantities.map(line).join('\n');
  const weighted = (name: string, at: (vertex: string) => string): string =>
    plane(name, (vertex) => `(${at(vertex)}) * ${vertex}Weight`);
  const divisorPlanes = projective.map((unit) =>
    weighted(`q${unit}`, (vertex) => field(vertex, Field.Q0 + unit * UNIT_STRIDE)),
  );
  const weights = ['a', 'b', 'c'].map(
    (vertex) => `${vertex}Weight = corrects ? ${field(vertex, Field.InverseW)} : 1`,
  );
  const planes = [...divisors, ...quantities.map(({ name }) => name)];
  for (const name of planes) for (const suffix of 'XYO') handover.real(name + suffix);
  const rows = planes.map((name) => `${name}Row = ${name}O + ${name}Y * down`);
  const inverses = (offset: string, suffix: string): string =>
    divisors.map((name) => `const ${name}${suffix} = 1 / (${name}Row + ${name}X * ${offset});`).join('\n');
  const value = ({ name, finish, divisor }: Quantity, offset: string, suffix: string): string =>
    finish(`(${name}Row + ${name}X * ${offset}) * ${divisor}${suffix}`);
  const steps = varyings.map((varying) => {
    const { name } = varying;
    const step = pack(namesOf(varying), (part) => `(${part}To - ${part}From) * share`);
    const start = pack(namesOf(varying), (part) => `${part}From`);
    return `const ${name}Step = ${step}; let ${name} = (${start}) + imul(${name}Step, skipped) | 0;`;
  });
  // Fog and mipmap levels change along a row even where perspective does not.
  const hasCurves =
    quantities.some(({ name }) => name === 'fog') ||
    pipeline.samplers.some(({ mipmap }) => mipmap !== Mipmap.None);
  const longest = pipeline.isProjective ? 1 : hasCurves ? 32 : CHANNEL_REACH;
  handover.integer('run', `runLength(aWeight, bWeight, cWeight, wX, ${longest})`);
  return {
    setup: `
      const corrects = state.correctsPerspective, ${weights.join(', ')};
      ${plane('w', (vertex) => `${vertex}Weight`)}
      ${divisorPlanes.join('')}
      ${each(({ name, at }) => weighted(name, at))}`,
    span: `
      const ${rows.join(', ')};
      let from = x - (x - first | 0) % run | 0;
      const offset = from - left | 0;
      ${inverses('offset', 'First')}
      ${each((quantity) => `let ${quantity.name}From = ${value(quantity, 'offset', 'First')};`)}
      do {
        const next = from + run | 0, to = min(next, after - 1 | 0);
        const share = reciprocals[to - from | 0], ahead = to - left | 0, skipped = x - from | 0;
        ${inverses('ahead', 'Next')}
        ${each((quantity) => `const ${quantity.name}To = ${value(quantity, 'ahead', 'Next')};`)}
        ${steps.join('\n')}
        ${levelChoices(pipeline)}
        ${loop('min(next, end)')}
        ${each(({ name }) => `${name}From = ${name}To;`)}
        x = from = next;
      } while (x < end);`,
  };
}

/** Chooses each unit's mipmap levels from the slopes of its coordinates at the end of a run. */
function levelChoices({ samplers }: Pipeline): string {
  return samplers
    .flatMap((sampler) => {
      const divisor = sampler.isProjective ? `q${sampler.unit}` : 'w';
      return levelChoice(
        sampler,
        (name, axis) => `(${name}${axis} - ${name}To * ${divisor}${axis}) * ${divisor}Next`,
      );
    })
    .map(([name, expression]) => `const ${name} = ${expression};`)
    .join('\n');
}
