import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseAttributes, writeManifest } from '#suite/attributes';
import { suiteOf } from '#suite/suite';
import { bytes } from './bundles';

const read = (data) => Object.fromEntries(parseAttributes(data, 'META-INF/MANIFEST.MF'));
const CLEAN = 'MIDlet-Name: Voilà\nMIDlet-1: A, , a.B\nHome: http://x/\n';

test.each([
  ['CR LF', bytes(CLEAN.replaceAll('\n', '\r\n'))],
  ['CR', bytes(CLEAN.replaceAll('\n', '\r'))],
  ['a byte order mark', bytes(`\ufeff${CLEAN}`)],
  ['UTF-16', bytes(`\ufeff${CLEAN}`, 'utf16le')],
  ['Latin-1', bytes(CLEAN, 'latin1')],
  ['blank lines', bytes(`\n${CLEAN.replaceAll('\n', '\n\n')}`)],
  ['no last line end', bytes(CLEAN.trim())],
  ['tabs and trailing spaces', bytes(CLEAN.replaceAll(': ', ' :\t').replaceAll('\n', ' \t\n'))],
  ['indented lines', bytes(CLEAN.replace(/^/gm, '  '))],
  ['a wrap inside a character', bytes('MIDlet-Name: Voil\xc3\n \xa0' + CLEAN.slice(18), 'latin1')],
  ['careless capitals', bytes(CLEAN.replaceAll('MIDlet', 'Midlet'))],
  ['sections for files', bytes(`${CLEAN}\nName: a/B.class\nHome: elsewhere\n`)],
  ['a DOS end mark', bytes(`${CLEAN}\x1a`)],
])('attributes with %s read like clean ones', (_, data) => {
  expect(read(data)).toEqual({ 'MIDlet-Name': 'Voilà', 'MIDlet-1': 'A, , a.B', Home: 'http://x/' });
});

test('a written manifest has lines of 72 bytes at the most, and reads back', () => {
  const piece = fc.constantFrom('a', ' ', ': ', 'é', '語', '😀', 'MIDlet-1: ', 'x'.repeat(31));
  const value = fc.array(piece, { maxLength: 40, size: 'max' }).map((pieces) => pieces.join('').trim());
  const property = fc.property(value, (text) => {
    const written = writeManifest(new Map([['Note', text]]));
    const lines = Buffer.from(written).toString('latin1').split('\r\n');
    expect(Math.max(...lines.map(({ length }) => length + 2))).toBeLessThanOrEqual(72);
    expect(read(written)).toEqual({ 'Manifest-Version': '1.0', Note: text });
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test.each([
  ['Go,,a.B', { name: 'Go', icon: '', className: 'a.B' }],
  ['Go, i.png, a/B', { name: 'Go', icon: 'i.png', className: 'a.B' }],
  ['Go, a.B', { name: 'Go', icon: '', className: 'a.B' }],
  ['Ready, Go, /i.png, B,', { name: 'Ready, Go', icon: '/i.png', className: 'B' }],
])('MIDlet-1 may be %s', (value, entry) => {
  expect(suiteOf(new Map([['MIDlet-1', value]]), new Map()).midlets).toEqual([entry]);
});
