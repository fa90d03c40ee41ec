import { type Decoder, encodingNamed } from '#api/java/io/encodings';
import { IOException } from '#api/java/io/exceptions';
import type { InputStream } from '#api/java/io/InputStream';
import type { Timing } from '#api/java/io/timing';
import { textOf } from '#api/java/lang/text';
import { Connector } from '#api/javax/microedition/io/Connector';
import type { InputSource } from '../sax/InputSource';
import { type Blocking, type Coroutine, pending } from '#kernel';

const PIECE = 4096;
const END_OF_TAG = 0x3e;

/** As XML 1.0 says: by the byte order mark, or the declaration, or else UTF-8. */
function declaredEncoding(head: string): string {
  if (/^(\xfe\xff|\xff\xfe)/.test(head)) return 'UTF-16';
  return /^<\?xml[^>]*\sencoding\s*=\s*["']([\w.-]+)/.exec(head)?.[1] ?? 'UTF-8';
}

function open(url: string | null): Blocking<InputStream<'awaited'>> {
  if (url === null) throw new IOException('The InputSource is empty');
  return Connector.openInputStream(url);
}

/** Gives a function that reads a source's next piece of text, or null at its end. */
export function piecesOf(source: InputSource): () => Coroutine<string | null> {
  const reader = source.getCharacterStream();
  if (reader !== null) {
    const chars = new Uint16Array(PIECE);
    return function* () {
      const count = yield* pending(reader.read(chars, 0, PIECE));
      return count > 0 ? textOf(chars.subarray(0, count)) : null;
    };
  }
  let stream: InputStream<Timing> | null = source.getByteStream();
  const buffer = new Int8Array(PIECE);
  let decoder: Decoder | undefined;
  return function* () {
    stream ??= yield* pending(open(source.getSystemId()));
    let length = 0;
    // The declaration must be whole before any of it is decoded.
    do {
      const count = yield* pending(stream.read(buffer, length, PIECE - length));
      if (count <= 0) break;
      length += count;
    } while (decoder === undefined && length < PIECE && !buffer.includes(END_OF_TAG));
    const bytes = new Uint8Array(buffer.buffer, 0, length);
    decoder ??= encodingNamed(source.getEncoding() ?? declaredEncoding(textOf(bytes))).decoder();
    return length > 0 ? decoder.write(bytes) : null;
  };
}
