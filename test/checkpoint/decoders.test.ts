import { expect, test } from '@jest/globals';
import { encodingNamed } from '#api/java/io/encodings';
import { ResumableDecoder } from '#api/java/io/resumable-decoder';
import { deserialise } from '#checkpoint/deserialise';
import { serialise } from '#checkpoint/serialise';

test.each([
  ['UTF-8', [0x61, 0xe4, 0xb8, 0xad, 0xf0, 0x9f, 0x98, 0x80], 'a中😀'],
  ['UTF-16', [0xff, 0xfe, 0x61, 0, 0x2d, 0x4e, 0x62, 0], 'a中b'],
  ['GBK', [0x61, 0xd6, 0xd0, 0xce, 0xc4], 'a中文'],
])('a reader of %s can be copied in the middle of a character', (name, bytes, expected) => {
  for (const size of [1, 3]) {
    let [decoder, text] = [new ResumableDecoder(encodingNamed(name)), ''];
    for (let at = 0; at < bytes.length; at += size) {
      text += decoder.write(Uint8Array.from(bytes.slice(at, at + size)));
      decoder = deserialise(serialise(decoder, { names: new Map(), recipeOf() {} }), new Map());
    }
    expect(text).toBe(expected);
  }
});
