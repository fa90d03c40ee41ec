import { Exception } from '#api/java/lang/exceptions';

/** The user refused a call or a message. Nobody is asked here, so the API never throws it. */
export class NotAllowedException extends Exception {
  static override readonly className: string = 'com.siemens.mp.NotAllowedException';
}
