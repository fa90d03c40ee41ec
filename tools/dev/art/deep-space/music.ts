import { type Part, song } from '../kit/index';

const [BELLS, GUITAR, FINGERED_BASS, SYNTH_BASS, HARP, STRINGS, BRASS, FLUTE, SQUARE, SAW, PAD] = [
  8, 29, 33, 38, 46, 48, 61, 73, 80, 81, 89,
];

/** The root, third, fifth and octave of each chord. */
const CHORDS: Record<string, string> = {
  Am: 'A3 C4 E4 A4',
  B: 'B3 D#4 F#4 B4',
  Bm: 'B3 D4 F#4 B4',
  A: 'A3 C#4 E4 A4',
  C: 'C4 E4 G4 C5',
  D: 'D4 F#4 A4 D5',
  Dm: 'D4 F4 A4 D5',
  E: 'E3 G#3 B3 E4',
  Em: 'E3 G3 B3 E4',
  F: 'F3 A3 C4 F4',
  'F#m': 'F#3 A3 C#4 F#4',
  G: 'G3 B3 D4 G4',
};

/** Plays a figure on each chord in turn. In the figure, 0 to 3 stand for the chord's notes. */
function over(chords: string, figure: string): string {
  const bar = (chord: string): string => figure.replace(/\d/g, (n) => CHORDS[chord].split(' ')[Number(n)]);
  return chords.split(' ').map(bar).join(' | ');
}

const pad = (chords: string, program: number, volume: number): Part => ({
  program,
  volume,
  stepsABeat: 1,
  notes: over(chords, '0+1+2 - - -'),
});
const drums = (bar: string, fill: string): Part => ({
  program: 'drums',
  volume: 92,
  notes: `c+${bar} ${bar} ${bar} ${fill}`,
});

const TITLE = 'Am F C G Am F Dm E';
export const title = song(96, [
  {
    program: SAW,
    volume: 88,
    stepsABeat: 2,
    notes: `A4 - - E5 E5 - D5 E5 | C5 - - - A4 - - . | G4 - - E5 E5 - D5 C5 | D5 - - - - - . . |
            A4 - - E5 E5 - G5 A5 | A5 - - G5 F5 - E5 C5 | D5 - - F5 E5 - D5 - | B4 - - - G#4 - - .`,
  },
  { program: BELLS, volume: 62, transpose: 12, stepsABeat: 2, notes: over(TITLE, '0 2 3 2 1 2 3 2') },
  { program: SYNTH_BASS, volume: 88, transpose: -12, stepsABeat: 2, notes: over(TITLE, '0 - - 0 0 - - .') },
  pad(TITLE, PAD, 72),
  { program: 'drums', volume: 78, stepsABeat: 2, notes: 'k . h k s . h h' },
]);

const STARS = 'Am Am F G Am Am F E F G Em Am F G E E';
export const starField = song(140, [
  {
    program: SQUARE,
    volume: 96,
    stepsABeat: 2,
    notes: `A4 - C5 E5 A5 - G5 E5 | G5 - E5 - - . D5 E5 | F5 - E5 C5 A4 - C5 - | D5 - - B4 G4 - B4 - |
            A4 - C5 E5 A5 - G5 E5 | G5 - A5 - - . A5 B5 | C6 - B5 A5 F5 - A5 - | G#5 - - - E5 - - . |
            A5 - - G5 F5 - C5 - | B4 - D5 G5 - - F5 - | E5 - - D5 E5 - G5 - | A5 - E5 C5 - - . . |
            C5 F5 A5 C6 - - A5 - | D5 G5 B5 D6 - - B5 - | B5 - G#5 - E5 - D5 - | E5 - D5 - C5 - B4 -`,
  },
  { program: SAW, volume: 58, notes: over(STARS, '0 . 2 3 . 2 1 . 0 . 2 3 . 2 1 2') },
  { program: SYNTH_BASS, volume: 94, transpose: -24, stepsABeat: 2, notes: over(STARS, '0 3 0 3 0 3 0 3') },
  pad(STARS, STRINGS, 58),
  drums('k . h . s . h . k . k+h . s . h h', 'k . h . s . h . k . s s t t m l'),
]);

const CLOUDS = 'D A Bm G D A G A Bm F#m G D Em G A A';
export const cloudWorld = song(122, [
  {
    program: FLUTE,
    volume: 100,
    stepsABeat: 2,
    notes: `F#5 - - A5 - - D6 - | C#6 - - A5 - - E5 - | F#5 - - B5 - - A5 F#5 | G5 - - - - . D5 E5 |
            F#5 - - A5 - - D6 - | E6 - - C#6 - - A5 - | B5 - A5 G5 - - B5 - | A5 - - - - - . . |
            D6 - C#6 B5 - - F#5 - | A5 - - F#5 - - C#5 - | D5 G5 B5 D6 - - B5 - | A5 - - F#5 - - D5 - |
            E5 - G5 B5 - - A5 G5 | D5 - G5 B5 - - D6 - | C#6 - - B5 - - A5 - | E5 - - - G5 - - -`,
  },
  { program: HARP, volume: 76, notes: over(CLOUDS, '0 1 2 3 2 1 2 3 0 1 2 3 2 3 2 1') },
  {
    program: FINGERED_BASS,
    volume: 96,
    transpose: -24,
    stepsABeat: 2,
    notes: over(CLOUDS, '0 - . 0 2 - 3 2'),
  },
  pad(CLOUDS, STRINGS, 62),
  drums('k . h h p . h k . . k+h . p . o .', 'k . h h p . h k . k t . m . l l'),
]);

const HIVE = 'Em Em F Em Em Em C B Am Am Em Em F F B B';
export const theHive = song(156, [
  {
    program: BRASS,
    volume: 98,
    stepsABeat: 2,
    notes: `E4! - . E4 G4 - B4 - | Bb4 - - A4 G4 - E4 - | F4! - . F4 A4 - C5 - | B4 - - - - - . . |
            E5! - . E5 D5 - B4 - | Bb4 - B4 - G4 - E4 - | G4 - C5 - E5 - G5 - | F#5 - - - D#5 - B4 - |
            A4 C5 E5 A5 - - G5 E5 | F5 - E5 - C5 - A4 - | G4 B4 E5 G5 - - F#5 E5 | B4 - - - - - . . |
            C5 - F5 - A5 - F5 - | C6 - B5 - A5 - F5 - | F#5! - . F#5! - . F#5! - | B5 - A5 - F#5 - D#5 -`,
  },
  { program: GUITAR, volume: 66, notes: over(HIVE, '0+2 - 0 . 0 . 0+2 - 0 . 0 . 0+2 - 0 0') },
  { program: SYNTH_BASS, volume: 94, transpose: -12, notes: over(HIVE, '0 . 0 0 0 . 0 0 0 . 0 0 0 . 3 0') },
  drums('k . h k s . h . k k h . s . o .', 'k . s . k s . s t t m m l l s! s!'),
]);

export const gameOver = song(92, [
  { program: SAW, stepsABeat: 2, notes: 'E5 D5 C5 B4 G#4 B4 A4 - - -' },
  { program: STRINGS, volume: 80, stepsABeat: 2, notes: 'D3+F3+A3 - - E3+G#3+B3 - - A2+E3+C4 - - -' },
]);

export const victory = song(132, [
  {
    program: BRASS,
    stepsABeat: 3,
    notes: 'G4 C5 E5 G5 - E5 G5 - - - - . | A4 C5 F5 A5 - F5 B5 - G5 D6 - B5 | C6 - - - - - - - - - - .',
  },
  {
    program: STRINGS,
    volume: 86,
    stepsABeat: 1,
    notes: 'C4+E4+G4 - - - | C4+F4+A4 - D4+G4+B4 - | E4+G4+C5 - - -',
  },
  { program: SYNTH_BASS, stepsABeat: 1, notes: 'C3 G2 C3 G2 | F2 F2 G2 G2 | C3 - - -' },
  {
    program: 'drums',
    stepsABeat: 3,
    notes: 'c+k . . s . s k . . s s s | k . . s . s k . k t m l | c+k . . . . . . . . . . .',
  },
]);
