import { IOException } from '#api/java/io/exceptions';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';

const MAX_NAME_LENGTH = 255;
const MAX_DEPTH = 64;

/** A place on a file system, from the root's name inwards. */
export interface Path {
  readonly host: string;
  readonly names: readonly string[];
  /** Whether it was written with a slash at the end. */
  readonly slash: boolean;
}

/** A percent sign that starts no escape stands for itself, since midlets join URLs from the names that they list. */
export function unescape(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, (escaped) =>
    new TextDecoder().decode(Uint8Array.from(escaped.slice(1).split('%'), (hex) => parseInt(hex, 16))),
  );
}

/** FAT's rules. */
export function isValidName(name: string): boolean {
  return (
    name.length <= MAX_NAME_LENGTH &&
    /^[^\p{Cc}\p{Cs}"*/:<>?\\|]+$/u.test(name) &&
    name !== '.' &&
    name !== '..'
  );
}

/** One name with no directories before it, less any slash at its end. */
export function checkName(given: string): string {
  const name = unescape(`${notNull(given)}`).replace(/\/$/, '');
  if (/[/\\]/.test(name) || name === '.' || name === '..')
    throw new IllegalArgumentException(`${given} is a path`);
  if (!isValidName(name)) throw new IOException(`${given} is not a valid file name`);
  return name;
}

export function parseFileUrl(url: string): Path {
  const [, host, path] = /^file:\/\/([^/]*)\/(.+)$/is.exec(url) ?? [];
  const names = (path ?? '')
    .split('/')
    .filter((name) => name !== '')
    .map(unescape);
  if (
    names.length === 0 ||
    names.length > MAX_DEPTH ||
    !names.every((name, at) => isValidName(at === 0 ? name.replace(/:$/, '') : name))
  ) {
    throw new IllegalArgumentException(`${url} is not a valid file URL`);
  }
  return { host, names, slash: path.endsWith('/') };
}
