import { resourceBytes } from '#api/java/io/resources';
import { IOException } from '#api/java/io/exceptions';
import { notNull } from '#api/java/lang/checks';
import { RuntimeException } from '#api/java/lang/exceptions';
import { charge } from '#kernel';
import { FormatError } from './formats/bit-reader';

/** An estimate of the native readers' speed. */
const CYCLES_PER_BYTE = 2;

/** Reads a file that a constructor was given as bytes or as the name of a resource. */
export function load<T>(source: Int8Array | string, read: (bytes: Uint8Array) => T): T {
  const isName = typeof source === 'string';
  const bytes = isName ? resourceBytes(source) : new Uint8Array(notNull(source));
  if (bytes === null) throw new IOException(`No resource ${source as string}`);
  charge(bytes.length * CYCLES_PER_BYTE);
  try {
    return read(bytes);
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    throw new RuntimeException(`${isName ? source : 'The data'} cannot be loaded: ${error.message}`);
  }
}
