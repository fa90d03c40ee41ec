import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import * as midp from '#api/midp';
import { pending } from '#kernel';
import { TEST_PROFILE, rig } from '#test/support/rig';

const {
  ByteArrayOutputStream,
  DataInputStream,
  DataOutputStream,
  InputStream,
  InputStreamReader,
  OutputStream,
} = midp;
const { Hashtable, Random, Runtime, System, Thread, getResourceAsStream } = midp;

test('softkey/midp hides no global of JavaScript', () => {
  expect(Object.keys(midp).filter((name) => name in globalThis)).toEqual([]);
});

test('Java.multiplyShift is the product in a long, shifted and cut to an int', () => {
  const property = fc.property(fc.integer(), fc.integer(), fc.nat(63), (a, b, places) => {
    const exact = BigInt.asIntN(32, (BigInt(a) * BigInt(b)) >> BigInt(places));
    expect(midp.Java.multiplyShift(a, b, places)).toBe(Number(exact));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('a subclass that overrides only read() or write(int) inherits the overloads for arrays', () => {
  class Counter extends InputStream {
    next = 1;
    read() {
      return this.next <= 7 ? this.next++ : -1;
    }
  }
  class Collector extends OutputStream {
    bytes = [];
    write(byte) {
      this.bytes.push(byte);
    }
  }
  rig().run(() => {
    const counter = new Counter();
    const buffer = new Int8Array(5);
    expect(new DataInputStream(counter).readInt()).toBe(0x01020304);
    expect([counter.read(buffer, 1, 4), ...buffer]).toEqual([3, 0, 5, 6, 7, 0]);
    const collector = new Collector();
    new DataOutputStream(collector).writeUTF('hi');
    collector.write(Int8Array.of(9, 8));
    expect(collector.bytes).toEqual([0, 2, 104, 105, 9, 8]);
  });
});

test('a data stream waits where the stream beneath it does', () => {
  const bytes = [0, 2, 104, 105, 255, 255, 255, 255, 255, 255, 255, 254];
  class Slow extends InputStream {
    read() {
      return Thread.sleep(5).then(() => bytes.shift() ?? -1);
    }
  }
  const { run, kernel } = rig();
  const values = run(function* () {
    const input = new DataInputStream(new Slow());
    return [yield* pending(input.readUTF()), yield* pending(input.readLong())];
  });
  expect(values).toEqual(['hi', -2n]);
  expect(kernel.now).toBeGreaterThanOrEqual(60);
});

test('a read from a resource fills the whole request, and a missing resource is null', () => {
  rig({ files: { 'maps/big': new Uint8Array(100_000).fill(7) } }).run(() => {
    const input = getResourceAsStream('/maps/./big');
    expect([input.read(new Int8Array(90_000)), input.read(new Int8Array(90_000))]).toEqual([90_000, 10_000]);
    expect([getResourceAsStream('/none'), getResourceAsStream('../maps/big')]).toEqual([null, null]);
  });
});

test('a resource is found in the wrong case or with backslashes, unless two files could be meant', () => {
  const files = { 'art/Hero.PNG': Uint8Array.of(1), map: Uint8Array.of(2), MAP: Uint8Array.of(3) };
  const names = ['/art/hero.png', '\\art\\Hero.PNG', '/map', '/MAP', '/Map'];
  const read = () => names.map((name) => getResourceAsStream(name)?.read() ?? null);
  expect(rig({ files }).run(read)).toEqual([1, 1, 2, 3, null]);
});

test("a midlet cannot change the JAR's files through a stream", () => {
  const file = Uint8Array.of(1);
  rig({ files: { file } }).run(() => (getResourceAsStream('/file').buf[0] = 2));
  expect(file[0]).toBe(1);
});

test.each([
  ['ISO-8859-1', 'Ã©'],
  ['UTF-8', 'é'],
])("the default encoding is the handset's, %s", (encoding, text) => {
  rig({ profile: { properties: { 'microedition.encoding': encoding } } }).run(() => {
    const bytes = new ByteArrayOutputStream();
    bytes.write(Int8Array.of(0xc3, 0xa9));
    expect(bytes.toString()).toBe(text);
  });
});

test('a reader leaves in its stream what it was not asked for', () => {
  rig({ files: { file: Uint8Array.of(0xc3, 0xa9, 42) } }).run(() => {
    const input = getResourceAsStream('/file');
    expect([new InputStreamReader(input, 'UTF-8').read(), input.read()]).toEqual([0xe9, 42]);
  });
});

test('System prints any text, and gives the properties of the handset', () => {
  const { run, printed } = rig();
  run(() => {
    System.out.println('Жук');
    System.err.print(1.5);
    const keys = ['microedition.platform', 'microedition.profiles', 'fileconn.dir.photos', 'constructor'];
    expect(keys.map((key) => System.getProperty(key))).toEqual(['Test', 'MIDP-2.0', 'file:///E:/', null]);
    expect(() => System.exit(0)).toThrow(midp.SecurityException);
    expect(Runtime.getRuntime().totalMemory()).toBe(TEST_PROFILE.limits.heap);
  });
  expect(printed).toEqual({ out: 'Жук\n', err: '1.5' });
});

test('an undefined property throws on a handset with that quirk', () => {
  const { run } = rig({ profile: { quirks: ['undefined-property-throws'] } });
  expect(() => run(() => System.getProperty('none'))).toThrow(midp.NullPointerException);
});

test('a Hashtable enumerates from the last of its 11 buckets, newest first in each', () => {
  rig().run(() => {
    const table = new Hashtable();
    for (const key of [1, 10, 12, 5]) table.put(key, 'x');
    expect(table.toString()).toBe('{10=x, 5=x, 12=x, 1=x}');
  });
});

test('an unseeded Random repeats with the run, and differs between phones', () => {
  const draw = ({ run }) => run(() => new Random().nextInt());
  const first = rig();
  const second = rig({ kernel: first.kernel });
  const drawn = draw(first);
  expect(draw(rig())).toBe(drawn);
  expect(draw(second)).not.toBe(drawn);
});
