import { Exception } from '#api/java/lang/exceptions';

/** A sound cannot be played: it is damaged, or of a kind that the phone does not know. */
export class MediaException extends Exception {
  static override readonly className: string = 'javax.microedition.media.MediaException';
}
