import type { SoundEffect, Stereo } from '../types';
import { Chorus, Reverb, Widener } from './delays';
import type { Effect } from './effect';
import { Equalizer, LowPass } from './filters';

const EFFECTS: Record<SoundEffect['kind'], new (sampleRate: number, side: number) => Effect<never>> = {
  equalizer: Equalizer,
  lowPass: LowPass,
  chorus: Chorus,
  reverb: Reverb,
  widener: Widener,
};

/** How long any effect but a reverb rings on after its input has ended. */
const SHORT_TAIL_MS = 200;

/** The effects of one voice. One that stays in the chain keeps its state when the settings change. */
export class EffectChain {
  #stages: { readonly kind: string; readonly sides: readonly Effect<never>[] }[] = [];
  #tailSamples = 0;
  #silentSamples = 0;

  constructor(private readonly sampleRate: number) {}

  configure(effects: readonly SoundEffect[]): void {
    const unused = this.#stages;
    this.#stages = effects.map((settings) => {
      const { kind } = settings;
      const index = unused.findIndex((stage) => stage.kind === kind);
      const [stage] =
        index < 0
          ? [{ kind, sides: [0, 1].map((side) => new EFFECTS[kind](this.sampleRate, side)) }]
          : unused.splice(index, 1);
      for (const effect of stage.sides) effect.configure(settings as never);
      return stage;
    });
    const tail = effects.reduce((ms, each) => ms + (each.kind === 'reverb' ? each.time : SHORT_TAIL_MS), 0);
    this.#tailSamples = (tail * this.sampleRate) / 1000;
  }

  /** Changes the first `count` samples. Returns whether there is more to hear even if the input has ended. */
  process([left, right]: Stereo, count: number): boolean {
    const stages = this.#stages;
    if (stages.length === 0) return false;
    for (let i = 0; i < count; i++) {
      this.#silentSamples = left[i] === 0 && right[i] === 0 ? this.#silentSamples + 1 : 0;
      if (this.#silentSamples > this.#tailSamples) continue;
      for (const { sides } of stages) {
        left[i] = sides[0].next(left[i]);
        right[i] = sides[1].next(right[i]);
      }
    }
    return this.#silentSamples <= this.#tailSamples;
  }
}
