import { type Layer, effect } from '../kit/index';

const chime = (frequencies: number[], step: number): Layer[] =>
  frequencies.map((from, n) => ({ wave: 'square', from, delay: n * step, duration: step * 2, volume: 0.2 }));

export const EFFECTS = {
  'shot.wav': effect([{ wave: 'square', from: 1700, to: 420, duration: 85, volume: 0.16, fade: 1.5 }]),
  'hit.wav': effect([
    { wave: 'noise', from: 5000, to: 2000, duration: 45, volume: 0.25 },
    { wave: 'triangle', from: 520, to: 260, duration: 45, volume: 0.25 },
  ]),
  'explosion.wav': effect([
    { wave: 'noise', from: 3600, to: 350, duration: 340, volume: 0.6, fade: 2 },
    { wave: 'sine', from: 190, to: 50, duration: 200, volume: 0.35 },
  ]),
  'crash.wav': effect(
    [
      { wave: 'noise', from: 2600, to: 120, duration: 950, volume: 0.7, fade: 1.6 },
      { wave: 'saw', from: 420, to: 40, duration: 700, volume: 0.28 },
    ],
    8000,
  ),
  'item.wav': effect(chime([659, 880, 1109, 1319, 1760], 45)),
  'plasma.wav': effect([{ wave: 'triangle', from: 320, to: 1250, duration: 130, volume: 0.35 }]),
  'flame.wav': effect([{ wave: 'noise', from: 350, to: 2400, duration: 320, volume: 0.4, fade: 0.8 }], 8000),
  'alarm.wav': effect(
    [0, 400, 800].map((delay) => ({
      wave: 'saw',
      from: 440,
      to: 740,
      delay,
      duration: 340,
      volume: 0.4,
      fade: 0.3,
    })),
    8000,
  ),
  'select.wav': effect(chime([988, 1319], 30)),
};
