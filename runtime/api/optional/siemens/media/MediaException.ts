import { Exception } from '#api/java/lang/exceptions';

/** A sound cannot be played. */
export class MediaException extends Exception {
  static override readonly className: string = 'com.siemens.mp.media.MediaException';
}
