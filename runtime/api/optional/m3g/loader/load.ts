import { type Blocking, andThen, attempt, currentPhone } from '#kernel';
import { ensuring, inTurn, readToEnd } from '#api/blocking-loops';
import { IOException } from '#api/java/io/exceptions';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { Connector } from '#api/javax/microedition/io/Connector';
import { type Object3D, dataOf } from '../Object3D';
import { Budget, MOST, MOST_NESTED_FILES, checkLimit } from './budget';
import { JPEG_SIGNATURE, PNG_SIGNATURE, readImageFile } from './images';
import { asLoadingError, readObjects } from './objects';
import { M3G_IDENTIFIER, readContents } from './sections';

/** The scheme of a URI, and its authority if it has one. */
const ORIGIN = /^[a-z][a-z\d+.-]*:(?:\/\/[^/]*)?/i;

/** One call of `Loader.load`. */
export class Load {
  readonly #budget = new Budget();

  /** @param path The names of the files that led here, with null for an array of bytes. */
  named(name: string, path: readonly (string | null)[] = []): Blocking<Object3D[]> {
    const location = resolve(name, path.length === 0 ? '/' : path.at(-1)!);
    if (path.includes(location)) throw new IOException(`${location} refers to itself`);
    checkLimit(path.length, MOST_NESTED_FILES, 'levels of external references');
    this.#budget.spend('files', 1);
    return andThen(bytesAt(location), (bytes) => {
      this.#budget.spend('bytes of data', bytes.length);
      return this.fromBytes(bytes, [...path, location]);
    });
  }

  fromBytes(bytes: Uint8Array, path: readonly (string | null)[]): Blocking<Object3D[]> {
    const budget = this.#budget;
    const title = path.at(-1) ?? 'The array';
    const startsWith = (signature: number[]): boolean => signature.every((byte, i) => bytes[i] === byte);
    // The specification allows other images to be loaded, but not to be referred to.
    if (startsWith(PNG_SIGNATURE) || (startsWith(JPEG_SIGNATURE) && path.length === 1)) {
      const image = asLoadingError(title, () => readImageFile(bytes));
      budget.hold(dataOf(image).bytes);
      return [image];
    }
    if (!startsWith(M3G_IDENTIFIER)) throw new IOException(`${title} is neither an M3G file nor a PNG image`);
    const { references, chunks } = asLoadingError(title, () => readContents(bytes, budget));
    const external: Object3D[] = [];
    return andThen(
      inTurn(references, (uri) => andThen(this.named(uri, path), ([first]) => external.push(first))),
      () => asLoadingError(title, () => readObjects(chunks, external, budget)),
    );
  }
}

/** The absolute form of a name in the file at `base`. */
function resolve(name: string, base: string | null): string {
  if (ORIGIN.test(name)) return name;
  if (base === null && !name.startsWith('/'))
    throw new IOException(`The reference to ${name} is relative, and the array has no location`);
  const origin = ORIGIN.exec(base ?? '')?.[0] ?? '';
  const folder = name.startsWith('/')
    ? []
    : base!.slice(origin.length).replace(/\?.*/s, '').split('/').slice(0, -1);
  const parts: string[] = [];
  for (const part of [...folder, ...name.split('/')]) {
    if (part === '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return `${origin}/${parts.join('/')}`;
}

function bytesAt(location: string): Blocking<Uint8Array> {
  if (!location.startsWith('/')) return download(location);
  // Unlike other resources, these are case-sensitive by the specification.
  const bytes = currentPhone().suite.files.get(location.slice(1));
  if (bytes === undefined) throw new IOException(`No resource ${location}`);
  return bytes;
}

function download(url: string): Blocking<Uint8Array> {
  return attempt(
    () => Connector.openInputStream(url),
    (stream) =>
      ensuring(
        () => andThen(readToEnd(stream, MOST['bytes of data']), (bytes) => new Uint8Array(bytes)),
        () => stream.close(),
      ),
    (error) => {
      throw error instanceof IllegalArgumentException ? new IOException(`${url} cannot be opened`) : error;
    },
  );
}
