import { notNull } from '#api/java/lang/checks';
import { openOrSilence } from '#api/javax/microedition/media/playback';
import { readResourceUrl } from '#api/javax/microedition/media/sources';
import { Playable } from './playable';

/** A sound file. One in Qualcomm's formats, CMX and QCELP, is silent. */
export class Clip extends Playable {
  /** Takes the file's bytes, or its name in the JAR. The content decides the format. */
  constructor(source: Int8Array | string, _contentType: string, priority: number, vibration: number) {
    super(
      [openOrSilence(typeof source === 'string' ? readResourceUrl(source) : notNull(source))],
      priority,
      vibration,
    );
  }
}
