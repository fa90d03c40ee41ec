import { type Layer, effect, song } from '../kit/index';

const SAMPLE_RATE = 8000;
const SQUARE_LEAD = 80;
const SYNTH_BASS = 38;

const wav = (...layers: Layer[]): Uint8Array => effect(layers, SAMPLE_RATE);
const jingle = (tempo: number, lead: string, bass: string): Uint8Array =>
  song(tempo, [
    { program: SQUARE_LEAD, notes: lead, volume: 84 },
    { program: SYNTH_BASS, notes: bass, stepsABeat: 1 },
  ]);

export const sounds = (): Record<string, Uint8Array> => ({
  'paddle.wav': wav(
    { wave: 'square', from: 392, duration: 90, volume: 0.25, fade: 2 },
    { wave: 'sine', from: 260, to: 130, duration: 70, volume: 0.4 },
  ),
  'side.wav': wav({ wave: 'triangle', from: 294, duration: 60, volume: 0.45, fade: 2 }),
  'dent.wav': wav(
    { wave: 'sine', from: 1568, duration: 140, volume: 0.3, fade: 3 },
    { wave: 'sine', from: 2217, duration: 90, volume: 0.2, fade: 3 },
  ),
  'break.wav': wav(
    { wave: 'square', from: 784, to: 1046, duration: 80, volume: 0.22, fade: 2 },
    { wave: 'noise', from: 3500, to: 900, duration: 120, volume: 0.25, fade: 3 },
  ),
  'power.wav': wav(
    ...[523, 659, 784, 1046].map((from, i): Layer => ({
      wave: 'square',
      from,
      duration: 90,
      delay: i * 55,
      volume: 0.2,
    })),
  ),
  'miss.wav': wav(
    { wave: 'saw', from: 392, to: 65, duration: 480, volume: 0.35 },
    { wave: 'noise', from: 900, to: 150, duration: 300, volume: 0.2, fade: 2 },
  ),
  'level.mid': jingle(150, 'G4 C5 E5 G5 | . E5 A5 B5 | C6! - - -', 'C3 G2 C3'),
  'lost.mid': jingle(104, 'G4 - Eb4 - | F4 - D4 - | Eb4 D4 B3 - | C4 - - -', 'C3 Bb2 G2 C2'),
  'won.mid': jingle(
    150,
    'C5 E5 G5 C6 | - G5 C6 - | A5 F5 A5 C6 | - A5 C6 - | B5 G5 B5 D6 | - C6 D6 - | E6! - - - | - - - -',
    'C3 G2 F2 C3 G2 B2 C3 -',
  ),
});
