import { type Blocking, attempt, charge, isBlocked } from '#kernel';
import { EOFException, IOException } from './exceptions';
import type { InputStream } from './InputStream';
import type { OutputStream } from './OutputStream';
import type { Timing } from './timing';

/** What a turn of one of these loops costs a handset, on which they are bytecode. */
const TURN_CYCLES = 8;

/** Fills `buffer` from `start` up to `end` by single reads. Gives the index at which the stream ended. */
export function readSingly(
  input: InputStream<Timing>,
  buffer: Int8Array,
  start: number,
  end: number,
): Blocking<number> {
  for (let at = start; at < end; at++) {
    charge(TURN_CYCLES);
    const byte = input.read();
    if (isBlocked(byte)) {
      return byte.then((value) => {
        if (value < 0) return at;
        buffer[at] = value;
        return readSingly(input, buffer, at + 1, end);
      });
    }
    if ((byte as number) < 0) return at;
    buffer[at] = byte as number;
  }
  return end;
}

/** As `InputStream.read(byte[], int, int)`: an IOException after the first byte only ends the read. */
export function readAtMost(
  input: InputStream<Timing>,
  buffer: Int8Array,
  start: number,
  end: number,
): Blocking<number> {
  let count = 0;
  const counting = {
    read: () =>
      attempt(
        () => input.read(),
        (byte) => (count++, byte),
        (error) => {
          if (count === 0 || !(error instanceof IOException)) throw error;
          return -1;
        },
      ),
  };
  return readSingly(counting as InputStream<Timing>, buffer, start, end);
}

/** Fills `buffer` from `start` up to `end`, or throws EOFException. */
export function readExactly(
  input: InputStream<Timing>,
  buffer: Int8Array,
  start: number,
  end: number,
): Blocking<void> {
  const advance = (count: number): number => {
    if (count < 0) throw new EOFException();
    charge(TURN_CYCLES);
    return count;
  };
  for (let at = start; at < end;) {
    const count = input.read(buffer, at, end - at);
    if (isBlocked(count)) return count.then((value) => readExactly(input, buffer, at + advance(value), end));
    at += advance(count as number);
  }
}

export function writeSingly(
  output: OutputStream<Timing>,
  bytes: Int8Array,
  start: number,
  end: number,
): Blocking<void> {
  for (let at = start; at < end; at++) {
    charge(TURN_CYCLES);
    const written = output.write(bytes[at]);
    if (isBlocked(written)) return written.then(() => writeSingly(output, bytes, at + 1, end));
  }
}
