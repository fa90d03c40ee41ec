import type { InputStream } from '#api/java/io/InputStream';
import { traceWith } from '#kernel';
import { Reader } from '#api/java/io/Reader';

/** Where a document comes from: characters if it has them, or else bytes, or else its URL. */
export class InputSource {
  #byteStream: InputStream | null = null;
  #characterStream: Reader | null = null;
  #encoding: string | null = null;
  #publicId: string | null = null;
  #systemId: string | null = null;

  static {
    traceWith(this, (source, visit) => (visit(source.#byteStream), visit(source.#characterStream), 0));
  }

  constructor(source: InputStream | Reader | string | null = null) {
    if (typeof source === 'string') this.#systemId = source;
    else if (source instanceof Reader) this.#characterStream = source;
    else this.#byteStream = source;
  }

  getByteStream(): InputStream | null {
    return this.#byteStream;
  }

  setByteStream(byteStream: InputStream | null): void {
    this.#byteStream = byteStream;
  }

  getCharacterStream(): Reader | null {
    return this.#characterStream;
  }

  setCharacterStream(characterStream: Reader | null): void {
    this.#characterStream = characterStream;
  }

  getEncoding(): string | null {
    return this.#encoding;
  }

  setEncoding(encoding: string | null): void {
    this.#encoding = encoding;
  }

  getPublicId(): string | null {
    return this.#publicId;
  }

  setPublicId(publicId: string | null): void {
    this.#publicId = publicId;
  }

  getSystemId(): string | null {
    return this.#systemId;
  }

  setSystemId(systemId: string | null): void {
    this.#systemId = systemId;
  }
}
