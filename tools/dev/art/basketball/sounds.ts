import { type Layer, effect, song } from '../kit/index';

const SAMPLE_RATE = 8000;
const [ORGAN, SLAP_BASS, BRASS] = [17, 36, 61];

const wav = (...layers: Layer[]): Uint8Array => effect(layers, SAMPLE_RATE);
const swish: Layer = { wave: 'noise', from: 3900, to: 2000, duration: 200, volume: 0.3, fade: 2 };
const notes = (wave: Layer['wave'], pitches: number[], gap: number): Layer[] =>
  pitches.map((from, i) => ({ wave, from, delay: 120 + i * gap, duration: gap * 2, volume: 0.2 }));

export const sounds = (): Record<string, Uint8Array> => ({
  'bounce.wav': wav(
    { wave: 'sine', from: 210, to: 85, duration: 100, volume: 0.5, fade: 2 },
    { wave: 'sine', from: 880, duration: 60, volume: 0.05, fade: 2 },
  ),
  'take.wav': wav(
    { wave: 'noise', from: 1800, duration: 35, volume: 0.3 },
    { wave: 'triangle', from: 1500, to: 2300, duration: 70, delay: 25, volume: 0.2 },
  ),
  'shot.wav': wav({ wave: 'triangle', from: 330, to: 880, duration: 220, volume: 0.3 }),
  'rim.wav': wav(
    ...[311, 467, 829].map((from): Layer => ({
      wave: 'triangle',
      from,
      duration: 260,
      volume: 0.22,
      fade: 3,
    })),
  ),
  'whistle.wav': wav(
    ...[2350, 2385].map((from): Layer => ({ wave: 'sine', from, duration: 420, volume: 0.16, fade: 0.3 })),
  ),
  'cheer.wav': wav(swish, ...notes('square', [523, 659, 784, 1046], 85), {
    wave: 'noise',
    from: 1900,
    to: 1400,
    delay: 150,
    duration: 950,
    volume: 0.18,
  }),
  'groan.wav': wav(swish, ...notes('saw', [311, 277, 208], 150)),
  'buzzer.wav': wav(
    ...[196, 233].map((from): Layer => ({ wave: 'saw', from, duration: 900, volume: 0.24, fade: 0.15 })),
  ),
  // Two bars and a last chord, which end just before the splash does.
  'theme.mid': song(126, [
    {
      program: BRASS,
      notes:
        'E4 . G4 A4 | . A4 . C5 | - A4 . G4 | A4 - . . | E4 . G4 A4 | . C5 . D5 | Eb5 D5 C5 A4 | G4 - G#4 - | A4! - - - | - - . .',
    },
    {
      program: ORGAN,
      volume: 70,
      stepsABeat: 2,
      notes: '. C4+E4 . C4+E4 . C4+F#4 . C4+F#4 | . C4+E4 . C4+E4 . C4+F4 . D4+G#4 | C4+E4 - - .',
    },
    { program: SLAP_BASS, stepsABeat: 2, notes: 'A1 A2 . G2 D2 D3 . C2 | A1 A2 . G2 F2 F2 E2 E2 | A1 - - .' },
    { program: 'drums', stepsABeat: 2, notes: 'k h s h k k s o | k h s h k s t m | k+c . . .' },
  ]),
});
