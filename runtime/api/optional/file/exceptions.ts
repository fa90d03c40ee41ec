import { RuntimeException } from '#api/java/lang/exceptions';

export class ConnectionClosedException extends RuntimeException {
  static override readonly className: string = 'javax.microedition.io.file.ConnectionClosedException';
}

export class IllegalModeException extends RuntimeException {
  static override readonly className: string = 'javax.microedition.io.file.IllegalModeException';
}
