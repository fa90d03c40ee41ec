import { IOException } from '#api/java/io/exceptions';
import { IllegalArgumentException } from '#api/java/lang/exceptions';

export class BluetoothStateException extends IOException {
  static override readonly className: string = 'javax.bluetooth.BluetoothStateException';
}

export class ServiceRegistrationException extends IOException {
  static override readonly className: string = 'javax.bluetooth.ServiceRegistrationException';
}

/** A connection could not be made. `getStatus` says why. */
export class BluetoothConnectionException extends IOException {
  static override readonly className: string = 'javax.bluetooth.BluetoothConnectionException';
  static readonly UNKNOWN_PSM = 1;
  static readonly SECURITY_BLOCK = 2;
  static readonly NO_RESOURCES = 3;
  static readonly FAILED_NOINFO = 4;
  static readonly TIMEOUT = 5;
  static readonly UNACCEPTABLE_PARAMS = 6;
  readonly #status: number;

  constructor(error: number, message: string | null = null) {
    super(message);
    if (!(error >= 1 && error <= 6)) throw new IllegalArgumentException(`${error} is no Bluetooth status`);
    this.#status = error | 0;
  }

  getStatus(): number {
    return this.#status;
  }
}
