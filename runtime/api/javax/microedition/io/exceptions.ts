import { IOException } from '#api/java/io/exceptions';

export class ConnectionNotFoundException extends IOException {
  static override readonly className: string = 'javax.microedition.io.ConnectionNotFoundException';
}
