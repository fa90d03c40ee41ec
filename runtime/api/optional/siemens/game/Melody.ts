import { NO_SOUND, Playback } from '#api/javax/microedition/media/playback';
import { type Clip, type Phone, currentPhone } from '#kernel';

/** One melody plays at a time. */
class MelodyVoice extends Playback {
  constructor(phone: Phone) {
    super(phone, NO_SOUND);
  }
}

export let melodyOf: (clip: Clip) => Melody;

/** A tune from a `MelodyComposer`. */
export class Melody {
  #clip = NO_SOUND;

  static {
    melodyOf = (clip) => {
      const melody = new Melody();
      melody.#clip = clip;
      return melody;
    };
  }

  private constructor() {}

  /** Stops the melody that is playing. */
  static stop(): void {
    currentPhone().service(MelodyVoice).stop();
  }

  play(): void {
    const voice = currentPhone().service(MelodyVoice);
    voice.load(this.#clip);
    voice.start();
  }
}
