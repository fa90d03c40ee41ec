import { Exception } from '#api/java/lang/exceptions';

export class RecordStoreException extends Exception {
  static override readonly className: string = 'javax.microedition.rms.RecordStoreException';
}

export class InvalidRecordIDException extends RecordStoreException {
  static override readonly className: string = 'javax.microedition.rms.InvalidRecordIDException';
}

export class RecordStoreFullException extends RecordStoreException {
  static override readonly className: string = 'javax.microedition.rms.RecordStoreFullException';
}

export class RecordStoreNotFoundException extends RecordStoreException {
  static override readonly className: string = 'javax.microedition.rms.RecordStoreNotFoundException';
}

export class RecordStoreNotOpenException extends RecordStoreException {
  static override readonly className: string = 'javax.microedition.rms.RecordStoreNotOpenException';
}
