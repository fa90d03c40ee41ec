import fc from 'fast-check';
import { Strings } from '#api/java/lang/Strings';
import { pooledArray } from '#api/java/lang/pooled-arrays';

test('each new array is all zeros, and shares no element with another', () => {
  const request = fc.tuple(fc.constantFrom(Int8Array, Uint16Array, Float64Array), fc.nat(300));
  const holds = fc.property(fc.array(request, { maxLength: 80, size: 'max' }), (requests) => {
    const arrays = requests.map(([Type, length], index) => {
      const array = pooledArray(Type, length);
      expect([array.constructor, array.length, array.some(Boolean)]).toEqual([Type, length, false]);
      expect(array.buffer.byteLength).toBeLessThanOrEqual(32 * array.byteLength);
      return array.fill(index + 1);
    });
    expect(arrays.every((array, index) => array.every((value) => value === index + 1))).toBe(true);
  });
  fc.assert(holds, { seed: 1, numRuns: 40 });
});

test('a script gets arrays whose buffers hold nothing else', () => {
  const text = 'x'.repeat(100);
  const arrays = [Strings.toCharArray(text), Strings.getBytes(text, 'UTF-8')];
  expect(arrays.map(({ buffer }) => buffer.byteLength)).toEqual([200, 100]);
});
