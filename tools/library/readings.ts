// What a test can read of a phone besides its screen. Bytes travel as text with one character for each.
import type { Handset } from '#driver/session/handset';
import { type RequestSummary, summaryOf } from '#driver/session/requests';
import type { Effect, Host, SoundEvent } from '#kernel';
import { RadioNetwork } from '#kernel/radio-network';
import { dataOf } from '#kernel/connection-log';
import type { Header } from '#kernel/network';
import { latin1 } from '#suite/text';

/** Of sounds, and of effects, the newest so many are kept. */
const MAX_KEPT = 10_000;

/** A sound that the midlet started. Times are in milliseconds. */
export interface Sound {
  readonly time: number;
  readonly format: string;
  readonly duration: number;
  /** How often it is to play, or -1 for ever. */
  readonly loops: number;
  /** The suite's file that holds it, if one does. */
  readonly file?: string;
  /** Of tones, in hertz. A rest is 0. */
  readonly frequencies?: readonly number[];
}

/** A duration of 0 stops a vibration. */
export interface Vibration {
  readonly time: number;
  readonly duration: number;
}

export interface SentMessage {
  readonly time: number;
  readonly to: string;
  readonly port: number | null;
  /** One of these two, as it is a text or a binary message. */
  readonly text?: string;
  readonly bytes?: readonly number[];
}

export interface Readings {
  readonly stores: Record<string, { id: number; data: string }[]>;
  readonly sounds: Sound[];
  readonly vibrations: Vibration[];
  readonly sentMessages: SentMessage[];
  readonly requests: (RequestSummary & { headers: readonly Header[]; sent: string })[];
}

function keep<T>(list: T[], item: T): void {
  if (list.push(item) === 2 * MAX_KEPT) list.splice(0, MAX_KEPT);
}

/** Listens to one phone through its host. */
export class PhoneReader {
  /** Set it before the session runs. */
  handset!: Handset;
  readonly #sounds: Extract<SoundEvent, { kind: 'play' }>[] = [];
  readonly #vibrations: Vibration[] = [];

  readonly host: Pick<Host, 'sound' | 'effect'> = {
    sound: (event) => (event.kind === 'play' ? keep(this.#sounds, event) : undefined),
    effect: (effect: Effect) => {
      if (effect.kind === 'vibrate')
        keep(this.#vibrations, { time: Math.floor(this.handset.phone.now), duration: effect.duration });
    },
  };

  async read(name: keyof Readings): Promise<Readings[keyof Readings]> {
    const { connections, host, index, phone, suite } = this.handset;
    switch (name) {
      case 'stores': {
        const stores = (await import('#saves/archive')).listSaves(host.storage, suite);
        return Object.fromEntries(
          stores.map(({ name, records }) => [
            name,
            records.map(({ id, data }) => ({ id, data: latin1(data) })),
          ]),
        );
      }
      case 'sounds':
        return this.#sounds.map(({ time, clip, loops }) => ({
          time: Math.floor(time),
          format: clip.format,
          duration: Math.round(clip.duration),
          loops,
          ...('tones' in clip
            ? { frequencies: clip.tones.map(({ frequency }) => frequency) }
            : { file: this.#fileHolding(clip.data) }),
        }));
      case 'vibrations':
        return this.#vibrations;
      case 'sentMessages':
        return phone.kernel
          .shared(RadioNetwork)
          .radio(index)
          .sent.map(({ sentAt, to, port, payload }) => ({
            time: Math.floor(sentAt),
            to,
            port,
            ...(typeof payload === 'string'
              ? { text: payload }
              : { bytes: payload.map((byte) => byte & 255) }),
          }));
      case 'requests':
        return connections.map((record) => ({
          ...summaryOf(record),
          headers: record.requestHeaders ?? [],
          sent: dataOf(record, 'sent') ?? '',
        }));
    }
  }

  #fileHolding(data: Uint8Array): string | undefined {
    for (const [name, bytes] of this.handset.suite.files)
      if (bytes.length === data.length && Buffer.compare(bytes, data) === 0) return `/${name}`;
    return undefined;
  }
}
