import { expect, test } from '@jest/globals';
import { PNG } from 'pngjs';
import { readClip } from '#audio/clip';
import { readMidi } from '#audio/formats/midi';
import { Picture, effect, rgba, song } from '#tools/dev/art/kit/index';

test('rows become a PNG, mirrored about their last column', () => {
  const png = PNG.sync.read(
    Buffer.from(
      Picture.fromRows('.r gr', { r: 0xff0000, g: rgba(0x00ff00, 0.2) })
        .mirrored()
        .toPng(),
    ),
  );
  expect([png.width, png.height]).toEqual([3, 2]);
  expect(png.data.toString('hex')).toBe('00000000ff0000ff00000000' + '00ff0033ff0000ff00ff0033');
});

test('a ragged row and an unknown colour are named', () => {
  expect(() => Picture.fromRows('aa a', { a: 0 })).toThrow('The row a is not 2 long');
  expect(() => Picture.fromRows('ab', { a: 0 })).toThrow('No colour for b');
});

test('a song holds, rests and repeats its shorter parts', () => {
  const { events, duration } = readMidi(
    song(120, [
      { program: 0, notes: 'C4 - . F#4+Bb4', stepsABeat: 1 },
      { program: 'drums', notes: 'k .', stepsABeat: 1 },
    ]),
  );
  const strikes = events.filter(({ status, data2 }) => status >> 4 === 9 && data2 > 0);
  expect(strikes.map(({ time, data1 }) => [time, data1])).toEqual([
    [0, 60],
    [0, 36],
    [1000, 36],
    [1500, 66],
    [1500, 70],
  ]);
  expect(duration).toBe(2000);
});

test('an effect lasts until its last layer ends', () => {
  const layers = [
    { wave: 'noise', from: 900, duration: 50 },
    { wave: 'sine', from: 440, duration: 100, delay: 100 },
  ];
  expect(readClip(effect(layers, 8000)).duration).toBe(200);
});
