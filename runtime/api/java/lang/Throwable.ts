import { type Blocking, andThen, currentPhone } from '#kernel';

/** The superclass of all exceptions and errors. */
export class Throwable extends Error {
  /** The Java name of this class. A midlet's own subclass goes by its name in the source. */
  static readonly className: string = 'java.lang.Throwable';
  readonly #detail: string | null;

  constructor(message: string | null = null) {
    super(message ?? undefined);
    this.#detail = message;
  }

  override get name(): string {
    const type = this.constructor as typeof Throwable;
    return Object.hasOwn(type, 'className') ? type.className : type.name;
  }

  getMessage(): string | null {
    return this.#detail;
  }

  override toString(): string {
    // Only a Java override of getMessage can block, and only callers that allow for that meet one.
    const detail: Blocking<string | null> = this.getMessage();
    return andThen(detail, (text) => (text === null ? this.name : `${this.name}: ${text}`)) as string;
  }

  printStackTrace(): void {
    const phone = currentPhone();
    phone.host.print(`${phone.describeError(this).stack}\n`, 'err');
  }
}
