import { ClassFormatError } from '#api/java/lang/exceptions';

export const OBJECT = 'Ljava/lang/Object;';
export const THROWABLE = 'Ljava/lang/Throwable;';
export const STRING = 'Ljava/lang/String;';

const FIELD = /^\[{0,255}(?:[BCDFIJSZ]|L[^;[]+;)$/;
const METHOD = /^\(((?:\[{0,255}(?:[BCDFIJSZ]|L[^;[]+;)){0,255})\)(V|\[{0,255}(?:[BCDFIJSZ]|L[^;[]+;))$/;
const PARAMETER = /\[*(?:L[^;]+;|.)/g;

/** A method's descriptor, taken apart into field descriptors. A method with no result has 'V'. */
export interface Signature {
  readonly parameters: readonly string[];
  readonly result: string;
}

export function checkFieldDescriptor(descriptor: string): string {
  if (!FIELD.test(descriptor)) throw new ClassFormatError(`${JSON.stringify(descriptor)} is not a type`);
  return descriptor;
}

/** Whether this could name a class, or an array as the constant pool does. */
export function isValidName(name: string): boolean {
  return FIELD.test(descriptorOf(name));
}

export function parseSignature(descriptor: string): Signature {
  const parts = METHOD.exec(descriptor);
  if (parts === null) throw new ClassFormatError(`${JSON.stringify(descriptor)} is not a method's type`);
  return { parameters: parts[1].match(PARAMETER) ?? [], result: parts[2] };
}

export function isReference(descriptor: string): boolean {
  return descriptor.length > 1;
}

/** The descriptor of a class that the constant pool names. */
export function descriptorOf(className: string): string {
  return className.startsWith('[') ? className : `L${className};`;
}

export function classNameIn(descriptor: string): string {
  return descriptor.startsWith('L') ? descriptor.slice(1, -1) : descriptor;
}

/** A class's name as Java programs see it. */
export function dotted(className: string): string {
  return className.replaceAll('/', '.');
}
