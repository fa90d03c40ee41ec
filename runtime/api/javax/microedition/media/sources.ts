import { IOException } from '#api/java/io/exceptions';
import { resourceBytes } from '#api/java/io/resources';
import { MAX_SOUND_BYTES } from '#audio/clip';
import { type Blocking, type Steps, pending } from '#kernel';
import { Connector } from '../io/index';
import { MediaException } from './exceptions';
import type { DataSource } from './protocol/DataSource';

const FIRST_BUFFER_BYTES = 8192;

/** The protocols whose locators name a file. `resource:` is how several makers name one in the JAR. */
export const FILE_PROTOCOLS = ['http', 'https', 'file', 'resource'];

interface Readable {
  read(buffer: Int8Array, offset: number, length: number): Blocking<number>;
}

/** Reads to the end, or to just past the size that a sound may have. */
export function* readStream(stream: Readable): Steps<Int8Array> {
  let buffer = new Int8Array(FIRST_BUFFER_BYTES);
  let size = 0;
  while (size <= MAX_SOUND_BYTES) {
    if (size === buffer.length) {
      const larger = new Int8Array(Math.min(size * 2, MAX_SOUND_BYTES + 1));
      larger.set(buffer);
      buffer = larger;
    }
    const count = (yield* pending(stream.read(buffer, size, buffer.length - size))) | 0;
    if (count <= 0) break;
    size = Math.min(buffer.length, size + count);
  }
  return buffer.subarray(0, size);
}

export function readResource(name: string): Int8Array {
  const file = resourceBytes(name);
  if (file === null) throw new IOException(`No resource ${name}`);
  return new Int8Array(file);
}

export function* readLocator(locator: string): Steps<Int8Array> {
  const protocol = locator.split(':', 1)[0].toLowerCase();
  if (!FILE_PROTOCOLS.includes(protocol)) throw new MediaException(`Cannot play ${locator}`);
  if (protocol === 'resource') return readResource(locator.slice(protocol.length + 1));
  const stream = yield* pending(Connector.openInputStream(locator));
  try {
    return yield* readStream(stream);
  } finally {
    yield* pending(stream.close());
  }
}

export function* readDataSource(source: DataSource): Steps<Int8Array> {
  yield* pending(source.connect());
  try {
    yield* pending(source.start());
    const stream = (yield* pending(source.getStreams()))?.[0];
    if (!stream) throw new MediaException('The data source has no stream');
    const bytes = yield* readStream(stream);
    yield* pending(source.stop());
    return bytes;
  } finally {
    yield* pending(source.disconnect());
  }
}
