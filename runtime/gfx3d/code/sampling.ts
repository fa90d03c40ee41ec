// The code that reads a texture. Names end in the unit's number. Coordinates are fixed point, in texels.
import { type Pipeline, type Sampler, Trait } from '../pipeline';
import { Mipmap } from '../render-state';
import type { Handover } from './handover';
import { G, RB, mixLanes } from './lanes';

/** Whether a triangle's coordinates are known to stay inside a clamped texture, so that masking does for clamping. */
export function staysInside(pipeline: Pipeline, sampler: Sampler, traits: number): boolean {
  return (traits & Trait.Inside) !== 0 && pipeline.clamped.includes(sampler);
}

/** The bits after a coordinate's point. A masked coordinate may overflow, so it can have more. */
export function fractionBits({ repeatsU, repeatsV, mipmap }: Sampler, isInside: boolean): number {
  return mipmap === Mipmap.None && (isInside || (repeatsU && repeatsV)) ? 20 : 16;
}

export function handOverTexture({ unit }: Sampler, handover: Handover): void {
  const texture = `unit${unit}.texture`;
  handover.integer(`start${unit}`, `unit${unit}.readFrom`);
  handover.integer(`blendColour${unit}`, `unit${unit}.blendColour`);
  handover.integer(`columns${unit}`, `${texture}.columns`);
  handover.integer(`rows${unit}`, `${texture}.rows`);
  handover.integer(`maskU${unit}`, `${texture}.columns - 1`);
  handover.integer(`maskV${unit}`, `${texture}.rows - 1`);
  handover.integer(`lastU${unit}`, `${texture}.width - 1`);
  handover.integer(`lastV${unit}`, `${texture}.height - 1`);
}

/**
 * The names and expressions that choose a unit's mipmap levels.
 * @param slope Gives how fast a coordinate changes from pixel to pixel along an axis, X or Y.
 */
export function levelChoice(
  { unit, mipmap }: Sampler,
  slope: (name: string, axis: string) => string,
): [string, string][] {
  if (mipmap === Mipmap.None) return [];
  const level = (name: string, value: string): [string, string][] => [
    [`shift${name}`, value],
    [`start${name}`, `start${unit} + levelStart(columns${unit}, rows${unit}, shift${name})`],
    [`maskU${name}`, `maskU${unit} >> shift${name}`],
    [`maskV${name}`, `maskV${unit} >> shift${name}`],
    [`lastU${name}`, `maskU${name}`],
    [`lastV${name}`, `maskV${name}`],
    [`columns${name}`, `maskU${name} + 1 | 0`],
  ];
  const along = (axis: string): string =>
    `square(${slope(`u${unit}`, axis)}) + square(${slope(`v${unit}`, axis)})`;
  const deepest = `32 - clz32(maskU${unit} | maskV${unit})`;
  const detail = `detail${unit}`;
  const levels =
    mipmap === Mipmap.Nearest
      ? level(`${unit}a`, `${detail} + 127 >> 8`)
      : [...level(`${unit}a`, `${detail} >> 8`), ...level(`${unit}b`, `${detail} + 255 >> 8`)];
  return [[detail, `min(detailOf(${along('X')}, ${along('Y')}), ${deepest} << 8) | 0`], ...levels];
}

/** Binds `texelRB`, `texelG` and `texelA`, each with the unit's number, to the filtered texel. */
export function sample(sampler: Sampler, isInside: boolean): string {
  const { unit, mipmap } = sampler;
  if (mipmap === Mipmap.None) return sampleLevel(sampler, `${unit}`, `${unit}`, isInside);
  if (mipmap === Mipmap.Nearest) return sampleLevel(sampler, `${unit}a`, `${unit}`, false);
  const each = (value: (name: string, mask: string) => string): string =>
    Object.entries({ texelRB: RB, texelG: G, texelA: RB })
      .map(([name, mask]) => `${name}${unit} = ${value(name + unit, mask)}`)
      .join(', ');
  return `
    ${sampleLevel(sampler, `${unit}a`, `${unit}a`, false)}
    let ${each((name) => `${name}a`)};
    if ((detail${unit} & 255) !== 0) {
      ${sampleLevel(sampler, `${unit}b`, `${unit}b`, false)}
      ${each((name, mask) => mixLanes(name, `${name}b`, `detail${unit} & 255`, mask))};
    }`;
}

function sampleLevel(sampler: Sampler, level: string, result: string, isInside: boolean): string {
  const { unit, repeatsU, repeatsV, mipmap } = sampler;
  const bits = fractionBits(sampler, isInside);
  const [u, v] = ['u', 'v'].map((name) =>
    mipmap === Mipmap.None ? name + unit : `(${name}${unit} >> shift${level})`,
  );
  const wrap = (whole: string, axis: string, repeats: boolean): string =>
    repeats || isInside ? `((${whole}) & mask${axis}${level})` : `max(0, min(${whole}, last${axis}${level}))`;
  const column = (whole: string): string => wrap(whole, 'U', repeatsU);
  const row = (whole: string): string =>
    `(imul(${wrap(whole, 'V', repeatsV)}, columns${level}) + start${level} | 0)`;
  const fetch = (rowStart: string, x: string): string => `texels[${rowStart} + ${x} | 0]`;
  if (!sampler.isBilinear) {
    const texel = `texel${result}`;
    return `
      const ${texel} = ${fetch(row(`${v} >> ${bits}`), column(`${u} >> ${bits}`))};
      const texelRB${result} = ${texel} & ${RB}, texelG${result} = ${texel} & ${G};
      const texelA${result} = ${texel} >>> 24;`;
  }
  // The four weights add up to 256, so the lanes of the sum do not run into each other.
  const filter = (lane: (texel: string) => string, half: string): string =>
    `(${['00', '10', '01', '11'].map((at) => `imul(${lane(`t${at}`)}, w${at})`).join(' + ')} + ${half} | 0)`;
  const green = sampler.hasAlpha
    ? `const ag = ${filter((texel) => `${texel} >> 8 & ${RB}`, '0x800080')};
       texelG${result} = ag & ${G}, texelA${result} = ag >>> 24;`
    : `texelG${result} = ${filter((texel) => `${texel} & ${G}`, '0x8000')} >> 8 & ${G};`;
  return `
    let texelRB${result}, texelG${result}, texelA${result} = 255;
    {
      const s = ${u} - ${1 << (bits - 1)} | 0, t = ${v} - ${1 << (bits - 1)} | 0;
      const x0 = ${column(`s >> ${bits}`)}, x1 = ${column(`(s >> ${bits}) + 1 | 0`)};
      const y0 = ${row(`t >> ${bits}`)}, y1 = ${row(`(t >> ${bits}) + 1 | 0`)};
      const t00 = ${fetch('y0', 'x0')}, t10 = ${fetch('y0', 'x1')};
      const t01 = ${fetch('y1', 'x0')}, t11 = ${fetch('y1', 'x1')};
      const across = s >> ${bits - 8} & 255, below = t >> ${bits - 8} & 255;
      const w11 = imul(across, below) >> 8, w10 = across - w11 | 0, w01 = below - w11 | 0;
      const w00 = 256 - across - w01 | 0;
      texelRB${result} = ${filter((texel) => `${texel} & ${RB}`, '0x800080')} >> 8 & ${RB};
      ${green}
    }`;
}
