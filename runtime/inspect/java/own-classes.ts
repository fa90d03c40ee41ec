import { ClassFormatError } from '#api/java/lang/exceptions';
import { type ClassFile, readClassFile } from '#jvm/classfile/class-file';
import type { Suite } from '#suite/suite';

/** A broken class fails where it is used, if it ever is. Here it counts for nothing. */
export function unlessBroken<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof ClassFormatError) return undefined;
    throw error;
  }
}

export const parsed = (bytes: Uint8Array): ClassFile | undefined => unlessBroken(() => readClassFile(bytes));

export const isOwn = ({ files }: Suite, className: string): boolean => files.has(`${className}.class`);

/** A class of the suite's own, unless it has none of that name or the file is broken. */
export function ownClass({ files }: Suite, className: string): ClassFile | undefined {
  const bytes = files.get(`${className}.class`);
  return bytes && parsed(bytes);
}
