import { handedOut } from '#api/handed-out';
import { type Phone, charge, currentPhone } from '#kernel';
import { notNull } from '../lang/checks';
import { openFileOfJar } from './ByteArrayInputStream';
import { IOException } from './exceptions';
import { InputStream } from './InputStream';

/** The files' names by their forms in small letters. A form that several share stands for none of them. */
class CaselessNames extends Map<string, string | null> {
  constructor({ suite }: Phone) {
    super();
    for (const name of [...suite.files.keys(), ...(suite.unreadable?.keys() ?? [])]) {
      const key = name.toLowerCase();
      this.set(key, this.has(key) ? null : name);
    }
  }
}

/** A file that the JAR holds in damaged form. As on a handset, it opens, and reading it fails. */
class UnreadableFile extends InputStream {
  readonly #reason: string;

  constructor(reason: string) {
    super();
    this.#reason = reason;
  }

  override read(): never {
    throw new IOException(this.#reason);
  }

  override available(): never {
    return this.read();
  }
}

/**
 * The name of the JAR's file at a path from its root, with or without the first slash. `.` and `..` are followed.
 * A midlet that was only ever run from a folder on Windows may have the case or the slashes wrong.
 */
function fileNamed(name: string): string | null {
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
  if (phone.suite.files.has(key) || phone.suite.unreadable?.has(key)) return key;
  return phone.service(CaselessNames).get(key.toLowerCase()) ?? null;
}

/** A file of the JAR, or null if there is none. A damaged one throws IOException. */
export function resourceBytes(name: string): Uint8Array | null {
  const [file, { files, unreadable }] = [fileNamed(name), currentPhone().suite];
  if (file !== null && !files.has(file)) throw new IOException(unreadable!.get(file));
  return file === null ? null : files.get(file)!;
}

/** Opens a file of the midlet's `res` folder, such as `/levels/1.bin`. Gives null if there is none. */
export function getResourceAsStream(name: string): InputStream | null {
  charge(500);
  const [file, { files, unreadable }] = [fileNamed(name), currentPhone().suite];
  if (file === null) return null;
  return files.has(file) ? openFileOfJar(files.get(file)!) : new UnreadableFile(unreadable!.get(file)!);
}

handedOut(UnreadableFile);

/** As `Class.getResourceAsStream`. A name with no first slash lies in a package or, as handsets also allow, at the root. */
export function resourceOfClass(packagePath: string, name: string): InputStream | null {
  // MIDP keeps a suite's class files from it.
  if (notNull(name).endsWith('.class')) return null;
  return (name.startsWith('/') ? null : getResourceAsStream(packagePath + name)) ?? getResourceAsStream(name);
}
