import { JavaError } from './exceptions';

/** What Java's `assert` throws. */
export class AssertionError extends JavaError {
  static override readonly className: string = 'java.lang.AssertionError';

  constructor(detail?: { toString(): string } | null) {
    super(detail === undefined ? null : String(detail));
  }
}
