import { Exception } from '#api/java/lang/exceptions';

export class MIDletStateChangeException extends Exception {
  static override readonly className: string = 'javax.microedition.midlet.MIDletStateChangeException';
}
