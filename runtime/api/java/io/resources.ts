import { type Phone, charge, currentPhone } from '#kernel';
import { notNull } from '../lang/checks';
import { openFileOfJar } from './ByteArrayInputStream';
import type { InputStream } from './InputStream';

/** The files by their names in small letters. A name that several share stands for none of them. */
class CaselessFiles extends Map<string, Uint8Array | null> {
  constructor(phone: Phone) {
    super();
    for (const [name, bytes] of phone.suite.files) {
      const key = name.toLowerCase();
      this.set(key, this.has(key) ? null : bytes);
    }
  }
}

/**
 * The JAR's file at a path from its root, with or without the first slash. `.` and `..` are followed.
 * A midlet that was only ever run from a folder on Windows may have the case or the slashes wrong.
 */
export function resourceBytes(name: string): Uint8Array | null {
  const path: string[] = [];
  for (const part of notNull(name).split(/[/\\]/)) {
    if (part === '..') {
      if (path.pop() === undefined) return null;
    } else if (part !== '.' && part !== '') {
      path.push(part);
    }
  }
  const phone = currentPhone();
  const key = path.join('/');
  return phone.suite.files.get(key) ?? phone.service(CaselessFiles).get(key.toLowerCase()) ?? null;
}

/** Opens a file of the midlet's `res` folder, such as `/levels/1.bin`. Gives null if there is none. */
export function getResourceAsStream(name: string): InputStream | null {
  charge(500);
  const bytes = resourceBytes(name);
  return bytes === null ? null : openFileOfJar(bytes);
}
