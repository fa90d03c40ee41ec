import { Exception } from '#api/java/lang/exceptions';
import type { Locator } from './Locator';

export class SAXException extends Exception {
  static override readonly className: string = 'org.xml.sax.SAXException';
}

export class SAXNotRecognizedException extends SAXException {
  static override readonly className: string = 'org.xml.sax.SAXNotRecognizedException';
}

export class SAXNotSupportedException extends SAXException {
  static override readonly className: string = 'org.xml.sax.SAXNotSupportedException';
}

/** A fault at a place in a document. */
export class SAXParseException extends SAXException {
  static override readonly className: string = 'org.xml.sax.SAXParseException';

  readonly #publicId: string | null;
  readonly #systemId: string | null;
  readonly #line: number;
  readonly #column: number;

  constructor(message: string | null, locator: Locator | null) {
    super(message);
    this.#publicId = locator?.getPublicId() ?? null;
    this.#systemId = locator?.getSystemId() ?? null;
    this.#line = locator?.getLineNumber() ?? -1;
    this.#column = locator?.getColumnNumber() ?? -1;
  }

  getPublicId(): string | null {
    return this.#publicId;
  }

  getSystemId(): string | null {
    return this.#systemId;
  }

  getLineNumber(): number {
    return this.#line;
  }

  getColumnNumber(): number {
    return this.#column;
  }
}
