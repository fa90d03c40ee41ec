import { claimMemory } from '#api/java/lang/memory';
import { copyUnits } from '#api/java/lang/text';
import { Attributes, type XmlName } from '../sax/Attributes';
import { SAXParseException } from '../sax/exceptions';
import type { DefaultHandler } from '../sax/helpers/DefaultHandler';
import type { InputSource } from '../sax/InputSource';
import type { Locator } from '../sax/Locator';
import { type Blocking, type Coroutine, charge, pending } from '#kernel';
import { piecesOf } from './pieces';
import { loadSaxes } from './saxes.cjs';

/** An estimate. */
const CYCLES_PER_CHARACTER = 30;
const MAX_DEPTH = 1000;
/** The most characters of one tag or text, which the parser has to hold. */
const MAX_TOKEN = 1 << 22;

interface Place {
  line: number;
  column: number;
}

class DocumentLocator implements Locator {
  static readonly interfaces = ['org/xml/sax/Locator'];

  readonly #source: InputSource;
  readonly #place: Place;

  constructor(source: InputSource, place: Place) {
    this.#source = source;
    this.#place = place;
  }

  getPublicId(): string | null {
    return this.#source.getPublicId();
  }

  getSystemId(): string | null {
    return this.#source.getSystemId();
  }

  getLineNumber(): number {
    return this.#place.line;
  }

  getColumnNumber(): number {
    return this.#place.column;
  }
}

const named = ({ name, uri = '', local = '' }: Partial<XmlName> & { name: string }): XmlName => ({
  name,
  uri,
  local,
});

/** The library calls back at once and a handler may block, so the calls for each piece of text wait in a queue. */
export function* parseDocument(
  source: InputSource,
  handler: DefaultHandler,
  namespaces: boolean,
  prefixes: boolean,
): Coroutine<void> {
  const parser = new (loadSaxes().SaxesParser)({ xmlns: namespaces });
  const place = { line: 1, column: 1 };
  const locator = new DocumentLocator(source, place);
  const calls: (Place & { call: (() => Blocking<void>) | string })[] = [];
  const later = (call: (() => Blocking<void>) | string): void =>
    void calls.push({ line: parser.line, column: parser.column + 1, call });
  let depth = 0;
  let unreported = 0;

  const onText = (text: string): void => {
    if (depth === 0) return;
    later(() => {
      claimMemory(2 * text.length);
      const chars = new Uint16Array(text.length);
      copyUnits(text, 0, text.length, chars, 0);
      return handler.characters(chars, 0, text.length);
    });
  };
  parser.on('text', onText);
  parser.on('cdata', onText);
  parser.on('processinginstruction', ({ target, body }) =>
    later(() => handler.processingInstruction(target, body)),
  );
  parser.on('error', ({ message }) => later(message.replace(/^\d+:\d+: /, '')));
  parser.on('opentag', (tag) => {
    if (++depth > MAX_DEPTH) return later(`elements nest over ${MAX_DEPTH} deep.`);
    for (const [prefix, uri] of Object.entries(tag.ns ?? {}))
      later(() => handler.startPrefixMapping(prefix, uri));
    const list = Object.entries(tag.attributes)
      .filter(([name]) => prefixes || !namespaces || !/^xmlns(:|$)/.test(name))
      .map(([name, each]) => (typeof each === 'string' ? { ...named({ name }), value: each } : each));
    const { uri, local, name } = named(tag);
    later(() => handler.startElement(uri, local, name, new Attributes(list)));
  });
  parser.on('closetag', (tag) => {
    depth--;
    const { uri, local, name } = named(tag);
    later(() => handler.endElement(uri, local, name));
    for (const prefix of Object.keys(tag.ns ?? {})) later(() => handler.endPrefixMapping(prefix));
  });

  const next = piecesOf(source);
  yield* pending(handler.setDocumentLocator(locator));
  yield* pending(handler.startDocument());
  for (let text: string | null = ''; text !== null;) {
    text = yield* next();
    const length = text?.length ?? 0;
    charge(CYCLES_PER_CHARACTER * length);
    parser.write(text);
    unreported = calls.length > 0 ? 0 : unreported + length;
    if (unreported > MAX_TOKEN) later(`a tag or a text has over ${MAX_TOKEN} characters.`);
    for (const { call, ...reached } of calls.splice(0)) {
      Object.assign(place, reached);
      if (typeof call !== 'string') yield* pending(call());
      else {
        const fault = new SAXParseException(call, locator);
        yield* pending(handler.fatalError(fault));
        throw fault;
      }
    }
  }
  yield* pending(handler.endDocument());
}
