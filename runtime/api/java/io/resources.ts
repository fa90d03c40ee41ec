import { charge, currentPhone } from '#kernel';
import { notNull } from '../lang/checks';
import { openFileOfJar } from './ByteArrayInputStream';
import type { InputStream } from './InputStream';

/** The JAR's file at a path from its root, with or without the first slash. `.` and `..` are followed. */
export function resourceBytes(name: string): Uint8Array | null {
  const path: string[] = [];
  for (const part of notNull(name).split('/')) {
    if (part === '..') {
      if (path.pop() === undefined) return null;
    } else if (part !== '.' && part !== '') {
      path.push(part);
    }
  }
  return currentPhone().suite.files.get(path.join('/')) ?? null;
}

/** Opens a file of the midlet's `res` folder, such as `/levels/1.bin`. Gives null if there is none. */
export function getResourceAsStream(name: string): InputStream | null {
  charge(500);
  const bytes = resourceBytes(name);
  return bytes === null ? null : openFileOfJar(bytes);
}
