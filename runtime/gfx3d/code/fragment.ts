// The code for one pixel. It writes at index `i`, and leaves the block `pixel` to drop the fragment.
import { type Pipeline, type Sampler, hasFog } from '../pipeline';
import { Blend, Combine } from '../render-state';
import {
  type Lanes,
  RB,
  add,
  average,
  invert,
  lanesOf,
  mix,
  mixLanes,
  multiply,
  scale,
  scaleChannels,
  times,
  weightOf,
  weightOfProduct,
} from './lanes';
import { sample, staysInside } from './sampling';
import type { Varyings } from './varyings';

const WHITE: Lanes = { rb: RB, g: '0xff00' };
const OPAQUE = '255';

export function fragmentCode(pipeline: Pipeline, traits: number, channels: Varyings['channels']): string {
  return new FragmentWriter(pipeline, traits, channels).write();
}

class FragmentWriter {
  readonly #lines: string[] = ['let sum, carry;'];
  readonly #vertexColour: Lanes;
  #colour: Lanes;
  #alpha: string;
  /** The alpha as a weight. */
  #weight: string;

  constructor(
    readonly pipeline: Pipeline,
    readonly traits: number,
    readonly channels: Varyings['channels'],
  ) {
    const { red, green, blue, alpha = OPAQUE } = channels;
    this.#vertexColour = red === undefined ? WHITE : { rb: `(${red} << 16 | ${blue})`, g: `(${green} << 8)` };
    this.#colour = this.#vertexColour;
    this.#alpha = alpha;
    this.#weight = weightOf(alpha);
  }

  write(): string {
    const { pipeline, channels } = this;
    if (pipeline.testsDepth) this.#lines.push('if (z > depth[i]) break pixel;');
    for (const sampler of pipeline.samplers) {
      this.#lines.push(sample(sampler, staysInside(pipeline, sampler, this.traits)));
      if (pipeline.usesAlpha && sampler.hasAlpha) this.#combineAlpha(sampler);
    }
    if (pipeline.testsAlpha) this.#lines.push(`if (${this.#alpha} < alphaThreshold) break pixel;`);
    if (pipeline.writesDepth) this.#lines.push('depth[i] = z;');
    if (pipeline.blend === Blend.Alpha || pipeline.blend === Blend.AlphaAdd) {
      this.#weight = this.#value(this.#weight);
      this.#lines.push(`if (${this.#weight} === 0) break pixel;`);
    }
    if (pipeline.isToon) {
      const level = this.#value(`${channels.light} < toonThreshold ? toonLow : toonHigh`);
      this.#colour = this.#bind(scale(this.#colour, level));
    }
    for (const sampler of pipeline.samplers) if (sampler.hasColour) this.#combineColour(sampler);
    if (hasFog(pipeline, this.traits))
      this.#colour = this.#bind(
        mix({ rb: 'fogRB', g: 'fogG' }, this.#colour, this.#value(weightOf(channels.fog))),
      );
    if (pipeline.writesColour || pipeline.writesAlpha) this.#store();
    return `pixel: {\n${this.#lines.join('\n')}\n}`;
  }

  /** Binds an expression to a new name, so that it is worked out once. */
  #value(expression: string): string {
    const name = `value${this.#lines.length}`;
    this.#lines.push(`const ${name} = ${expression};`);
    return name;
  }

  #bind({ rb, g }: Lanes): Lanes {
    return { rb: this.#value(rb), g: this.#value(g) };
  }

  #combineAlpha({ unit, combine }: Sampler): void {
    if (combine === Combine.Decal) return;
    const replaces = combine === Combine.Replace || this.#alpha === OPAQUE;
    const texel = `texelA${unit}`;
    this.#weight = replaces ? weightOf(texel) : weightOfProduct(texel, this.#alpha);
    this.#alpha = replaces ? texel : this.#value(times(texel, this.#alpha));
  }

  #combineColour(sampler: Sampler): void {
    this.#colour = this.#bind(this.#combined(sampler));
  }

  #combined({ unit, combine, hasAlpha }: Sampler): Lanes {
    const colour = this.#colour;
    const { red, green, blue } = this.channels;
    const texel = { rb: `texelRB${unit}`, g: `texelG${unit}` };
    switch (combine) {
      case Combine.Replace:
        return texel;
      case Combine.Modulate:
        if (colour === WHITE) return texel;
        if (colour !== this.#vertexColour) return multiply(texel, colour);
        return scaleChannels(texel, `${red} + 1 | 0`, `${green} + 1 | 0`, `${blue} + 1 | 0`);
      case Combine.Decal:
        return hasAlpha ? mix(this.#bind(colour), texel, this.#value(weightOf(`texelA${unit}`))) : texel;
      case Combine.Blend: {
        const from = this.#bind(colour);
        const to = this.#bind(lanesOf(`blendColour${unit}`));
        const channel = (lane: 'rb' | 'g', shift: number): string => {
          const [start, end, weight] = [from, to, texel].map((lanes) => `(${lanes[lane]} >> ${shift} & 255)`);
          return `${mixLanes(start, end, weightOf(weight), RB)} << ${shift}`;
        };
        return { rb: `${channel('rb', 16)} | ${channel('rb', 0)}`, g: channel('g', 8) };
      }
      case Combine.Add:
        return add(colour, texel);
    }
  }

  #store(): void {
    const { blend, writesColour, writesAlpha, targetHasAlpha } = this.pipeline;
    if (blend !== Blend.Replace || targetHasAlpha) this.#lines.push('const old = pixels[i];');
    const { rb, g } = writesColour ? this.#blendedColour() : lanesOf('old');
    const kept = targetHasAlpha ? 'old & 0xff000000' : '0xff000000';
    const top = writesAlpha ? `${this.#blendedAlpha()} << 24` : kept;
    this.#lines.push(`pixels[i] = ${rb} | ${g} | ${top};`);
  }

  #blendedColour(): Lanes {
    const source = this.#colour;
    if (this.pipeline.blend === Blend.Replace) return source;
    const old = this.#bind(lanesOf('old'));
    switch (this.pipeline.blend) {
      case Blend.Alpha:
        return mix(old, source, this.#weight);
      case Blend.AlphaAdd:
        return add(old, scale(source, this.#weight));
      case Blend.Modulate:
        return multiply(old, source);
      case Blend.ModulateTwice: {
        const product = this.#bind(multiply(old, source));
        return add(product, product);
      }
      case Blend.Half:
        return average(old, source);
      case Blend.Add:
        return add(old, source);
      case Blend.Subtract:
        return invert(add(invert(old), source));
    }
  }

  #blendedAlpha(): string {
    const source = this.#alpha;
    const old = '(old >> 24 & 255)';
    switch (this.pipeline.blend) {
      case Blend.Alpha:
        return mixLanes(old, source, weightOf(source), RB);
      case Blend.AlphaAdd:
        return `min(255, ${old} + ${times(source, source)})`;
      case Blend.Modulate:
        return times(old, source);
      case Blend.ModulateTwice:
        return `min(255, 2 * ${times(old, source)})`;
      default:
        return source;
    }
  }
}
