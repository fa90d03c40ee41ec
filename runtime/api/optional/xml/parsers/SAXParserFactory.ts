import { notNull } from '#api/java/lang/checks';
import { SAXNotRecognizedException } from '../sax/exceptions';
import { ParserConfigurationException } from './exceptions';
import { SAXParser } from './SAXParser';

const FEATURE = 'http://xml.org/sax/features/';

/** Holds the settings for new parsers. */
export class SAXParserFactory {
  readonly #features = { namespaces: false, 'namespace-prefixes': false, validation: false };

  static newInstance(): SAXParserFactory {
    return new SAXParserFactory();
  }

  newSAXParser(): SAXParser {
    if (this.#features.validation) throw new ParserConfigurationException('This parser does not validate');
    return new SAXParser(this.#features.namespaces, this.#features['namespace-prefixes']);
  }

  setNamespaceAware(awareness: boolean): void {
    this.#features.namespaces = awareness;
  }

  isNamespaceAware(): boolean {
    return this.#features.namespaces;
  }

  setValidating(validating: boolean): void {
    this.#features.validation = validating;
  }

  isValidating(): boolean {
    return this.#features.validation;
  }

  setFeature(name: string, value: boolean): void {
    this.#features[featureOf(name)] = value;
  }

  getFeature(name: string): boolean {
    return this.#features[featureOf(name)];
  }
}

const FEATURES = ['namespaces', 'namespace-prefixes', 'validation'] as const;

function featureOf(name: string): (typeof FEATURES)[number] {
  const feature = FEATURES.find((each) => FEATURE + each === notNull(name));
  if (feature === undefined) throw new SAXNotRecognizedException(name);
  return feature;
}
