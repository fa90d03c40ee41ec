import crc32 from 'crc-32';
import type { HandsetSetup } from '#driver/session/handset';
import type { Session, SessionSetup } from '#driver/session/session';
import { nodeHost } from '#tools/node/node-host';

/** Every frame's time is noted, and the pixels of one in this many. */
const FRAMES_PER_PICTURE = 4;

function checksum({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
  return crc32.buf(new Uint8Array(buffer, byteOffset, byteLength));
}

/** Hosts that note all that a run does, so that two runs can be compared line by line. */
export class ObservedRun {
  readonly lines: string[] = [];
  readonly setup: SessionSetup;

  constructor(phones: readonly Omit<HandsetSetup, 'host'>[]) {
    const note = (...what: unknown[]): void => this.#note(...what);
    this.setup = {
      phones: phones.map((phone) => ({
        ...phone,
        host: nodeHost({ print: note, sound: note, effect: note }),
      })),
    };
  }

  watch(session: Session): Session {
    for (const handset of session.handsets) {
      handset.onFrame.add(() => {
        const { frames, phone } = handset;
        this.#note(
          frames,
          phone.now,
          phone.heap.used,
          frames % FRAMES_PER_PICTURE === 0 && handset.picture().pixels,
        );
      });
    }
    return session;
  }

  /** Notes the report, the phone time, the heap and the stores. */
  noteState({ handsets }: Session): void {
    for (const handset of handsets) {
      const { cpu, heap } = handset.phone;
      const { storage } = handset.host;
      const stores = storage.list([]).map((key) => [key, storage.read(key)]);
      this.#note(handset.report(), handset.output.length, cpu.time, heap.used, heap.measure(), stores);
    }
  }

  #note(...what: unknown[]): void {
    this.lines.push(
      JSON.stringify(what, (_, value) => (ArrayBuffer.isView(value) ? checksum(value) : value)),
    );
  }
}
