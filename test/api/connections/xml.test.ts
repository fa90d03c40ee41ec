import { expect, test } from '@jest/globals';
import { SAXParserFactory } from '#api/optional/xml/parsers/index';
import { DefaultHandler } from '#api/optional/xml/sax/helpers/index';
import { InputSource } from '#api/optional/xml/sax/index';
import { handset } from './phones';

function elementsOf(body, url = 'http://example.com/a.xml') {
  const { run, happen } = handset();
  happen({ kind: 'reply', url: 'http://example.com/*', body });
  const names = [];
  const handler = Object.assign(new DefaultHandler(), {
    startElement: (_uri, _local, name) => void names.push(name),
  });
  run(() => SAXParserFactory.newInstance().newSAXParser().parse(new InputSource(url), handler));
  return names;
}

test("a document's URL is opened on the phone's network", () => {
  expect(elementsOf('<a><b/></a>')).toEqual(['a', 'b']);
  expect(() => elementsOf('', 'http://other.example/')).toThrow('No network coverage');
});

test('an entity of the DTD is not expanded, and deep nesting is refused', () => {
  expect(() => elementsOf('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>')).toThrow('undefined entity');
  expect(() => elementsOf('<a>'.repeat(2000))).toThrow('elements nest over 1000 deep');
});
