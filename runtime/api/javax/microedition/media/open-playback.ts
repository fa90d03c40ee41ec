import { type Blocking, type Clip, andThen, currentPhone } from '#kernel';
import { MediaException } from './exceptions';
import { Playback } from './playback';
import { type MediaSource, readSource } from './sources';
import { Speaker, readSound } from './speaker';

export const DEVICE_LOCATORS = { tones: 'device://tone', midi: 'device://midi' } as const;

/** Reads what `createPlayer` was given, and makes a player of it with `make`. */
export function openPlayback<T>(
  source: MediaSource,
  make: (playback: Playback, format: Clip['format']) => T,
): Blocking<T> {
  const phone = currentPhone();
  if (source === DEVICE_LOCATORS.tones) return make(new Playback(phone), 'tones');
  if (source === DEVICE_LOCATORS.midi) return make(new Playback(phone), 'midi');
  return andThen(readSource(source), (bytes) => {
    const clip = readSound(() => phone.service(Speaker).open(bytes), MediaException);
    return make(new Playback(phone, clip), clip.format);
  });
}
