import { RuntimeException } from '../lang/exceptions';

export class EmptyStackException extends RuntimeException {
  static override readonly className: string = 'java.util.EmptyStackException';
}

export class NoSuchElementException extends RuntimeException {
  static override readonly className: string = 'java.util.NoSuchElementException';
}
