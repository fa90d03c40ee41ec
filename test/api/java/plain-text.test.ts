import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { javaBinding } from '#api/binding';
import { javaString } from '#api/java/lang/JavaString';
import { StringMembers } from '#api/java/lang/String';
import { ByteArrayInputStream, InputStreamReader } from '#api/midp';

const S = 'Ljava/lang/String;';
const getBytes = javaBinding(StringMembers, `getBytes(${S})[B`);
const fromBytes = javaBinding(StringMembers, `<init>([BII${S})V`);
const equalsIgnoreCase = javaBinding(StringMembers, `equalsIgnoreCase(${S})Z`);

/** Long stretches of ASCII, with now and then a character that is not. */
const textWith = (...others) =>
  fc.string({
    unit: fc.oneof({ arbitrary: fc.constantFrom('a', '\0', '\x7f'), weight: 30 }, fc.constantFrom(...others)),
    maxLength: 90,
    size: 'max',
  });

describe.each([
  ['UTF-8', 'utf8', textWith('\x80', 'ÿ', 'š', '世')],
  ['ISO-8859-1', 'latin1', textWith('\x80', 'ÿ')],
])('%s', (name, nodeName, texts) => {
  const bytesOf = (text) => Int8Array.from(Buffer.from(text, nodeName));

  test('a string and its bytes convert as with a codec', () => {
    const holds = fc.property(texts, (text) => {
      const bytes = bytesOf(text);
      expect([...getBytes(javaString(text), javaString(name))]).toEqual([...bytes]);
      expect(fromBytes(Int8Array.of(-1, ...bytes, -1), 1, bytes.length, javaString(name)).text).toBe(text);
    });
    fc.assert(holds, { seed: 1, numRuns: 200 });
  });

  test('a reader gives the same text in pieces of any length', () => {
    const holds = fc.property(texts, fc.integer({ min: 1, max: 40 }), (text, length) => {
      const reader = new InputStreamReader(new ByteArrayInputStream(bytesOf(text)), name);
      const piece = new Uint16Array(length + 1);
      let read = '';
      for (let count; (count = reader.read(piece, 1, length)) >= 0;)
        read += String.fromCharCode(...piece.subarray(1, 1 + count));
      expect(read).toBe(text);
    });
    fc.assert(holds, { seed: 1, numRuns: 200 });
  });
});

test('a character beyond Latin-1 is a question mark, not its low byte', () => {
  expect([...getBytes(javaString('aš'), javaString('ISO-8859-1'))]).toEqual([97, 63]);
});

test.each([
  ['Az', 'aZ', true],
  ['É', 'é', true],
  ['@', '`', false],
  ['[', '{', false],
  ['a', 'ab', false],
])('%s and %s, with case ignored, are equal: %s', (a, b, equal) => {
  expect(equalsIgnoreCase(javaString(a), javaString(b))).toBe(equal);
});

test('a text of any length is written whole as UTF-8, and stays so when the next is written', () => {
  const texts = [1, 1365, 1366, 5000, 2].map((length) => '世'.repeat(length));
  const written = texts.map((text) => getBytes(javaString(text), javaString('UTF-8')));
  expect(written.map((bytes) => Buffer.from(bytes).toString())).toEqual(texts);
});

test('bytes that end within a character leave nothing behind for the next string', () => {
  const read = (...bytes) => fromBytes(Int8Array.from(bytes), 0, bytes.length, javaString('UTF-8')).text;
  expect([read(0x41, 0xd0), read(0xb6), read(0xd0, 0xb6)]).toEqual(['A\ufffd', '\ufffd', 'ж']);
});

test.each([
  ['Привет, Мир', 'привет, мир', 'ПРИВЕТ, МИР'],
  ['Größe ÿ 世\uffff', 'größe ÿ 世\uffff', 'GRÖßE Ÿ 世\uffff'],
])('%s changes its case by the character', (text, lower, upper) => {
  const inCase = (method) => javaBinding(StringMembers, `${method}()${S}`)(javaString(text)).text;
  expect([inCase('toLowerCase'), inCase('toUpperCase')]).toEqual([lower, upper]);
});
