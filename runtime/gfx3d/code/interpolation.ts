// The code that carries values from a triangle's corners to its pixels. A value is a plane over the screen. `top`,
// `left` and `x`, `y` are whole pixels, and a plane is anchored at the centre of pixel (left, top).
import { type Pipeline, Trait } from '../pipeline';
import { FogMode, Mipmap } from '../render-state';
import { Field, UNIT_STRIDE } from '../vertices';
import { hasFog } from './fragment';
import { levelChoice } from './sampling';

/** A value that the fragment's code reads, as 16.16 fixed point. */
export interface Varying {
  readonly name: string;
  /** Its value at a vertex. */
  readonly at: (vertex: string) => string;
  /** Turns an interpolated value into the one that is stepped from pixel to pixel. */
  readonly finish: (value: string) => string;
  /** The plane by which it is divided, where perspective is corrected. */
  readonly divisor: string;
}

/** The parts of a triangle's function that depend on how values are interpolated. */
export interface Interpolation {
  readonly setup: string;
  /** Draws the pixels from `x` up to `end` of the span that runs from `first` up to `after`. */
  readonly span: string;
}

/** How far inside its texture a coordinate is held, in texels. Rounding errors along a span are smaller. */
const MARGIN = 1 / 64;

function field(vertex: string, index: number): string {
  return `V[${vertex} + ${index}]`;
}

function channels(pipeline: Pipeline): [string, Field][] {
  const colour: [string, Field][] = [
    ['red', Field.Red],
    ['green', Field.Green],
    ['blue', Field.Blue],
  ];
  return pipeline.usesAlpha ? [...colour, ['alpha', Field.Alpha]] : colour;
}

function varyingsOf(pipeline: Pipeline, traits: number): Varying[] {
  const same = (value: string): string => value;
  const rounded = ([name, index]: [string, Field]): Varying => ({
    name,
    at: (vertex) => `${field(vertex, index)} * 65536 + 32768`,
    finish: same,
    divisor: 'w',
  });
  const varyings = (traits & Trait.Flat) === 0 ? channels(pipeline).map(rounded) : [];
  if (pipeline.isToon) varyings.push(rounded(['light', Field.Light]));
  if (hasFog(pipeline, traits)) {
    const factor = pipeline.fog === FogMode.Linear ? 'linearFog' : 'exponentialFog';
    const at = (vertex: string): string => field(vertex, Field.Fog);
    varyings.push({ name: 'fog', at, finish: (value) => `${factor}(${value})`, divisor: 'w' });
  }
  for (const sampler of pipeline.samplers) {
    const { unit, repeatsU, repeatsV, isProjective } = sampler;
    const isInside = (traits & Trait.Inside) !== 0 && pipeline.clamped.includes(sampler);
    const coordinate = (name: string, index: number, last: string, repeats: boolean): Varying => ({
      name: name + unit,
      at: (vertex) => {
        const value = field(vertex, index + unit * UNIT_STRIDE);
        return `${isInside && !repeats ? `within(${value}, ${MARGIN}, ${last} + ${1 - MARGIN})` : value} * 65536`;
      },
      finish: same,
      divisor: isProjective ? `q${unit}` : 'w',
    });
    varyings.push(coordinate('u', Field.U0, `lastU${unit}`, repeatsU));
    varyings.push(coordinate('v', Field.V0, `lastV${unit}`, repeatsV));
  }
  return varyings;
}

/** Binds the values that are the same all over the triangle. */
function constants(pipeline: Pipeline, traits: number): string {
  if ((traits & (Trait.Flat | Trait.White)) !== Trait.Flat) return '';
  return channels(pipeline)
    .map(([name, index]) => `const ${name} = (${field('a', index)} + 0.5 | 0) << 16;`)
    .join('\n');
}

/** Binds `nameX` and `nameY` to a plane's slopes and `nameO` to its value at the anchor. */
export function plane(name: string, at: (vertex: string) => string): string {
  return `
    const ${name}A = ${at('a')}, ${name}B = (${at('b')}) - ${name}A, ${name}C = (${at('c')}) - ${name}A;
    const ${name}X = ${name}B * xFromB + ${name}C * xFromC, ${name}Y = ${name}B * yFromB + ${name}C * yFromC;
    const ${name}O = ${name}A + ${name}X * toLeft + ${name}Y * toTop;`;
}

/**
 * The same in integers, for `stepped`. A sliver's slopes may wrap, and the values at its pixels still come out right.
 */
export function integerPlane(name: string, origin = `${name}O`): string {
  return `const ${name}Step = ${name}X | 0, ${name}Down = ${name}Y | 0, ${name}Origin = ${origin} | 0;`;
}

/** The value of an integer plane at pixel (x, y). */
export function stepped(name: string): string {
  return `${name}Origin + imul(${name}Step, x - left | 0) + imul(${name}Down, y - top | 0) | 0`;
}

function pixelLoop(names: string[], stop: string, fragment: string): string {
  const steps = names.map((name) => `, ${name} = ${name} + ${name}Step | 0`).join('');
  return `for (let i = row + x | 0, stop = row + ${stop} | 0; i < stop; i = i + 1 | 0${steps}) ${fragment}`;
}

/** `alsoStepped` names the integer planes that the caller has set up. */
export function interpolation(
  pipeline: Pipeline,
  traits: number,
  alsoStepped: string[],
  fragment: string,
): Interpolation {
  const varyings = varyingsOf(pipeline, traits);
  const loop = (stop: string): string =>
    pixelLoop([...alsoStepped, ...varyings.map(({ name }) => name)], stop, fragment);
  const { setup, span } =
    (traits & Trait.Affine) !== 0 ? affine(varyings, loop) : inRuns(pipeline, varyings, loop);
  return { setup: constants(pipeline, traits) + setup, span };
}

function affine(varyings: Varying[], loop: (stop: string) => string): Interpolation {
  const planes = varyings.map(
    ({ name, at, finish }) => plane(name, (vertex) => finish(at(vertex))) + integerPlane(name),
  );
  const starts = varyings.map(({ name }) => `let ${name} = ${stepped(name)};`);
  return { setup: planes.join(''), span: starts.join('\n') + loop('end') };
}

/**
 * Divides at both ends of each run of pixels, and steps evenly between them. Runs are laid out from the span's first
 * pixel, whatever is clipped or hidden, so that a pixel's colour does not depend on the clip.
 */
function inRuns(pipeline: Pipeline, varyings: Varying[], loop: (stop: string) => string): Interpolation {
  const overW = (at: (vertex: string) => string) => (vertex: string) => `(${at(vertex)}) * ${vertex}Weight`;
  const projective = pipeline.samplers.filter(({ isProjective }) => isProjective).map(({ unit }) => unit);
  const divisors = ['w', ...projective.map((unit) => `q${unit}`)];
  const names = [...divisors, ...varyings.map(({ name }) => name)];
  const each = (line: (varying: Varying) => string): string => varyings.map(line).join('\n');
  const inverses = (offset: string, suffix: string): string =>
    divisors.map((name) => `const ${name}${suffix} = 1 / (${name}Row + ${name}X * ${offset});`).join('\n');
  const value = ({ name, finish, divisor }: Varying, offset: string, suffix: string): string =>
    finish(`(${name}Row + ${name}X * ${offset}) * ${divisor}${suffix}`);
  const levels = pipeline.samplers
    .filter(({ mipmap }) => mipmap !== Mipmap.None)
    .map((sampler) => {
      const divisor = sampler.isProjective ? `q${sampler.unit}` : 'w';
      const slope = (name: string, axis: string): string =>
        `square((${name}${sampler.unit}${axis} - ${name}${sampler.unit}To * ${divisor}${axis}) * ${divisor}Next)`;
      const along = (axis: string): string => `${slope('u', axis)} + ${slope('v', axis)}`;
      return levelChoice(sampler, `max(${along('X')}, ${along('Y')})`);
    });
  let longest = varyings.some(({ name }) => name === 'fog') ? 32 : 1024;
  if (pipeline.needsRuns) longest = projective.length > 0 ? 4 : 16;
  return {
    setup: `
      const corrects = state.correctsPerspective;
      ${['a', 'b', 'c'].map((vertex) => `const ${vertex}Weight = corrects ? ${field(vertex, Field.InverseW)} : 1;`).join('')}
      ${plane('w', (vertex) => `${vertex}Weight`)}
      ${projective
        .map((unit) =>
          plane(
            `q${unit}`,
            overW((vertex) => field(vertex, Field.Q0 + unit * UNIT_STRIDE)),
          ),
        )
        .join('')}
      ${each(({ name, at }) => plane(name, overW(at)))}
      const run = runLength(min(aWeight, bWeight, cWeight), wX, ${longest});`,
    span: `
      const down = y - top | 0;
      ${names.map((name) => `const ${name}Row = ${name}O + ${name}Y * down;`).join('\n')}
      let from = first;
      while ((from + run | 0) <= x) from = from + run | 0;
      const offset = from - left | 0;
      ${inverses('offset', 'First')}
      ${each((varying) => `let ${varying.name}From = ${value(varying, 'offset', 'First')};`)}
      do {
        const next = from + run | 0, to = next < after ? next : after - 1 | 0;
        const share = RECIPROCALS[to - from | 0], ahead = to - left | 0, skipped = x - from | 0;
        ${inverses('ahead', 'Next')}
        ${each(
          (varying) => `
            const ${varying.name}To = ${value(varying, 'ahead', 'Next')};
            const ${varying.name}Step = (${varying.name}To - ${varying.name}From) * share | 0;
            let ${varying.name} = (${varying.name}From | 0) + imul(${varying.name}Step, skipped) | 0;
            ${varying.name}From = ${varying.name}To;`,
        )}
        ${levels.join('')}
        ${loop('(next < end ? next : end)')}
        x = from = next;
      } while (x < end);`,
  };
}
