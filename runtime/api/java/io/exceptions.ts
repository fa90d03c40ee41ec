import { Exception } from '../lang/exceptions';

export class IOException extends Exception {
  static override readonly className: string = 'java.io.IOException';
}

export class EOFException extends IOException {
  static override readonly className: string = 'java.io.EOFException';
}

export class InterruptedIOException extends IOException {
  static override readonly className: string = 'java.io.InterruptedIOException';
}

export class UTFDataFormatException extends IOException {
  static override readonly className: string = 'java.io.UTFDataFormatException';
}

export class UnsupportedEncodingException extends IOException {
  static override readonly className: string = 'java.io.UnsupportedEncodingException';
}
