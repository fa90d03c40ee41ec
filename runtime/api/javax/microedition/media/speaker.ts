import { MAX_SOUND_BYTES, keyOf, readClip } from '#audio/clip';
import { Tune } from '#audio/formats/tune';
import { SoundError } from '#audio/sound-error';
import {
  type Blocking,
  type Clip,
  EventThread,
  type Phone,
  type VoiceCommand,
  type VoiceSettings,
  charge,
  currentPhone,
} from '#kernel';

/** Sound files lie outside the Java heap, as on a handset. This bounds the different ones that are open. */
const MAX_OPEN_BYTES = 4 * MAX_SOUND_BYTES;
/** A handset's native code opens a sound. */
const OPEN_CYCLES = 500;
const BYTES_A_CYCLE = 16;

interface OpenFile {
  readonly clip: Clip;
  readonly key: string;
  readonly size: number;
  users: number;
}

/** A phone's sound hardware: it numbers voices, holds open files and tells the host what to play. */
export class Speaker {
  /** What is sounding now. */
  readonly playing = new Set<{ announce(): void; adjust(): void }>();
  /** Gives the settings with which a playback, or a beep, is heard. An API with audio effects replaces it. */
  route = (_playback: object | null, settings: VoiceSettings): VoiceSettings => settings;
  readonly #phone: Phone;
  /** Listeners have a thread of their own, so a midlet may wait for one on the event thread. */
  readonly #listeners: EventThread;
  readonly #files = new Map<string | Clip, OpenFile>();
  #openBytes = 0;
  #voices = 0;

  constructor(phone: Phone) {
    this.#phone = phone;
    this.#listeners = new EventThread(phone, 'media');
    phone.onStop.add(() => phone.host.sound?.({ kind: 'silence', time: phone.now, phone: phone.index }));
  }

  newVoice(): number {
    return this.#voices++;
  }

  send(voice: number, command: VoiceCommand): void {
    const phone = this.#phone;
    if (!phone.stopped) phone.host.sound?.({ ...command, voice, time: phone.now, phone: phone.index });
  }

  notify(listener: () => Blocking<unknown>): void {
    this.#listeners.post(listener);
  }

  /** Copies and reads a file, unless an equal one is open. Games make a player for every shot. */
  open(bytes: Int8Array): Clip {
    charge(OPEN_CYCLES + bytes.length / BYTES_A_CYCLE);
    const data = new Uint8Array(bytes);
    const key = keyOf(data);
    let file = this.#files.get(key);
    if (file === undefined) {
      const clip = readClip(data, key);
      const size = 'tones' in clip ? clip.tones.length * 32 : data.length;
      if (this.#openBytes + size > MAX_OPEN_BYTES)
        throw new SoundError(`Over ${MAX_OPEN_BYTES} bytes of sound are open`);
      file = { clip, key, size, users: 0 };
      this.#files.set(key, file).set(clip, file);
      this.#openBytes += size;
    }
    file.users++;
    return file.clip;
  }

  /** Counts one more user of a clip, who must close it too. */
  share(clip: Clip): Clip {
    const file = this.#files.get(clip);
    if (file !== undefined) file.users++;
    return clip;
  }

  close(clip: Clip): void {
    const file = this.#files.get(clip);
    if (file === undefined || --file.users > 0) return;
    this.#files.delete(file.key);
    this.#files.delete(clip);
    this.#openBytes -= file.size;
  }
}

/** Runs a reader of sound data, and turns its complaint into the exception that the calling API throws. */
export function readSound<T>(read: () => T, Failure: new (message: string) => Error): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof SoundError ? new Failure(error.message) : error;
  }
}

/** Sounds one tone that nothing can stop. `volume` is from 0 to 1. */
export function beep(frequency: number, duration: number, volume = 1): void {
  const speaker = currentPhone().service(Speaker);
  const clip = new Tune().add(frequency, duration, volume).toClip();
  speaker.send(speaker.newVoice(), {
    kind: 'play',
    clip,
    from: 0,
    loops: 1,
    ...speaker.route(null, { rate: 1, gain: 1 }),
  });
}

/** Tells the host again what is playing and where it has got to, for a host that has not been listening. */
export function resendSound(phone: Phone): void {
  if (phone.stopped) return;
  for (const playback of phone.service(Speaker).playing) playback.announce();
}
