import { IOException } from '#api/java/io/exceptions';
import { notNull } from '#api/java/lang/checks';
import { type Exception, RuntimeException } from '#api/java/lang/exceptions';
import { MediaException } from '#api/javax/microedition/media/exceptions';
import { readSource } from '#api/javax/microedition/media/sources';
import { Speaker, readSound } from '#api/javax/microedition/media/speaker';
import { type Blocking, type Clip, attempt, currentPhone } from '#kernel';

/** A sound cannot be read. */
export class FileFormatNotSupportedException extends RuntimeException {
  static override readonly className: string = 'com.motorola.game.FileFormatNotSupportedException';

  constructor(info: string | Exception | null, _cause?: Exception) {
    super(typeof info === 'string' ? info : (info?.getMessage() ?? null));
  }
}

export let clipOf: (sound: GameSound) => Clip;

class GameSound {
  readonly #clip: Clip;

  static {
    clipOf = (sound) => notNull(sound).#clip;
  }

  constructor(clip: Clip) {
    this.#clip = clip;
  }
}

function load<T>(name: string, Sound: new (clip: Clip) => T): Blocking<T> {
  return attempt(
    () => readSource(notNull(name).includes(':') ? name : `resource:${name}`),
    (bytes) =>
      new Sound(
        readSound(() => currentPhone().service(Speaker).open(bytes), FileFormatNotSupportedException),
      ),
    (error) => {
      throw error instanceof IOException || error instanceof MediaException
        ? new FileFormatNotSupportedException(error)
        : error;
    },
  );
}

/** A short sound, which a GameScreen plays. */
export class SoundEffect extends GameSound {
  /** Takes the name of a file in the JAR, or a URL. */
  static createSoundEffect(resource: string): Blocking<SoundEffect> {
    return load(resource, SoundEffect);
  }
}

/** A song, which a GameScreen plays. */
export class BackgroundMusic extends GameSound {
  /** Takes the name of a file in the JAR, or a URL. */
  static createBackgroundMusic(name: string): Blocking<BackgroundMusic> {
    return load(name, BackgroundMusic);
  }
}
