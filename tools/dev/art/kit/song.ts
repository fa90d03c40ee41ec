import { type MidiEvent, writeMidi } from 'midi-file';

const TICKS_A_BEAT = 48;
const DRUM_CHANNEL = 9;
const VOLUME_CONTROL = 7;
const VELOCITY = 104;
const ACCENT_VELOCITY = 124;
const SEMITONES: Record<string, number> = { C: 0, D: 2, E: 4, F: 5, G: 7, A: 9, B: 11 };
/** Kick, snare, clap, closed and open hi-hat, low, middle and high tom, crash and ride. */
const DRUMS: Record<string, number> = {
  k: 36,
  s: 38,
  p: 39,
  h: 42,
  o: 46,
  l: 43,
  m: 47,
  t: 50,
  c: 49,
  r: 51,
};

export interface Part {
  /** A General MIDI program from 0 to 127, or 'drums'. */
  readonly program: number | 'drums';
  /**
   * One word a step: a note (`C4` is middle C, `F#3`, `Bb5`), a chord (`C4+E4+G4`), `-` to hold and `.` to
   * rest. `!` after a word accents it, and `|` is ignored. Drums are the letters k s p h o l m t c r.
   * A part that is shorter than the song repeats, and must fit a whole number of times.
   */
  readonly notes: string;
  /** 4, the default, makes a step a semiquaver. */
  readonly stepsABeat?: number;
  /** From 0 to 127. */
  readonly volume?: number;
  /** In semitones. */
  readonly transpose?: number;
}

function keyOf(name: string, { program, transpose = 0 }: Part): number {
  const [, letter, accidental, octave] = /^([A-G])([#b]?)(\d)$/.exec(name) ?? [];
  const shift = transpose + (accidental === '#' ? 1 : accidental === 'b' ? -1 : 0);
  const key = program === 'drums' ? DRUMS[name] : SEMITONES[letter] + 12 * (Number(octave) + 1) + shift;
  if (!(key >= 0)) throw new Error(`${name} is not a note`);
  return key;
}

const wordsOf = (part: Part): string[] => part.notes.split(/[\s|]+/).filter(Boolean);
const stepTicks = (part: Part): number => TICKS_A_BEAT / (part.stepsABeat ?? 4);
const ticksOf = (part: Part): number => wordsOf(part).length * stepTicks(part);

function trackOf(part: Part, channel: number, ticks: number): MidiEvent[] {
  if (ticks % ticksOf(part) !== 0)
    throw new Error(`${wordsOf(part).length} steps do not fit the song: ${part.notes}`);
  const track: MidiEvent[] = [
    {
      deltaTime: 0,
      type: 'programChange',
      channel,
      programNumber: part.program === 'drums' ? 0 : part.program,
    },
    { deltaTime: 0, type: 'controller', channel, controllerType: VOLUME_CONTROL, value: part.volume ?? 100 },
  ];
  let held: number[] = [];
  let deltaTime = 0;
  const send = (velocity: number): void => {
    for (const noteNumber of held) {
      track.push({ deltaTime, type: 'noteOn', channel, noteNumber, velocity });
      deltaTime = 0;
    }
  };
  for (const word of Array.from({ length: ticks / ticksOf(part) }, () => wordsOf(part)).flat()) {
    if (word !== '-') {
      send(0);
      held =
        word === '.'
          ? []
          : word
              .replace('!', '')
              .split('+')
              .map((name) => keyOf(name, part));
      send(word.endsWith('!') ? ACCENT_VELOCITY : VELOCITY);
    }
    deltaTime += stepTicks(part);
  }
  send(0);
  return [...track, { deltaTime, type: 'endOfTrack' }];
}

/** A Standard MIDI File that is as long as its longest part, and so loops in time. */
export function song(beatsAMinute: number, parts: readonly Part[]): Uint8Array {
  const ticks = Math.max(...parts.map(ticksOf));
  const tracks = parts.map((part, i) =>
    trackOf(part, part.program === 'drums' ? DRUM_CHANNEL : i + Number(i >= DRUM_CHANNEL), ticks),
  );
  tracks[0].unshift({ deltaTime: 0, type: 'setTempo', microsecondsPerBeat: Math.round(60e6 / beatsAMinute) });
  const header = { format: 1, numTracks: tracks.length, ticksPerBeat: TICKS_A_BEAT } as const;
  return Uint8Array.from(writeMidi({ header, tracks }, { running: true }));
}
