// The code that reads a texture. Names end in the unit's number. Coordinates are 16.16 fixed point, in texels.
import type { Sampler } from '../pipeline';
import { Mipmap } from '../render-state';
import { G, RB, mixLanes } from './lanes';

/** Binds what a triangle needs of its texture. */
export function samplerSetup({ unit, mipmap }: Sampler): string {
  const texture = `texture${unit}`;
  return `
    const ${texture} = state.units[${unit}].texture, width${unit} = ${texture}.width | 0;
    const lastU${unit} = width${unit} - 1 | 0, lastV${unit} = ${texture}.height - 1 | 0;
    const texels${unit} = ${texture}.${mipmap === Mipmap.None ? 'texels' : 'levels'};
    ${mipmap === Mipmap.None ? '' : `const starts${unit} = ${texture}.levelStarts;`}`;
}

/** Chooses the mipmap levels for a run, from the square of the number of texels that a pixel covers. */
export function levelChoice({ unit, mipmap }: Sampler, squaredScale: string): string {
  const level = (name: string, value: string): string => `
    const shift${name} = ${value}, start${name} = starts${unit}[shift${name}];
    const lastU${name} = lastU${unit} >> shift${name}, lastV${name} = lastV${unit} >> shift${name};
    const width${name} = lastU${name} + 1 | 0;`;
  const deepest = `starts${unit}.length - 2`;
  const detail = `const detail${unit} = min(detailOf(${squaredScale}), ${deepest} << 8) | 0;`;
  if (mipmap === Mipmap.Nearest) return detail + level(`${unit}a`, `detail${unit} + 127 >> 8`);
  return detail + level(`${unit}a`, `detail${unit} >> 8`) + level(`${unit}b`, `detail${unit} + 255 >> 8`);
}

/** Binds `texelRB`, `texelG` and `texelA`, each with the unit's number, to the filtered texel. */
export function sample(sampler: Sampler, isInside: boolean): string {
  const { unit, mipmap } = sampler;
  if (mipmap === Mipmap.None) return sampleLevel(sampler, `${unit}`, `${unit}`, isInside);
  if (mipmap === Mipmap.Nearest) return sampleLevel(sampler, `${unit}a`, `${unit}`, false);
  const between = (name: string, mask: string): string =>
    `${name}${unit} = ${mixLanes(`${name}${unit}a`, `${name}${unit}b`, `detail${unit} & 255`, mask)}`;
  return `
    ${sampleLevel(sampler, `${unit}a`, `${unit}a`, false)}
    ${sampleLevel(sampler, `${unit}b`, `${unit}b`, false)}
    const ${between('texelRB', RB)}, ${between('texelG', G)}, ${between('texelA', RB)};`;
}

function sampleLevel(sampler: Sampler, level: string, result: string, isInside: boolean): string {
  const { unit, repeatsU, repeatsV } = sampler;
  const isMipmapped = sampler.mipmap !== Mipmap.None;
  const [u, v] = ['u', 'v'].map((name) => (isMipmapped ? `(${name}${unit} >> shift${level})` : name + unit));
  const wrap = (whole: string, last: string, repeats: boolean): string => {
    if (repeats) return `(${whole} & ${last})`;
    return isInside && !sampler.isBilinear ? `(${whole})` : `max(0, min(${whole}, ${last}))`;
  };
  const column = (whole: string): string => wrap(whole, `lastU${level}`, repeatsU);
  const row = (whole: string): string =>
    `(imul(${wrap(whole, `lastV${level}`, repeatsV)}, width${level})${isMipmapped ? ` + start${level} | 0` : ''})`;
  const fetch = (rowStart: string, x: string): string => `texels${unit}[${rowStart} + ${x} | 0]`;
  if (!sampler.isBilinear) {
    const texel = `texel${result}`;
    return `
      const ${texel} = ${fetch(row(`${v} >> 16`), column(`${u} >> 16`))};
      const texelRB${result} = ${texel} & ${RB}, texelG${result} = ${texel} & ${G};
      const texelA${result} = ${texel} >> 24 & 255;`;
  }
  const filter = (lane: (texel: string) => string, mask: string): string => `(
    upper = ${mixLanes(lane('t00'), lane('t10'), 'across', mask)},
    lower = ${mixLanes(lane('t01'), lane('t11'), 'across', mask)},
    ${mixLanes('upper', 'lower', 'down', mask)})`;
  return `
    let texelRB${result}, texelG${result}, texelA${result};
    {
      const s = ${u} - 0x8000 | 0, t = ${v} - 0x8000 | 0, across = s >> 8 & 255, down = t >> 8 & 255;
      const x0 = ${column('s >> 16')}, x1 = ${column('((s >> 16) + 1 | 0)')};
      const y0 = ${row('t >> 16')}, y1 = ${row('((t >> 16) + 1 | 0)')};
      const t00 = ${fetch('y0', 'x0')}, t10 = ${fetch('y0', 'x1')};
      const t01 = ${fetch('y1', 'x0')}, t11 = ${fetch('y1', 'x1')};
      let upper, lower;
      texelRB${result} = ${filter((texel) => `(${texel} & ${RB})`, RB)};
      const ag = ${filter((texel) => `(${texel} >> 8 & ${RB})`, RB)};
      texelG${result} = ag << 8 & ${G};
      texelA${result} = ag >> 16;
    }`;
}
