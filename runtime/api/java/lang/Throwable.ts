import { type Blocking, andThen, currentPhone, running } from '#kernel';

/** The service of a phone whose midlet's loader may keep stack traces itself, as the Java machine does. */
export class HostTraces {
  areWanted = true;
}

/** `Error`, but without the host's stack trace where nothing reads it. Taking one is most of an exception's cost. */
function MaybeError(this: Error, message?: string): Error {
  if (running.thread?.phone.service(HostTraces).areWanted !== false)
    return Reflect.construct(Error, [message], new.target);
  if (message !== undefined) this.message = message;
  return this;
}
MaybeError.prototype = Error.prototype;

/** The superclass of all exceptions and errors. */
export class Throwable extends (MaybeError as unknown as new (message?: string) => Error) {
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
