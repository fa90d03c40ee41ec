import { expect, test } from '@jest/globals';
import { PNG } from 'pngjs';
import { pending } from '#kernel';
import { IOException } from '#api/java/io/exceptions';
import {
  ArrayIndexOutOfBoundsException,
  IllegalArgumentException,
  IllegalStateException,
  NullPointerException,
  OutOfMemoryError,
} from '#api/java/lang/exceptions';
import { Thread } from '#api/java/lang/Thread';
import { Image } from '#api/javax/microedition/lcdui/Image';
import { rig } from '#test/support/rig';
import { argbOf, imageFrom, onPhone, rowsOf } from './picture';

const file = PNG.sync.write({
  width: 3,
  height: 1,
  data: Buffer.from([255, 0, 0, 255, 9, 9, 9, 0, 0, 0, 255, 255]),
});
const files = { 'art/a.png': file, 'notes.png': Buffer.from('<html>') };

function streamOf(bytes, wait = () => undefined) {
  let at = 0;
  const next = (buffer, offset) => (at === bytes.length ? -1 : ((buffer[offset] = bytes[at++]), 1));
  return {
    closed: false,
    read: (buffer, offset) => wait()?.then(() => next(buffer, offset)) ?? next(buffer, offset),
    close() {
      this.closed = true;
    },
  };
}

test(
  'a resource’s name starts at the root, with or without a slash',
  onPhone(
    () => {
      expect(rowsOf(Image.createImage('/art/a.png'))).toEqual(['r b']);
      expect(rowsOf(Image.createImage('art/a.png'))).toEqual(['r b']);
    },
    { files },
  ),
);

test(
  'a null name is a NullPointerException, and a missing or undecodable resource an IOException',
  onPhone(
    () => {
      expect(() => Image.createImage(null)).toThrow(NullPointerException);
      expect(() => Image.createImage('/a.png')).toThrow(IOException);
      expect(() => Image.createImage('/notes.png')).toThrow(IOException);
      expect(() => Image.createImage('/notes.png')).toThrow(
        '/notes.png is not a PNG, JPEG, GIF or BMP image',
      );
    },
    { files },
  ),
);

test(
  'an image decodes from part of an array',
  onPhone(() => {
    const data = Int8Array.from([1, 2, ...file, 3]);
    expect(rowsOf(Image.createImage(data, 2, file.length))).toEqual(['r b']);
    expect(() => Image.createImage(data, 1, file.length)).toThrow(IllegalArgumentException);
    expect(() => Image.createImage(data, 4, file.length)).toThrow(ArrayIndexOutOfBoundsException);
    expect(() => Image.createImage(null, 0, 1)).toThrow(NullPointerException);
  }),
);

test('an image decodes from a stream that blocks', () => {
  const rows = rig().run(function* () {
    return rowsOf(yield* pending(Image.createImage(streamOf(file, () => Thread.sleep(1)))));
  });
  expect(rows).toEqual(['r b']);
});

test.each([
  [[], false],
  [['create-image-closes-stream'], true],
])('with the quirks %j, the stream is closed: %s', (quirks, closed) =>
  onPhone(
    () => {
      const stream = streamOf(file);
      expect(rowsOf(Image.createImage(stream))).toEqual(['r b']);
      expect(stream.closed).toBe(closed);
      expect(() => Image.createImage(streamOf(file.subarray(0, 45)))).toThrow(IOException);
    },
    { profile: { quirks } },
  )(),
);

test(
  'a stream without end runs out of memory',
  onPhone(() => {
    expect(() => Image.createImage({ read: (_, offset, length) => length })).toThrow(OutOfMemoryError);
  }),
);

test(
  'a new image is white and mutable, and its copy is a fixed snapshot',
  onPhone(() => {
    const image = Image.createImage(2, 1);
    const copy = Image.createImage(image);
    image.getGraphics().fillRect(0, 0, 1, 1);
    expect([rowsOf(image), rowsOf(copy), image.isMutable(), copy.isMutable()]).toEqual([
      ['#.'],
      ['..'],
      true,
      false,
    ]);
    expect(() => copy.getGraphics()).toThrow(IllegalStateException);
  }),
);

test(
  'createRGBImage copies its values, with or without their alpha',
  onPhone(() => {
    const rgb = Int32Array.of(0x80102030, 0x00405060, 7);
    const [translucent, opaque] = [true, false].map((alpha) => Image.createRGBImage(rgb, 2, 1, alpha));
    rgb.fill(0);
    expect(argbOf(translucent)).toEqual([0x80102030, 0x00405060]);
    expect(argbOf(opaque)).toEqual([0xff102030, 0xff405060]);
    expect(() => Image.createRGBImage(rgb, 2, 2, true)).toThrow(ArrayIndexOutOfBoundsException);
    expect(() => Image.createRGBImage(rgb, 0, 2, true)).toThrow(IllegalArgumentException);
  }),
);

test(
  'getRGB takes a negative scanlength, and leaves the array alone when it throws',
  onPhone(() => {
    const image = imageFrom('rg', 'b#');
    const rgb = new Int32Array(4);
    expect(() => image.getRGB(rgb, 1, 2, 0, 0, 2, 2)).toThrow(ArrayIndexOutOfBoundsException);
    expect(() => image.getRGB(rgb, 0, 1, 0, 0, 2, 2)).toThrow(IllegalArgumentException);
    expect(() => image.getRGB(rgb, 0, 2, 1, 0, 2, 1)).toThrow(IllegalArgumentException);
    expect([...rgb]).toEqual([0, 0, 0, 0]);
    image.getRGB(rgb, 2, -2, 0, 0, 2, 2);
    expect(rowsOf(Image.createRGBImage(rgb, 2, 2, true))).toEqual(['b#', 'rg']);
  }),
);

test(
  'a region must lie in its image and have pixels',
  onPhone(() => {
    const image = imageFrom('rg');
    for (const values of [
      [1, 0, 2, 1, 0],
      [0, 0, 0, 1, 0],
      [0, 0, 1, 1, -1],
    ]) {
      expect(() => Image.createImage(image, ...values)).toThrow(IllegalArgumentException);
    }
    expect(() => Image.createImage(5, 0)).toThrow(IllegalArgumentException);
  }),
);

test(
  'images that are held fill the heap, and those that were let go do not',
  onPhone((phone) => {
    const held = [];
    phone.heap.roots.add((visit) => visit(held));
    for (let i = 0; i < 20; i++) Image.createImage(500, 500);
    for (let i = 0; i < 4; i++) held.push(Image.createImage(500, 500));
    expect(() => Image.createImage(500, 500)).toThrow(OutOfMemoryError);
  }),
);

test(
  'an image is traced at the size that it was charged',
  onPhone(({ heap }) => {
    const before = heap.measure();
    const image = Image.createRGBImage(new Int32Array(10_000), 100, 100, false);
    const charged = heap.used - before;
    heap.roots.add((visit) => visit(image));
    expect([charged, heap.measure() - before].map((bytes) => Math.round(bytes / 1000))).toEqual([10, 10]);
  }),
);

test(
  'an image past the size limit is refused before it is decoded, whatever the heap',
  onPhone(
    () => {
      const huge = Buffer.from(file);
      huge.writeUInt32BE(30000, 16);
      huge.writeUInt32BE(30000, 20);
      expect(() => Image.createImage(new Int8Array(huge), 0, huge.length)).toThrow(OutOfMemoryError);
      expect(() => Image.createImage(30000, 30000)).toThrow('30000x30000 is over the limit');
    },
    { profile: { limits: { heap: 2 ** 40, store: 0 } } },
  ),
);
