import type { InputStream } from '#api/java/io/InputStream';
import type { Timed, Timing } from '#api/java/io/timing';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { frequencyOf } from '#audio/maths';
import { type Blocking, andThen, currentPhone, sequence } from '#kernel';
import { positive, within } from './arguments';
import { ClipPlayer } from './clip-player';
import { CONTENT_TYPES } from './content-types';
import { MediaException } from './exceptions';
import { Playback } from './playback';
import type { Player } from './Player';
import { DataSource } from './protocol/DataSource';
import { FILE_PROTOCOLS, readDataSource, readLocator, readStream } from './sources';
import { Speaker, beep, readSound } from './speaker';
import { SystemTimeBase } from './system-time-base';
import type { TimeBase } from './TimeBase';

const DEVICE_TYPES = [CONTENT_TYPES.tones[0], CONTENT_TYPES.midi[0]];

function playerOf(bytes: Int8Array): Player {
  const phone = currentPhone();
  const clip = readSound(() => phone.service(Speaker).open(bytes), MediaException);
  return new ClipPlayer(new Playback(phone, clip), clip.format);
}

/** Makes players, and plays single tones. */
export class Manager {
  static readonly TONE_DEVICE_LOCATOR = 'device://tone';
  static readonly MIDI_DEVICE_LOCATOR = 'device://midi';

  private constructor() {}

  /** Reads the stream to its end. The content decides the format, whatever `type` says. */
  static createPlayer<When extends Timing>(
    stream: InputStream<When> | null,
    type: string | null,
  ): Timed<Player, When>;
  static createPlayer(locator: 'device://tone' | 'device://midi' | `resource:${string}`): Player;
  static createPlayer(source: string | DataSource): Blocking<Player>;
  static createPlayer(source: InputStream<Timing> | DataSource | string | null): Blocking<Player> {
    if (source === null || source === undefined)
      throw new IllegalArgumentException('There is nothing to play');
    if (source === Manager.TONE_DEVICE_LOCATOR) return new ClipPlayer(new Playback(currentPhone()), 'tones');
    if (source === Manager.MIDI_DEVICE_LOCATOR) return new ClipPlayer(new Playback(currentPhone()), 'midi');
    if (typeof source === 'string') return andThen(sequence(readLocator(source)), playerOf);
    return andThen(
      sequence(source instanceof DataSource ? readDataSource(source) : readStream(source)),
      playerOf,
    );
  }

  /** Returns at once. Note 69 is the A of 440 Hz, `duration` is in milliseconds and `volume` from 0 to 100. */
  static playTone(note: number, duration: number, volume: number): void {
    const level = Math.max(0, Math.min(100, volume | 0)) / 100;
    beep(frequencyOf(within(note, 0, 127, 'note')), positive(duration, 'duration'), level);
  }

  static getSupportedContentTypes(protocol: string | null): string[] {
    if (protocol === 'device') return [...DEVICE_TYPES];
    return protocol === null || FILE_PROTOCOLS.includes(protocol) ? Object.values(CONTENT_TYPES).flat() : [];
  }

  static getSupportedProtocols(contentType: string | null): string[] {
    return ['device', ...FILE_PROTOCOLS].filter(
      (protocol) =>
        contentType === null ||
        Manager.getSupportedContentTypes(protocol).includes(contentType.toLowerCase()),
    );
  }

  static getSystemTimeBase(): TimeBase {
    return currentPhone().service(SystemTimeBase);
  }
}
