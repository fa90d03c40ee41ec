import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { readClip } from '#audio/clip';
import { readSmaf } from '#audio/formats/smaf';
import { SoundError } from '#audio/sound-error';
import { listen, play } from './listen';

const file = (name) => new Uint8Array(readFileSync(`test/audio/files/${name}`));
const ascii = (text) => [...Buffer.from(text, 'latin1')];
const chunk = (name, ...body) => [...ascii(name), 0, 0, body.length >> 8, body.length & 255, ...body];
const smaf = (...chunks) => Uint8Array.from(chunk('MMMD', ...chunks.flat()));

/** Ticks are 10 ms. After 100 ms a flute plays the A of 440 Hz for 400 ms. */
const HANDY_PHONE = [0, 0x00, 0x30, 73, 10, 0x29, 40, 40, 0, 0, 0];
const MOBILE = [0, 0xc0, 73, 10, 0x90, 69, 127, 40, 40, 0xff, 0x2f, 0];
const track = (format, sequence) =>
  chunk('MTR\x01', format, 0, 16, 16, ...Array(format === 0 ? 2 : 16).fill(0), ...chunk('Mtsq', ...sequence));

/** With a tree that is one long branch, the nth symbol's code is n ones and a zero. */
function compressed(bytes) {
  const symbols = [...new Set(bytes), 0];
  const tree = symbols.map(
    (symbol, at) => `${at < symbols.length - 1 ? 1 : ''}0${symbol.toString(2).padStart(8, '0')}`,
  );
  const bits = [...tree, ...bytes.map((byte) => `${'1'.repeat(symbols.indexOf(byte))}0`)].join('');
  return [0, 0, 0, bytes.length, ...bits.match(/.{1,8}/g).map((part) => parseInt(part.padEnd(8, '0'), 2))];
}

describe('SMAF', () => {
  test.each([
    ['handy-phone', track(0, HANDY_PHONE)],
    ['mobile', track(2, MOBILE)],
    ['compressed', track(1, compressed(MOBILE))],
  ])('a %s score plays its note at its time and pitch', async (_, score) => {
    const clip = readClip(smaf(chunk('CNTI', 0, 0, 0, 0, 0, ...ascii('ST:Flute,')), score));
    expect(clip).toMatchObject({ format: 'smaf', duration: 500, metadata: { title: 'Flute' } });
    const { peak, strength } = await listen([play(clip)], 500);
    expect(peak(0, 99)).toBe(0);
    for (const other of [220, 415, 466, 880])
      expect(strength(440, 200, 480)).toBeGreaterThan(2 * strength(other, 200, 480));
  });

  test('ADPCM decodes to the samples that FFmpeg gives', () => {
    const [cue] = readSmaf(file('tone.mmf')).events;
    const expected = new Int16Array(file('tone.mmf.decoded.wav').buffer, 44);
    const { values: samples } = cue.samples();
    expect(Array.from(samples, (sample) => Math.round(sample * 32768))).toEqual([...expected]);
  });

  test('a file with nothing to play, or one that expands too far, is refused', () => {
    expect(() => readClip(smaf(chunk('CNTI', 0)))).toThrow(SoundError);
    expect(() => readClip(smaf(track(1, [0x7f, 0, 0, 0, 0, 0])))).toThrow(/expands to over/);
  });
});

describe('iMelody', () => {
  test('notes have their octaves, lengths and repeats', () => {
    const { tones, duration, metadata } = readClip(file('tune.imy'));
    expect(tones.map(({ frequency, duration: ms }) => [Math.round(frequency), ms])).toEqual([
      [440, 500],
      [0, 250],
      [880, 250],
      [880, 250],
    ]);
    expect([duration, metadata.title]).toEqual([1250, 'Scale']);
  });

  test('a block that repeats for ever returns to its own start', () => {
    const clip = readClip(Uint8Array.from(ascii('BEGIN:IMELODY\nMELODY:c2(d2@0)e2\nEND:IMELODY')));
    expect(clip).toMatchObject({ duration: expect.closeTo(1000), repeatFrom: expect.closeTo(500) });
  });
});
