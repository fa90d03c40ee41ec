import { notNull } from '#api/java/lang/checks';
import { readResourceUrl } from '#api/javax/microedition/media/sources';
import { PhraseSound } from '#api/javax/microedition/media/track';

/** A sound for a `SoundTrack`. */
export class Sound extends PhraseSound {
  /** Takes the file's bytes, or its name in the JAR. */
  constructor(source: Int8Array | string) {
    super(typeof source === 'string' ? readResourceUrl(source) : notNull(source));
  }
}
