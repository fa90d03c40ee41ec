import type { Mixer } from '#audio/mixer';
import type { Stereo } from '#audio/types';
import type { Session } from '#driver/session/session';
import type { SoundEvent } from '#kernel';

/** Mixes the phones' sound for as long as someone listens. The mixer loads when the first sound starts. */
export class SoundOutput {
  #rate: number | null = null;
  #mixer: Mixer | null = null;
  #events: SoundEvent[] = [];
  #MixerClass: typeof Mixer | null = null;

  constructor(private readonly session: Session) {}

  get isOn(): boolean {
    return this.#mixer !== null;
  }

  add(event: SoundEvent): void {
    if (this.#rate === null) return;
    this.#events.push(event);
    if (this.#MixerClass === null)
      void import('#audio/mixer').then(({ Mixer }) => (this.#MixerClass = Mixer));
  }

  /** Null while nobody listens, or phone time does not pass at the speed of sound. Call it between jobs. */
  listen(rate: number | null): void {
    if (rate === this.#rate) return;
    this.#rate = rate;
    this.#mixer = null;
    this.#events = [];
    for (const handset of this.session.handsets) handset.resendSound();
  }

  /** The samples since the last call. */
  render(): Stereo | null {
    const { now } = this.session;
    if (this.#mixer === null) {
      if (this.#MixerClass === null || this.#events.length === 0) return null;
      this.#mixer = new this.#MixerClass(this.#rate!);
      this.#mixer.reset(now);
    }
    for (const event of this.#events.splice(0)) this.#mixer.add(event);
    const samples = this.#mixer.render(now);
    return samples[0].length > 0 ? samples : null;
  }
}
