import { Exception, RuntimeException } from '#api/java/lang/exceptions';

/** A list cannot be read or changed. */
export class PIMException extends Exception {
  static override readonly className: string = 'javax.microedition.pim.PIMException';
  static readonly FEATURE_NOT_SUPPORTED = 0;
  static readonly GENERAL_ERROR = 1;
  static readonly LIST_CLOSED = 2;
  static readonly LIST_NOT_ACCESSIBLE = 3;
  static readonly MAX_CATEGORIES_EXCEEDED = 4;
  static readonly UNSUPPORTED_VERSION = 5;
  static readonly UPDATE_ERROR = 6;

  readonly #reason: number;

  constructor(detailMessage: string | null = null, reason: number = PIMException.GENERAL_ERROR) {
    super(detailMessage);
    this.#reason = reason;
  }

  getReason(): number {
    return this.#reason;
  }
}

class FieldException extends RuntimeException {
  readonly #field: number;

  constructor(detailMessage: string | null = null, field = -1) {
    super(detailMessage);
    this.#field = field;
  }

  getField(): number {
    return this.#field;
  }
}

export class FieldEmptyException extends FieldException {
  static override readonly className: string = 'javax.microedition.pim.FieldEmptyException';
}

export class FieldFullException extends FieldException {
  static override readonly className: string = 'javax.microedition.pim.FieldFullException';
}

/** The lists here support every standard field, so the API never throws it. */
export class UnsupportedFieldException extends FieldException {
  static override readonly className: string = 'javax.microedition.pim.UnsupportedFieldException';
}
