// The midi-file package is not used to read, because it cannot be bounded: on a file of 16 MB it took 1.3 s and
// 1 GB, where this reader refuses after 0.15 s. It also throws at chunks of other kinds, which the standard allows.
import { dataBytesOf } from '../midi-messages';
import { MAX_SONG_EVENTS, type MidiMessage, type Song } from '../song';
import { SoundError } from '../sound-error';
import type { TempoChange } from '../types';
import { ByteReader, hasTag, viewOf } from './bytes';
import { MetadataBuilder } from './metadata';

const { min } = Math;

const DEFAULT_MICROSECONDS_A_BEAT = 500_000;
const META = 0xff;
const META_COPYRIGHT = 0x02;
const META_TRACK_NAME = 0x03;
const META_TEMPO = 0x51;
const META_END_OF_TRACK = 0x2f;

/** `time` is in ticks until the tracks are merged. A META has a tempo, or 0, as its `data1`. */
type TrackEvent = { -readonly [Field in keyof MidiMessage]: number };

/** Reads as much as makes sense: handsets play files whose last track is cut short. */
function readTrack(track: Uint8Array, events: TrackEvent[], texts: MetadataBuilder): void {
  const reader = new ByteReader(track);
  // The name of the first track is the name of the song.
  const isFirst = events.length === 0;
  for (let time = 0, running = 0; !reader.atEnd;) {
    if (events.length > MAX_SONG_EVENTS)
      throw new SoundError(`The MIDI file has over ${MAX_SONG_EVENTS} events`);
    time += reader.quantity();
    const status = reader.peek() > 127 ? reader.byte() : running;
    if (status === 0 || reader.atEnd) return;
    if (status < 0xf0) {
      running = status;
      const data1 = reader.byte() & 127;
      events.push({ time, status, data1, data2: dataBytesOf(status) === 2 ? reader.byte() & 127 : 0 });
      continue;
    }
    const type = status === META ? reader.byte() : -1;
    const data = reader.bytes(reader.quantity());
    const tempo = type === META_TEMPO ? (data[0] << 16) | (data[1] << 8) | data[2] : 0;
    events.push({ time, status: META, data1: tempo, data2: 0 });
    if (type === META_COPYRIGHT) texts.add('copyright', data);
    if (type === META_TRACK_NAME && isFirst) texts.add('title', data);
    if (type === META_END_OF_TRACK) return;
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
  const texts = new MetadataBuilder();
  for (let at = 8 + view.getUint32(4); at + 8 <= file.length;) {
    const end = min(file.length, at + 8 + view.getUint32(at + 4));
    if (hasTag(file, at, 'MTrk')) readTrack(file.subarray(at + 8, end), events, texts);
    at = end;
  }
  if (events.length === 0) throw new SoundError('The MIDI file has no tracks');
  events.sort((a, b) => a.time - b.time);

  const tempos: TempoChange[] = [];
  let tempo = { value: DEFAULT_MICROSECONDS_A_BEAT, tick: 0, time: 0 };
  for (const event of events) {
    const tick = event.time;
    event.time = ticksASecond
      ? (tick * 1000) / ticksASecond
      : tempo.time + ((tick - tempo.tick) * tempo.value) / (division * 1000);
    if (event.status !== META || event.data1 === 0) continue;
    tempo = { value: event.data1, tick, time: event.time };
    tempos.push({ time: event.time, beatsPerMinute: 60e6 / event.data1 });
  }
  const messages = events.filter(({ status }) => status !== META);
  return { events: messages, duration: events.at(-1)!.time, metadata: texts.metadata, tempos };
}
