import type { InputStream } from '#api/java/io/InputStream';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { DefaultHandler } from '../sax/helpers/DefaultHandler';
import { InputSource } from '../sax/InputSource';
import { type Blocking, sequence } from '#kernel';
import { parseDocument } from './document';

/** Reads XML as it arrives, and tells a handler. It reads no DTD and no external entity. */
export class SAXParser {
  readonly #namespaces: boolean;
  readonly #prefixes: boolean;

  constructor(namespaces: boolean, prefixes: boolean) {
    this.#namespaces = namespaces;
    this.#prefixes = prefixes;
  }

  isNamespaceAware(): boolean {
    return this.#namespaces;
  }

  isValidating(): boolean {
    return false;
  }

  parse(input: InputStream | InputSource | null, handler: DefaultHandler | null): Blocking<void> {
    if (input === null) throw new IllegalArgumentException('The input is null');
    const source = input instanceof InputSource ? input : new InputSource(input);
    return sequence(parseDocument(source, handler ?? new DefaultHandler(), this.#namespaces, this.#prefixes));
  }
}
