import { EffectChain } from './effects/effect-chain';
import { exp2, panGains } from './maths';
import type { Modulation, Source, Stereo, Synthesiser, VoiceSettings } from './types';

const { max, min } = Math;

/** A voice takes this long to go from full gain to none, so that stops and changes do not click. */
const RAMP_MS = 4;

/** One input of the mixer: a source, its effects, and its level on each side. */
export class Voice {
  source: Source | null = null;
  synthesiser: Synthesiser | null = null;
  /** Set by the first live MIDI message. Such a voice stays through silence, to keep its instruments. */
  isLive = false;
  isEndless = false;
  readonly modulation: Modulation = { step: 1, pitch: 1 };
  readonly #effects: EffectChain;
  readonly #gains: number[];
  #targets = [0, 0];

  /** `id` becomes null once the voice has been stopped or replaced, and only fades out. */
  constructor(
    readonly phone: number,
    public id: number | null,
    settings: VoiceSettings,
    private readonly sampleRate: number,
  ) {
    this.#effects = new EffectChain(sampleRate);
    this.adjust(settings);
    this.#gains = [...this.#targets];
  }

  adjust({ gain, pan, rate, pitch = 0, channels, effects = [] }: VoiceSettings): void {
    this.#targets = panGains(gain, pan);
    Object.assign(this.modulation, {
      step: (rate * 1000) / this.sampleRate,
      pitch: exp2(pitch / 12),
      channels,
    });
    this.#effects.configure(effects);
  }

  fadeOut(): void {
    this.id = null;
    this.#targets = [0, 0];
  }

  /** Adds `count` samples to `output` from `at` on, by way of `scratch`. Returns false once it has ended. */
  mixInto(output: Stereo, at: number, count: number, scratch: Stereo): boolean {
    for (const side of scratch) side.fill(0, 0, count);
    if (this.source?.mixInto(scratch, 0, count) !== true) this.source = this.isLive ? this.synthesiser : null;
    const isRinging = this.#effects.process(scratch, count);
    const slope = 1000 / (RAMP_MS * this.sampleRate);
    for (let side = 0; side < 2; side++) {
      const [from, to, target] = [scratch[side], output[side], this.#targets[side]];
      let gain = this.#gains[side];
      for (let i = 0; i < count; i++) {
        if (gain !== target) gain = gain < target ? min(target, gain + slope) : max(target, gain - slope);
        to[at + i] += from[i] * gain;
      }
      this.#gains[side] = gain;
    }
    return (this.source !== null || isRinging) && (this.id !== null || max(...this.#gains) > 0);
  }
}
