import { ByteArrayInputStream } from '#api/java/io/ByteArrayInputStream';
import type { InputStream } from '#api/java/io/InputStream';
import type { Timed, Timing } from '#api/java/io/timing';
import { CONTENT_TYPES } from '#api/javax/microedition/media/content-types';
import {
  Manager as MidpManager,
  MediaException as MidpException,
  type Player,
  type TimeBase,
} from '#api/javax/microedition/media/index';
import { openPlayback } from '#api/javax/microedition/media/open-playback';
import { type MediaSource, readResource } from '#api/javax/microedition/media/sources';
import { Card } from '#api/optional/file/card';
import { readWholeFile } from '#api/optional/file/card-files';
import { type Blocking, attempt, currentPhone } from '#kernel';
import { cardPathOf } from '../io/paths';
import { MediaException } from './MediaException';
import { SiemensPlayer, SiemensTimeBase, SiemensTones, SiemensVolume } from './siemens-player';

/** A locator with no protocol names a file on the card or, failing that, in the JAR. */
function resolved(source: MediaSource): MediaSource {
  if (typeof source !== 'string' || /^[a-z]{2,}:/i.test(source)) return source;
  const card = currentPhone().service(Card);
  const path = cardPathOf(source);
  return new ByteArrayInputStream(card.find(path) ? readWholeFile(card, path) : readResource(source));
}

/** Makes players, and plays single tones, as MIDP 2.0's `Manager` does. */
export class Manager {
  static readonly TONE_DEVICE_LOCATOR = MidpManager.TONE_DEVICE_LOCATOR;
  static readonly MIDI_DEVICE_LOCATOR = MidpManager.MIDI_DEVICE_LOCATOR;
  static readonly playTone = MidpManager.playTone;
  static readonly getSupportedContentTypes = MidpManager.getSupportedContentTypes;
  static readonly getSupportedProtocols = MidpManager.getSupportedProtocols;

  private constructor() {}

  static createPlayer<When extends Timing = 'instant'>(
    stream: InputStream<When> | null,
    type: string | null,
  ): Timed<Player, When>;
  static createPlayer(locator: string): Blocking<Player>;
  static createPlayer(source: MediaSource): Blocking<Player> {
    const open = (): Blocking<Player> =>
      openPlayback(resolved(source), (playback, format) => {
        const controls = format === 'tones' ? [SiemensVolume, SiemensTones] : [SiemensVolume];
        return new SiemensPlayer(playback, CONTENT_TYPES[format][0], controls);
      });
    return attempt(
      open,
      (player) => player,
      (error) => {
        throw error instanceof MidpException ? new MediaException(error.getMessage()) : error;
      },
    );
  }

  static getSystemTimeBase(): TimeBase {
    return currentPhone().service(SiemensTimeBase);
  }
}
