// HotSpot's verifier as a second opinion on stack maps. It reads the same frames under another name and encoding.
import { spawnSync } from 'node:child_process';
import { ByteReader } from '#jvm/classfile/byte-reader';
import { readClassFile } from '#jvm/classfile/class-file';
import { scratch } from '#test/support/cli';
import { table, u2, u4 } from '#tools/build/java/class-writer';

const POOL_SIZES = { 3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4 };
const FULL_FRAME = 255;

function asFullFrames(body) {
  const input = new ByteReader(body);
  let last = -1;
  const frames = input.list(() => {
    const [offset, start] = [input.u2(), input.at];
    for (const _ of ['locals', 'stack']) input.list(() => input.u1() >= 7 && input.u2());
    const delta = offset - last - 1;
    last = offset;
    return Buffer.concat([Buffer.of(FULL_FRAME), u2(delta), body.subarray(start, input.at)]);
  });
  return table(frames);
}

/** The class as version 51, for which HotSpot checks the frames and infers nothing. */
export function withStackMapTables(bytes) {
  const { pool } = readClassFile(bytes);
  const input = new ByteReader(bytes);
  input.skip(8);
  const count = input.u2();
  for (let index = 1; index < count; index++) {
    const tag = input.u1();
    input.skip(POOL_SIZES[tag] ?? input.u2());
    if (tag === 5 || tag === 6) index++;
  }
  const constants = bytes.subarray(10, input.at);
  const attributes = (reader) =>
    table(
      reader.list(() => {
        const [name, body] = [reader.u2(), reader.slice(reader.s4())];
        const kind = pool.text(name);
        const changed = kind === 'StackMap' ? asFullFrames(body) : kind === 'Code' ? code(body) : body;
        return Buffer.concat([u2(kind === 'StackMap' ? count : name), u4(changed.length), changed]);
      }),
    );
  const code = (body) => {
    const reader = new ByteReader(body);
    reader.skip(4);
    reader.skip(reader.s4());
    reader.skip(reader.u2() * 8);
    return Buffer.concat([body.subarray(0, reader.at), attributes(reader)]);
  };
  const members = () => table(input.list(() => Buffer.concat([input.slice(6), attributes(input)])));
  const parts = [
    input.slice(6),
    table(input.list(() => input.slice(2))),
    members(),
    members(),
    attributes(input),
  ];
  return Buffer.concat([
    u2(0xcafe, 0xbabe, 0, 51, count + 1),
    constants,
    Buffer.from('\x01\0\x0dStackMapTable'),
    ...parts,
  ]);
}

/** What real Java prints for a `Main`, with every class verified against its stack maps. */
export function runVerified(classes) {
  const folder = scratch(
    Object.fromEntries([...classes].map(([path, bytes]) => [path, withStackMapTables(bytes)])),
  );
  const { stdout, stderr } = spawnSync(
    'java',
    ['-Xshare:auto', '-XX:TieredStopAtLevel=1', '-Dfile.encoding=UTF-8', '-cp', folder.path(), 'Main'],
    { encoding: 'utf8' },
  );
  return stderr.includes('VerifyError') ? stderr : stdout;
}
