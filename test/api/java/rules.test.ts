import { expect, test } from '@jest/globals';
import { encodingNamed } from '#api/java/io/encodings';
import { AssertionError } from '#api/midp';
import { implementationOf } from '#api/catalog';
import { Window } from '#api/ui/window';
import { fixtureFiles, runJava } from '#test/jvm/run-java';

const files = await fixtureFiles('rules');
const run = (name, options = {}) =>
  runJava(files, { attributes: { Case: name }, limit: 600_000, ...options });

test.each([
  ['a getter hands back the String that was stored', 'Identity', 18],
  ['synchronized classes take their monitor', 'Locks', 20],
  ['text and data count against the heap, whatever holds them', 'Memory', 21],
  ['the small rules of CLDC hold', 'SmallRules', 18],
])('%s', (_, name, count) => {
  const { out, err, errors } = run(name);
  const lines = out.trimEnd().split('\n');
  expect([err, errors, lines.filter((line) => !line.endsWith(': true'))]).toEqual(['', [], []]);
  expect(lines).toHaveLength(count);
});

test('the API calls the overload whose descriptor fits', () => {
  const prepare = (phone) =>
    ['FIRE', 'SOFT2'].forEach((key, index) =>
      phone.after(300 * (index + 1), () => {
        phone.service(Window).keyDown(key);
        phone.service(Window).keyUp(key);
      }),
    );
  expect(run('Overloads', { prepare }).out).toBe('append(Item)\nitem Go\nscreen Back\n');
});

test('Java and TypeScript have the same AssertionError', () => {
  expect(implementationOf('java/lang/AssertionError')).toBe(AssertionError);
});

// The bytes are those of Java 17.
test.each([
  ['ISO-10646-UCS-2', '004100e920ac', 'Aé€'],
  ['UnicodeLittle', 'fffe4100e900ac20', 'Aé€'],
  ['UnicodeBig', 'feff004100e920ac', 'Aé€'],
  ['UTF-32', '00000041000000e9000020ac', 'Aé€'],
  ['X-UTF-32LE-BOM', 'fffe000041000000e9000000ac200000', 'Aé€'],
  ['US-ASCII', '413f3f', 'A??'],
  ['cp819', '41e93f', 'Aé?'],
  ['ISO_8859-1:1987', '41e93f', 'Aé?'],
  ['ISO-8859-9', '41e93f', 'Aé?'],
  ['8859_15', '41e9a4', 'Aé€'],
])('%s means what it means in Java', (name, hex, text) => {
  const bytes = encodingNamed(name).encode('Aé€');
  expect([Buffer.from(bytes).toString('hex'), encodingNamed(name).decode(bytes)]).toEqual([hex, text]);
});

test.each([
  ['US-ASCII', '41e9', 'A\ufffd'],
  ['ISO-8859-9', '80d0', '\x80Ğ'],
  ['UnicodeLittle', 'feff0041', 'A'],
  ['UnicodeLittle', '4100', 'A'],
  ['UTF-32', 'fffe000041000000', 'A'],
])('%s reads %s as Java does', (name, hex, text) => {
  expect(encodingNamed(name).decode(new Int8Array(Buffer.from(hex, 'hex')))).toBe(text);
});
