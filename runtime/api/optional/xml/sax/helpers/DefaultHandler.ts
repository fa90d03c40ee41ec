import type { Blocking } from '#kernel';
import type { Attributes } from '../Attributes';
import type { SAXParseException } from '../exceptions';
import type { InputSource } from '../InputSource';
import type { Locator } from '../Locator';

/** Hears what a parser finds. A subclass overrides what it wants to know. */
export class DefaultHandler {
  setDocumentLocator(_locator: Locator): Blocking<void> {}

  startDocument(): Blocking<void> {}

  endDocument(): Blocking<void> {}

  startPrefixMapping(_prefix: string, _uri: string): Blocking<void> {}

  endPrefixMapping(_prefix: string): Blocking<void> {}

  startElement(_uri: string, _localName: string, _qName: string, _attributes: Attributes): Blocking<void> {}

  endElement(_uri: string, _localName: string, _qName: string): Blocking<void> {}

  characters(_ch: Uint16Array, _start: number, _length: number): Blocking<void> {}

  processingInstruction(_target: string, _data: string): Blocking<void> {}

  fatalError(e: SAXParseException): Blocking<void> {
    throw e;
  }

  // The parser reads no DTD, so it calls none of the rest.

  ignorableWhitespace(_ch: Uint16Array, _start: number, _length: number): void {}

  resolveEntity(_publicId: string | null, _systemId: string): InputSource | null {
    return null;
  }

  notationDecl(_name: string, _publicId: string | null, _systemId: string | null): void {}

  unparsedEntityDecl(_name: string, _publicId: string | null, _systemId: string, _notation: string): void {}

  skippedEntity(_name: string): void {}

  warning(_e: SAXParseException): void {}

  error(_e: SAXParseException): void {}
}
