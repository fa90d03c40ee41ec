import { dataBytesOf } from '../midi-messages';
import { SoundError } from '../sound-error';
import { hasTag, viewOf } from './bytes';

const { min } = Math;

const DEFAULT_MICROSECONDS_A_BEAT = 500_000;
const MAX_EVENTS = 1_000_000;
const META = 0xff;
const META_TEMPO = 0x51;
const META_END_OF_TRACK = 0x2f;

/** A channel message. `time` is in milliseconds. */
export interface MidiMessage {
  readonly time: number;
  readonly status: number;
  readonly data1: number;
  readonly data2: number;
}

export interface Song {
  readonly messages: readonly MidiMessage[];
  readonly duration: number;
}

/** `time` is in ticks until the tracks are merged. A META has a tempo, or 0, as its `data1`. */
type TrackEvent = { -readonly [Field in keyof MidiMessage]: number };

/** Reads as much as makes sense: handsets play files whose last track is cut short. */
function readTrack(track: Uint8Array, events: TrackEvent[]): void {
  let at = 0;
  const quantity = (): number => {
    let value = 0;
    for (let n = 0, more = true; more && n < 4; n++, at++) {
      value = (value << 7) | (track[at] & 127);
      more = track[at] > 127;
    }
    return value;
  };
  for (let time = 0, running = 0; at < track.length;) {
    if (events.length > MAX_EVENTS) throw new SoundError(`The MIDI file has over ${MAX_EVENTS} events`);
    time += quantity();
    const status = track[at] > 127 ? track[at++] : running;
    if (status === 0 || at >= track.length) return;
    if (status < 0xf0) {
      running = status;
      const data1 = track[at++] & 127;
      events.push({ time, status, data1, data2: dataBytesOf(status) === 2 ? track[at++] & 127 : 0 });
      continue;
    }
    const type = status === META ? track[at++] : -1;
    const size = quantity();
    const tempo = type === META_TEMPO ? (track[at] << 16) | (track[at + 1] << 8) | track[at + 2] : 0;
    events.push({ time, status: META, data1: tempo, data2: 0 });
    if (type === META_END_OF_TRACK) return;
    at += size;
  }
}

/** Reads a Standard MIDI File, and merges its tracks into one list on a time line. */
export function readMidi(file: Uint8Array): Song {
  const view = viewOf(file);
  if (file.length < 22 || !hasTag(file, 0, 'MThd')) throw new SoundError('The MIDI file has no header');
  const division = view.getInt16(12);
  const ticksASecond = division < 0 ? -(division >> 8) * (division & 255) : null;
  if (division === 0 || ticksASecond === 0) throw new SoundError('The MIDI file has no time division');

  const events: TrackEvent[] = [];
  for (let at = 8 + view.getUint32(4); at + 8 <= file.length;) {
    const end = min(file.length, at + 8 + view.getUint32(at + 4));
    if (hasTag(file, at, 'MTrk')) readTrack(file.subarray(at + 8, end), events);
    at = end;
  }
  if (events.length === 0) throw new SoundError('The MIDI file has no tracks');
  events.sort((a, b) => a.time - b.time);

  let tempo = { value: DEFAULT_MICROSECONDS_A_BEAT, tick: 0, time: 0 };
  for (const event of events) {
    const tick = event.time;
    event.time = ticksASecond
      ? (tick * 1000) / ticksASecond
      : tempo.time + ((tick - tempo.tick) * tempo.value) / (division * 1000);
    if (event.status === META && event.data1 > 0) tempo = { value: event.data1, tick, time: event.time };
  }
  return { messages: events.filter(({ status }) => status !== META), duration: events.at(-1)!.time };
}
