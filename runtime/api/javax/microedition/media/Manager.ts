import type { InputStream } from '#api/java/io/InputStream';
import type { Timed, Timing } from '#api/java/io/timing';
import { apisOn, codeOf } from '#api/registry';
import { frequencyOf } from '#audio/maths';
import { type Blocking, currentPhone } from '#kernel';
import { positive, within } from './arguments';
import { ClipPlayer } from './clip-player';
import { CONTENT_TYPES } from './content-types';
import { standardControls } from './control/standard-controls';
import { DEVICE_LOCATORS, openPlayback } from './open-playback';
import type { Player } from './Player';
import type { DataSource } from './protocol/DataSource';
import { FILE_PROTOCOLS, type MediaSource } from './sources';
import { beep } from './speaker';
import { SystemTimeBase } from './system-time-base';
import type { TimeBase } from './TimeBase';

/** The content types of each protocol on this handset. */
function typesByProtocol(): Map<string, readonly string[]> {
  const fileTypes = Object.values(CONTENT_TYPES).flat();
  return new Map<string, readonly string[]>([
    ['device', [CONTENT_TYPES.tones[0], CONTENT_TYPES.midi[0]]],
    ...FILE_PROTOCOLS.map((protocol) => [protocol, fileTypes] as const),
    ...apisOn(currentPhone().profile).flatMap(({ mediaProtocols = {} }) => Object.entries(mediaProtocols)),
  ]);
}

/** Makes players, and plays single tones. */
export class Manager {
  static readonly TONE_DEVICE_LOCATOR = DEVICE_LOCATORS.tones;
  static readonly MIDI_DEVICE_LOCATOR = DEVICE_LOCATORS.midi;

  private constructor() {}

  /** Reads the stream to its end. The content decides the format, whatever `type` says. */
  static createPlayer<When extends Timing = 'instant'>(
    stream: InputStream<When> | null,
    type: string | null,
  ): Timed<Player, When>;
  static createPlayer(
    locator: 'device://tone' | 'device://midi' | `${'resource' | 'capture'}:${string}`,
  ): Player;
  static createPlayer(source: string | DataSource): Blocking<Player>;
  static createPlayer(source: MediaSource): Blocking<Player> {
    const apis = apisOn(currentPhone().profile);
    const protocol = typeof source === 'string' ? source.split(':', 1)[0].toLowerCase() : '';
    const owner = apis.find(({ mediaProtocols = {} }) => Object.hasOwn(mediaProtocols, protocol));
    const extensions = apis.flatMap((api) => codeOf(api)?.playerControls ?? []);
    const create = owner && codeOf(owner)?.createPlayer;
    if (create) return create(source as string);
    return openPlayback(source, (playback, format) => {
      const controls = [standardControls, ...extensions].flatMap((controlsOf) => controlsOf(format));
      return new ClipPlayer(playback, CONTENT_TYPES[format][0], controls);
    });
  }

  /** Returns at once. Note 69 is the A of 440 Hz, `duration` is in milliseconds and `volume` from 0 to 100. */
  static playTone(note: number, duration: number, volume: number): void {
    const level = Math.max(0, Math.min(100, volume | 0)) / 100;
    beep(frequencyOf(within(note, 0, 127, 'note')), positive(duration, 'duration'), level);
  }

  static getSupportedContentTypes(protocol: string | null): string[] {
    const found = [...typesByProtocol()].filter(([each]) => protocol === null || each === protocol);
    return [...new Set(found.flatMap(([, types]) => types))];
  }

  static getSupportedProtocols(contentType: string | null): string[] {
    return [...typesByProtocol()]
      .filter(([, types]) => contentType === null || types.includes(contentType.toLowerCase()))
      .map(([protocol]) => protocol);
  }

  static getSystemTimeBase(): TimeBase {
    return currentPhone().service(SystemTimeBase);
  }
}
