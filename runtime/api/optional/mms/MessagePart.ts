import { readToEnd } from '#api/blocking-loops';
import { ByteArrayInputStream } from '#api/java/io/ByteArrayInputStream';
import { encodingNamed } from '#api/java/io/encodings';
import { IOException } from '#api/java/io/exceptions';
import type { InputStream } from '#api/java/io/InputStream';
import { checkRange } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { hashOfString } from '#api/java/lang/object-methods';
import { isBlocked, weighWith } from '#kernel';
import { MAX_MESSAGE_BYTES, type PartData } from './letter';

/** A message is larger than the network carries. */
export class SizeExceededException extends IOException {
  static override readonly className: string = 'javax.wireless.messaging.SizeExceededException';
}

type Description = [mimeType: string, contentId: string, contentLocation: string | null, enc: string | null];

export let dataOf: (part: MessagePart) => PartData;

/** A constructor cannot wait, so the stream must have its bytes at hand, as a resource or a file does. */
function contentOf(source: Int8Array | InputStream | null, range: number[]): Int8Array {
  if (source === null) return new Int8Array(0);
  if (source instanceof Int8Array) {
    const [offset = 0, length = source.length] = range;
    checkRange(source, offset, length, IllegalArgumentException);
    return source.slice(offset, offset + length);
  }
  const bytes = readToEnd(source, MAX_MESSAGE_BYTES);
  if (isBlocked(bytes)) throw new IOException('A part cannot be read from a stream that waits');
  return bytes as Int8Array;
}

/** One file within a multimedia message. */
export class MessagePart {
  readonly #data: PartData;

  static {
    dataOf = (part) => part.#data;
    weighWith(MessagePart, (part) => part.#data.content.length);
  }

  constructor(
    source: Int8Array | InputStream | null,
    ...rest: Description | [offset: number, length: number, ...Description]
  ) {
    const [mimeType, contentId, location, encoding] = rest.slice(-4) as Description;
    if (mimeType == null || contentId == null || !/^[ -~]*$/.test(contentId + (location ?? '')))
      throw new IllegalArgumentException('A part needs a type, and an id and a location in ASCII');
    try {
      encodingNamed(encoding ?? 'UTF-8');
    } catch {
      throw new IllegalArgumentException(`No encoding ${encoding}`);
    }
    const content = contentOf(source, rest.slice(0, -4) as number[]);
    if (content.length > MAX_MESSAGE_BYTES)
      throw new SizeExceededException(`A part has at most ${MAX_MESSAGE_BYTES} bytes`);
    claimMemory(content.length);
    this.#data = { content, mimeType, contentId, location, encoding };
  }

  /** A copy. */
  getContent(): Int8Array {
    claimMemory(this.#data.content.length);
    return this.#data.content.slice();
  }

  getContentAsStream(): InputStream {
    return new ByteArrayInputStream(MessagePart.prototype.getContent.call(this));
  }

  getContentID(): string {
    return this.#data.contentId;
  }

  getContentLocation(): string | null {
    return this.#data.location;
  }

  getEncoding(): string | null {
    return this.#data.encoding;
  }

  getLength(): number {
    return this.#data.content.length;
  }

  getMIMEType(): string {
    return this.#data.mimeType;
  }

  equals(obj: unknown): boolean {
    const { content, ...own } = this.#data;
    if (!(obj instanceof MessagePart)) return false;
    const { content: other, ...theirs } = obj.#data;
    return (
      JSON.stringify(own) === JSON.stringify(theirs) &&
      other.length === content.length &&
      other.every((byte, at) => byte === content[at])
    );
  }

  hashCode(): number {
    return hashOfString(this.#data.contentId);
  }

  toString(): string {
    const { contentId, mimeType, content } = this.#data;
    return `${contentId} (${mimeType}, ${content.length} bytes)`;
  }
}
