import fc from 'fast-check';
import { javaBinding } from '#api/binding';
import { javaString } from '#api/java/lang/JavaString';
import { StringBuffer, contentOf } from '#api/java/lang/StringBuffer';
import {
  indexOfPart,
  indexOfUnit,
  lastIndexOfUnit,
  replaceUnit,
  substring,
} from '#api/java/lang/string-parts';

const bufferFrom = javaBinding(StringBuffer, '<init>(Ljava/lang/String;)V');
const appendInt = javaBinding(StringBuffer, 'append(I)Ljava/lang/StringBuffer;');
const text = (maxLength) =>
  fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\0', 'é', '世'), maxLength, size: 'max' });

/** Each changes a buffer, and gives what its text `old` must become. */
const CHANGES = {
  append: (buffer, old, _at, more) => (buffer.append(more), old + more),
  number: (buffer, old, _at, _more, number) => (appendInt(buffer, number), old + number),
  insert: (buffer, old, at, more) => (buffer.insert(at, more), old.slice(0, at) + more + old.slice(at)),
  delete: (buffer, old, at, more) => (
    buffer.delete(at, at + more.length),
    old.slice(0, at) + old.slice(at + more.length)
  ),
  length: (buffer, old, at) => (buffer.setLength(at + 3), old.slice(0, at + 3).padEnd(at + 3, '\0')),
  reverse: (buffer, old) => (buffer.reverse(), old.split('').reverse().join('')),
  set(buffer, old, at) {
    if (at === old.length) return old;
    buffer.setCharAt(at, 33);
    return `${old.slice(0, at)}!${old.slice(at + 1)}`;
  },
};

test('a string never changes, whatever is done to the buffers that share its units', () => {
  const kind = fc.constantFrom(...Object.keys(CHANGES), 'append', 'keep', 'keep', 'continue', 'continue');
  const step = fc.tuple(kind, fc.nat(), fc.nat(), text(60), fc.integer());
  const holds = fc.property(fc.array(step, { maxLength: 30, size: 'max' }), (steps) => {
    const buffers = [{ buffer: new StringBuffer(), expected: '' }];
    const kept = [];
    for (const [name, which, at, more, number] of steps) {
      const each = buffers[which % buffers.length];
      const { buffer, expected } = each;
      if (name in CHANGES)
        each.expected = CHANGES[name](buffer, expected, at % (expected.length + 1), more, number);
      else kept.push({ string: contentOf(buffer), expected });
      if (name === 'continue') buffers.push({ buffer: bufferFrom(kept.at(-1).string), expected });
    }
    for (const { buffer, expected } of buffers) expect(buffer.toString()).toBe(expected);
    for (const { string, expected } of kept) expect(string.text).toBe(expected);
  });
  fc.assert(holds, { seed: 1, numRuns: 300 });
});

test('a search in a substring sees nothing of what lies round it', () => {
  const index = fc.oneof(fc.integer({ min: -2, max: 12 }), fc.constantFrom(-(2 ** 31), 2 ** 31 - 1));
  const holds = fc.property(text(10), text(2), index, (inner, part, from) => {
    const string = substring(javaString(`ab${inner}ab`), 2, 2 + inner.length);
    expect(indexOfPart(string, javaString(part), from)).toBe(inner.indexOf(part, from));
    expect(indexOfUnit(string, 97, from)).toBe(inner.indexOf('a', from));
    expect(lastIndexOfUnit(string, 98, from)).toBe(from < 0 ? -1 : inner.lastIndexOf('b', from));
    const replaced = replaceUnit(string, 97, 0x4e16);
    expect([replaced.text, replaced === string]).toEqual([inner.replaceAll('a', '世'), !inner.includes('a')]);
  });
  fc.assert(holds, { seed: 1, numRuns: 300 });
});
