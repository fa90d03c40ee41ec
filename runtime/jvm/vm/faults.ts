// The exceptions that the virtual machine itself throws.
import { Throwable } from '#api/java/lang/Throwable';
import {
  ArithmeticException,
  ArrayIndexOutOfBoundsException,
  ArrayStoreException,
  ClassCastException,
  NullPointerException,
  VerifyError,
} from '#api/java/lang/exceptions';
import { dotted } from '../classfile/descriptors';
import type { JavaClass } from '../link/java-class';
import { currentMachine } from './current-machine';

export function nullPointer(): Throwable {
  return new NullPointerException();
}

export function divisionByZero(): Throwable {
  return new ArithmeticException('/ by zero');
}

export function outOfBounds(index: number): Throwable {
  return new ArrayIndexOutOfBoundsException(`${index}`);
}

export function failedCast(value: object, type: JavaClass): Throwable {
  return new ClassCastException(`${classNameOf(value)} cannot be cast to ${dotted(type.name)}`);
}

export function failedStore(value: object): Throwable {
  return new ArrayStoreException(classNameOf(value));
}

/** What `athrow` throws. */
export function thrown(value: unknown): Throwable {
  if (value instanceof Throwable) return value;
  return value === null ? nullPointer() : new VerifyError('What was thrown is not a Throwable');
}

function classNameOf(object: object): string {
  return dotted(currentMachine().classes.of(object).name);
}
