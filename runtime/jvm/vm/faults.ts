// The exceptions that the virtual machine itself throws.
import { apiTitleOf } from '#api/catalog';
import { Throwable } from '#api/java/lang/Throwable';
import {
  ArithmeticException,
  ArrayIndexOutOfBoundsException,
  NullPointerException,
  StackOverflowError,
  VerifyError,
} from '#api/java/lang/exceptions';
import type { MemberReference } from '../classfile/constant-pool';
import { dotted } from '../classfile/descriptors';
import type { JavaClass } from '../link/java-class';

export function nullPointer(): never {
  throw new NullPointerException();
}

export function divideByZero(): never {
  throw new ArithmeticException('/ by zero');
}

export function outOfBounds(index: number): never {
  throw new ArrayIndexOutOfBoundsException(`${index}`);
}

export function overflow(): never {
  throw new StackOverflowError();
}

/** What `athrow` throws. */
export function throwable(value: unknown): Throwable {
  if (value instanceof Throwable) return value;
  return value === null ? new NullPointerException() : new VerifyError('What was thrown is not a Throwable');
}

/** A fresh copy of an error that was found while linking, with the stack of the code that meets it. */
export function again(error: Throwable): Throwable {
  return new (error.constructor as typeof Throwable)(error.getMessage());
}

export function describeMissingMember(type: JavaClass, { name, descriptor }: MemberReference): string {
  const member = `${dotted(type.name)}.${name}${descriptor.startsWith('(') ? '' : ' '}${descriptor}`;
  if (type.file !== null) return `${member} (not in the JAR)`;
  const { profile } = type.machine.phone;
  return `${member} (not in ${apiTitleOf(type.name, name, descriptor) ?? 'Java'} as the ${profile.name} has it)`;
}
