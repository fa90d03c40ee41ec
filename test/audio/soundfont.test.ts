import { expect, test } from '@jest/globals';
import { BasicSoundBank } from 'spessasynth_core';
import { SoundError } from '#audio/sound-error';
import { loadSoundFont } from '#audio/synth/soundfont';
import { listen } from './listen';

/** The library's own sample: one instrument, which is a sawtooth wave. */
const FONT = new Uint8Array(await BasicSoundBank.getSampleSoundBankFile());
const note = (more) => [
  {
    kind: 'midi',
    time: 0,
    phone: 0,
    voice: 0,
    status: 0x90,
    data1: 69,
    data2: 127,
    rate: 1,
    gain: 1,
    ...more,
  },
];

test.each([
  [0, 440],
  [12, 880],
])('a note that is transposed by %d plays on the SoundFont at %d Hz', async (pitch, hertz) => {
  const { strength, samples } = await listen(note({ pitch }), 200, {
    synthesiser: await loadSoundFont(FONT),
  });
  expect(strength(hertz, 50, 200)).toBeGreaterThan(5 * strength(hertz / 2, 50, 200));
  // A sawtooth's second harmonic is half as strong as its first.
  expect(strength(2 * hertz, 50, 200) / strength(hertz, 50, 200)).toBeCloseTo(0.5, 0);
  expect(samples).not.toEqual((await listen(note({ pitch }), 200)).samples);
});

test('a file that is cut short is refused', async () => {
  await expect(loadSoundFont(FONT.subarray(0, 100))).rejects.toThrow(SoundError);
});
