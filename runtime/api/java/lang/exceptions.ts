import { Throwable } from './Throwable';

export class Exception extends Throwable {
  static override readonly className: string = 'java.lang.Exception';
}

export class RuntimeException extends Exception {
  static override readonly className: string = 'java.lang.RuntimeException';
}

export class ClassNotFoundException extends Exception {
  static override readonly className: string = 'java.lang.ClassNotFoundException';
}

export class IllegalAccessException extends Exception {
  static override readonly className: string = 'java.lang.IllegalAccessException';
}

export class InstantiationException extends Exception {
  static override readonly className: string = 'java.lang.InstantiationException';
}

export class InterruptedException extends Exception {
  static override readonly className: string = 'java.lang.InterruptedException';
}

export class ArithmeticException extends RuntimeException {
  static override readonly className: string = 'java.lang.ArithmeticException';
}

export class ArrayStoreException extends RuntimeException {
  static override readonly className: string = 'java.lang.ArrayStoreException';
}

export class ClassCastException extends RuntimeException {
  static override readonly className: string = 'java.lang.ClassCastException';
}

export class IllegalArgumentException extends RuntimeException {
  static override readonly className: string = 'java.lang.IllegalArgumentException';
}

export class IllegalMonitorStateException extends RuntimeException {
  static override readonly className: string = 'java.lang.IllegalMonitorStateException';
}

export class IllegalStateException extends RuntimeException {
  static override readonly className: string = 'java.lang.IllegalStateException';
}

export class IndexOutOfBoundsException extends RuntimeException {
  static override readonly className: string = 'java.lang.IndexOutOfBoundsException';
}

export class NegativeArraySizeException extends RuntimeException {
  static override readonly className: string = 'java.lang.NegativeArraySizeException';
}

export class NullPointerException extends RuntimeException {
  static override readonly className: string = 'java.lang.NullPointerException';
}

export class SecurityException extends RuntimeException {
  static override readonly className: string = 'java.lang.SecurityException';
}

export class UnsupportedOperationException extends RuntimeException {
  static override readonly className: string = 'java.lang.UnsupportedOperationException';
}

export class ArrayIndexOutOfBoundsException extends IndexOutOfBoundsException {
  static override readonly className: string = 'java.lang.ArrayIndexOutOfBoundsException';

  constructor(detail: string | number | null = null) {
    super(typeof detail === 'number' ? `Array index out of range: ${detail}` : detail);
  }
}

export class StringIndexOutOfBoundsException extends IndexOutOfBoundsException {
  static override readonly className: string = 'java.lang.StringIndexOutOfBoundsException';

  constructor(detail: string | number | null = null) {
    super(typeof detail === 'number' ? `String index out of range: ${detail}` : detail);
  }
}

export class IllegalThreadStateException extends IllegalArgumentException {
  static override readonly className: string = 'java.lang.IllegalThreadStateException';
}

export class NumberFormatException extends IllegalArgumentException {
  static override readonly className: string = 'java.lang.NumberFormatException';
}

export class JavaError extends Throwable {
  static override readonly className: string = 'java.lang.Error';
}

export class NoClassDefFoundError extends JavaError {
  static override readonly className: string = 'java.lang.NoClassDefFoundError';
}

export class VirtualMachineError extends JavaError {
  static override readonly className: string = 'java.lang.VirtualMachineError';
}

export class OutOfMemoryError extends VirtualMachineError {
  static override readonly className: string = 'java.lang.OutOfMemoryError';
}

export class StackOverflowError extends VirtualMachineError {
  static override readonly className: string = 'java.lang.StackOverflowError';
}

export class CloneNotSupportedException extends Exception {
  static override readonly className: string = 'java.lang.CloneNotSupportedException';
}

/** What Java's `assert` throws. */
export class AssertionError extends JavaError {
  static override readonly className: string = 'java.lang.AssertionError';

  constructor(detail?: { toString(): string } | null) {
    super(detail === undefined ? null : String(detail));
  }
}

export class InternalError extends VirtualMachineError {
  static override readonly className: string = 'java.lang.InternalError';
}

export class LinkageError extends JavaError {
  static override readonly className: string = 'java.lang.LinkageError';
}

export class ClassFormatError extends LinkageError {
  static override readonly className: string = 'java.lang.ClassFormatError';
}

export class ClassCircularityError extends LinkageError {
  static override readonly className: string = 'java.lang.ClassCircularityError';
}

export class VerifyError extends LinkageError {
  static override readonly className: string = 'java.lang.VerifyError';
}

export class UnsatisfiedLinkError extends LinkageError {
  static override readonly className: string = 'java.lang.UnsatisfiedLinkError';
}

export class ExceptionInInitializerError extends LinkageError {
  static override readonly className: string = 'java.lang.ExceptionInInitializerError';
}

export class IncompatibleClassChangeError extends LinkageError {
  static override readonly className: string = 'java.lang.IncompatibleClassChangeError';
}

export class AbstractMethodError extends IncompatibleClassChangeError {
  static override readonly className: string = 'java.lang.AbstractMethodError';
}

export class IllegalAccessError extends IncompatibleClassChangeError {
  static override readonly className: string = 'java.lang.IllegalAccessError';
}

export class InstantiationError extends IncompatibleClassChangeError {
  static override readonly className: string = 'java.lang.InstantiationError';
}

export class NoSuchFieldError extends IncompatibleClassChangeError {
  static override readonly className: string = 'java.lang.NoSuchFieldError';
}

export class NoSuchMethodError extends IncompatibleClassChangeError {
  static override readonly className: string = 'java.lang.NoSuchMethodError';
}
