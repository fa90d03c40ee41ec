import type { Mixer } from '#audio/mixer';
import type { Stereo } from '#audio/types';
import type { Session } from '#driver/session/session';
import type { SoundEvent } from '#kernel';

/** A file is a new object each time that it is sent. */
const identityOf = (file: File | null): string | null =>
  file && `${file.name} ${file.size} ${file.lastModified}`;

/** Gives what makes a mixer on these instruments, or on the built-in ones. */
export async function mixersOn(soundFont: File | null): Promise<(rate: number) => Mixer> {
  const { Mixer } = await import('#audio/mixer');
  if (soundFont === null) return (rate) => new Mixer(rate);
  const { loadSoundFont } = await import('#audio/synth/soundfont');
  const instruments = await loadSoundFont(new Uint8Array(await soundFont.arrayBuffer()));
  return (rate) => new Mixer(rate, instruments);
}

/** Mixes the phones' sound for as long as someone listens. The mixer loads when the first sound starts. */
export class SoundOutput {
  #rate: number | null = null;
  #mixer: Mixer | null = null;
  #events: SoundEvent[] = [];
  #soundFont: File | null = null;
  #newMixer: ((rate: number) => Mixer) | null = null;
  #loading: Promise<unknown> | null = null;

  constructor(private readonly session: Session) {}

  get isOn(): boolean {
    return this.#mixer !== null;
  }

  add(event: SoundEvent): void {
    if (this.#rate === null) return;
    this.#events.push(event);
    if (this.#loading !== null) return;
    const loading = (this.#loading = mixersOn(this.#soundFont).then(
      (newMixer) => {
        if (loading === this.#loading) this.#newMixer = newMixer;
      },
      // The server may have gone. The game plays on in silence, and its next sound tries again.
      () => {
        if (loading === this.#loading) [this.#loading, this.#events] = [null, []];
      },
    ));
  }

  /** Null while nobody listens, or phone time does not pass at the speed of sound. Call it between jobs. */
  listen(rate: number | null, soundFont: File | null): void {
    const isSameFont = identityOf(soundFont) === identityOf(this.#soundFont);
    if (rate === this.#rate && isSameFont) return;
    if (!isSameFont) [this.#soundFont, this.#newMixer, this.#loading] = [soundFont, null, null];
    this.#rate = rate;
    this.#mixer = null;
    this.#events = [];
    for (const handset of this.session.handsets) handset.resendSound();
  }

  /** The samples since the last call. */
  render(): Stereo | null {
    const { now } = this.session;
    if (this.#mixer === null) {
      if (this.#newMixer === null || this.#events.length === 0) return null;
      this.#mixer = this.#newMixer(this.#rate!);
      this.#mixer.reset(now);
    }
    for (const event of this.#events.splice(0)) this.#mixer.add(event);
    const samples = this.#mixer.render(now);
    return samples[0].length > 0 ? samples : null;
  }
}
