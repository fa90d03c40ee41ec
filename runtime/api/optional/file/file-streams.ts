import { IOException } from '#api/java/io/exceptions';
import type { Phone } from '#kernel';
import type { Sink, Source } from '#api/javax/microedition/io/streams';
import { BLOCK_BYTES, type Card, type Entry } from './card';

const { max, min } = Math;

function fileWithId(card: Card, id: number): Entry {
  const file = card.get(id);
  if (file === undefined) throw new IOException('The file has been deleted');
  return file;
}

export function fileSource(card: Card, id: number): Source {
  let position = 0;
  return {
    next() {
      const file = fileWithId(card, id);
      if (position >= file.size) return null;
      const bytes = card.read(file, position);
      position += bytes.length;
      return bytes;
    },
    available: () => max(0, fileWithId(card, id).size - position),
  };
}

/** Stores each block when it is full, at a flush or a close, and when the midlet ends with the stream open. */
export function fileSink(phone: Phone, card: Card, id: number, start: number): Sink {
  const buffer = new Int8Array(BLOCK_BYTES);
  let position = start;
  let filled = 0;
  const flush = (): void => {
    if (filled === 0) return;
    const file = fileWithId(card, id);
    const bytes = buffer.subarray(0, filled);
    filled = 0;
    // The file may have been truncated under this stream, which then goes on at the new end.
    position = min(position, file.size);
    const room = BLOCK_BYTES - (position % BLOCK_BYTES);
    for (const part of [bytes.subarray(0, room), bytes.subarray(room)]) {
      if (part.length > 0) card.write(fileWithId(card, id), position, part);
      position += part.length;
    }
  };
  const rescue = (): void => {
    try {
      flush();
    } catch (error) {
      phone.host.print(`A file that the midlet left open could not be stored: ${String(error)}\n`, 'err');
    }
  };
  phone.onStop.add(rescue);
  return {
    write(bytes) {
      for (let at = 0; at < bytes.length;) {
        const room = BLOCK_BYTES - (position % BLOCK_BYTES) - filled;
        const part = bytes.subarray(at, at + room);
        buffer.set(part, filled);
        filled += part.length;
        at += part.length;
        if (part.length === room) flush();
      }
    },
    flush,
    close() {
      phone.onStop.delete(rescue);
      flush();
    },
  };
}
