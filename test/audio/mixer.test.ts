import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { readClip } from '#audio/clip';
import { Tune } from '#audio/formats/tune';
import { readWav } from '#audio/formats/wav';
import { exp2, sine } from '#audio/maths';
import { Mixer } from '#audio/mixer';
import { renderWav } from '#audio/wav-file';
import { SeededRandom } from '#kernel';
import { song } from '#tools/dev/art/kit/song';
import { RATE, listen, play } from './listen';

const tone = (frequency, duration) => new Tune().add(frequency, duration).toClip();
const tune = (program, notes) => readClip(song(120, [{ program, notes, stepsABeat: 1 }]));
const at = (time, event) => ({ time, phone: 0, voice: 0, ...event });

test('our series agree with the built-in functions', () => {
  for (let x = -9; x < 9; x += 0.37) {
    expect(exp2(x) / 2 ** x).toBeCloseTo(1, 13);
    expect(sine(x)).toBeCloseTo(Math.sin(2 * Math.PI * x), 12);
  }
});

test('voices sound together, each from its own time', async () => {
  const { strength, peak } = await listen(
    [play(tone(500, 200), { time: 100 }), play(tone(800, 200), { time: 200, voice: 1 })],
    500,
  );
  expect([peak(0, 99), peak(401, 500)]).toEqual([0, 0]);
  expect(strength(800, 110, 190)).toBeCloseTo(0, 2);
  expect(strength(500, 210, 290)).toBeCloseTo(0.3, 2);
  expect(strength(800, 210, 290)).toBeCloseTo(0.3, 2);
});

test('gain scales a voice, and stop ends it', async () => {
  const { strength, peak } = await listen(
    [play(tone(500, 900)), at(100, { kind: 'adjust', rate: 1, gain: 0.5 }), at(200, { kind: 'stop' })],
    300,
  );
  expect(strength(500, 110, 190)).toBeCloseTo(0.15, 2);
  expect(peak(205, 300)).toBe(0);
});

test('silence stops the voices of one phone only', async () => {
  const { strength } = await listen(
    [play(tone(500, 900)), play(tone(800, 900), { phone: 1 }), at(50, { kind: 'silence' })],
    200,
  );
  expect(strength(500, 100, 200)).toBeCloseTo(0, 2);
  expect(strength(800, 100, 200)).toBeCloseTo(0.3, 2);
});

test('loops count the first pass, which may begin in the middle', async () => {
  const { peak } = await listen([play(tone(500, 100), { from: 50, loops: 3 })], 300);
  expect(peak(230, 248)).toBeGreaterThan(0.2);
  expect(peak(251, 300)).toBe(0);
});

test('a song that starts in the middle skips its earlier notes', async () => {
  const { strength } = await listen([play(tune(80, 'A4 E5'), { from: 500 })], 200);
  expect(strength(659.3, 50, 150)).toBeGreaterThan(10 * strength(440, 50, 150));
});

test('every pitched General MIDI program sounds its note, and lets go of it', async () => {
  for (let program = 0; program < 112; program++) {
    const on = { kind: 'midi', rate: 1, gain: 1, status: 0x90, data1: 69, data2: 127 };
    const events = [at(0, { ...on, status: 0xc0, data1: program }), at(0, on), at(250, { ...on, data2: 0 })];
    const { strength, peak } = await listen(events, 1200);
    const harmonics = (hertz) => [1, 2, 3].reduce((sum, n) => sum + strength(hertz * n, 50, 250), 0);
    expect([program, harmonics(440) > 5 * harmonics(415.3), peak(0, 250) > 0.05]).toEqual([
      program,
      true,
      true,
    ]);
    expect(peak(1150, 1200)).toBeLessThan(peak(0, 250) / 8);
  }
});

test('a pitch bend reaches two semitones', async () => {
  const midi = (status, data1, data2) => at(0, { kind: 'midi', rate: 1, gain: 1, status, data1, data2 });
  const { strength } = await listen([midi(0xc0, 80, 0), midi(0xe0, 0, 0), midi(0x90, 71, 127)], 200);
  expect(strength(440, 0, 200)).toBeGreaterThan(10 * strength(493.9, 0, 200));
});

test('a kick drum is low and a hi-hat high', async () => {
  const { strength, peak } = await listen([play(tune('drums', 'k h'))], 600);
  expect(strength(60, 30, 130)).toBeGreaterThan(0.03);
  expect(peak(500, 550)).toBeGreaterThan(0.02);
  expect(strength(60, 500, 550)).toBeLessThan(0.001);
});

test('a hundred voices do not clip', async () => {
  const { peak } = await listen(
    Array.from({ length: 100 }, (_, voice) => play(tone(500, 50), { voice })),
    50,
  );
  expect(peak(0, 50)).toBeGreaterThan(0.9);
  expect(peak(0, 50)).toBeLessThan(1);
});

test('the size of the chunks changes no sample', async () => {
  const events = [
    play(
      readClip(
        song(400, [
          { program: 48, notes: 'C4+E4+G4 - D4 .' },
          { program: 'drums', notes: 'k+h s' },
        ]),
      ),
      { loops: -1 },
    ),
    play(readClip(readFileSync('test/audio/files/ima-adpcm.wav')), {
      time: 33.3,
      voice: 1,
      loops: 2,
      rate: 1.5,
    }),
    play(tone(700, 90), { time: 120, voice: 2, loops: 3 }),
    at(200, {
      kind: 'adjust',
      rate: 1.2,
      pitch: 3,
      pan: -0.5,
      effects: [{ kind: 'reverb', time: 100, gain: 0.5 }],
      gain: 0.3,
    }),
    at(450, { kind: 'stop' }),
  ];
  const { samples } = await listen(events, 500);
  const mixer = new Mixer(RATE);
  const random = new SeededRandom(1);
  for (const event of events) mixer.add(event);
  const chunks = [];
  for (let time = 0; time < 500;)
    chunks.push(...mixer.render((time = Math.min(500, time + random.next() * 30)))[0]);
  expect(Buffer.from(Float32Array.from(chunks).buffer).equals(Buffer.from(samples.buffer))).toBe(true);
});

test('the WAV file of a run is as long as the run', async () => {
  const wav = readWav(Buffer.concat([...(await renderWav([play(tone(500, 100), { time: 1200 })], 1500))]));
  expect([wav.rate, wav.frames]).toEqual([44100, 66150]);
  expect(wav.decode().values.findIndex((sample) => sample !== 0) / 44.1).toBeCloseTo(1200, 0);
});

test('a sound with no length that loops for ever is silent', async () => {
  const clips = [
    readClip(Buffer.from('#!AMR\n')),
    readClip(readFileSync('test/audio/files/pcm-16.wav').subarray(0, 45)),
    tone(500, 0),
  ];
  const { peak } = await listen(
    clips.map((clip, voice) => play(clip, { voice, loops: -1 })),
    20,
  );
  expect(peak(0, 20)).toBe(0);
});

test('a long WAV file comes in pieces of a second, and one that the format cannot hold is refused', async () => {
  const [header, first] = await renderWav([], 7 * 3_600_000);
  expect([Buffer.from(header).readUInt32LE(40), first.length]).toEqual([7 * 3600 * 44_100 * 2, 88_200]);
  expect(await renderWav([], 14 * 3_600_000)).toBeNull();
});
