import { ensuring, readToEnd } from '#api/blocking-loops';
import { IOException } from '#api/java/io/exceptions';
import type { InputStream } from '#api/java/io/InputStream';
import { resourceBytes } from '#api/java/io/resources';
import type { Timing } from '#api/java/io/timing';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { MAX_SOUND_BYTES } from '#audio/clip';
import { type Blocking, andThen } from '#kernel';
import { Connector } from '../io/index';
import { MediaException } from './exceptions';
import { DataSource } from './protocol/DataSource';

/** The protocols whose locators name a file. `resource:` is how several makers name one in the JAR. */
export const FILE_PROTOCOLS = ['http', 'https', 'file', 'resource'];

export type MediaSource = InputStream<Timing> | DataSource | string | null;

export function readResource(name: string): Int8Array {
  const file = resourceBytes(name);
  if (file === null) throw new IOException(`No resource ${name}`);
  return new Int8Array(file);
}

/** Reads a file of the JAR, whose name may begin with `resource:`. */
export function readResourceUrl(url: string): Int8Array {
  return readResource(url.replace(/^resource:/i, ''));
}

/** Reads all of a sound, or just past the size that one may have. */
export function readSource(source: MediaSource): Blocking<Int8Array> {
  if (source == null) throw new IllegalArgumentException('There is nothing to play');
  if (typeof source === 'string') return readLocator(source);
  return source instanceof DataSource ? readDataSource(source) : readToEnd(source, MAX_SOUND_BYTES);
}

function readLocator(locator: string): Blocking<Int8Array> {
  const protocol = locator.split(':', 1)[0].toLowerCase();
  if (!FILE_PROTOCOLS.includes(protocol)) throw new MediaException(`Cannot play ${locator}`);
  if (protocol === 'resource') return readResourceUrl(locator);
  return andThen(Connector.openInputStream(locator), (stream) =>
    ensuring(
      () => readToEnd(stream, MAX_SOUND_BYTES),
      () => stream.close(),
    ),
  );
}

function readDataSource(source: DataSource): Blocking<Int8Array> {
  const readFirstStream = (): Blocking<Int8Array> =>
    andThen(source.getStreams(), (streams) => {
      if (!streams?.[0]) throw new MediaException('The data source has no stream');
      return andThen(readToEnd(streams[0], MAX_SOUND_BYTES), (bytes) => andThen(source.stop(), () => bytes));
    });
  return andThen(source.connect(), () =>
    ensuring(
      () => andThen(source.start(), readFirstStream),
      () => source.disconnect(),
    ),
  );
}
