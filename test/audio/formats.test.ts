import { readFileSync, readdirSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { writeMidi } from 'midi-file';
import { readClip } from '#audio/clip';
import { readMidi } from '#audio/formats/midi';
import { readRingTone } from '#audio/formats/ring-tone';
import { readToneSequence } from '#audio/formats/tone-sequence';
import { readWav } from '#audio/formats/wav';
import { SoundError } from '#audio/sound-error';
import { SeededRandom } from '#kernel';
import { song } from '#tools/dev/art/kit/song';
import { listen, play } from './listen';

const file = (name) => new Uint8Array(readFileSync(`test/audio/files/${name}`));
const summary = (clip) => clip.tones.map(({ frequency, duration }) => [Math.round(frequency), duration]);

describe('recordings', () => {
  test.each(['pcm-8', 'pcm-16', 'pcm-24', 'float', 'u-law', 'a-law', 'ima-adpcm', 'ms-adpcm'])(
    '%s WAV plays both its channels',
    async (name) => {
      const clip = readClip(file(`${name}.wav`));
      expect(clip).toMatchObject({ format: 'wav', duration: 200 });
      const { strength, peak } = await listen([play(clip)], 300);
      // Half of full scale, halved by the mix to one channel, at the level 0.7 of recordings.
      expect(strength(440, 50, 150)).toBeCloseTo(0.175, 2);
      expect(strength(660, 50, 150)).toBeCloseTo(0.175, 2);
      expect(peak(201, 300)).toBe(0);
    },
  );

  test.each(['ima-adpcm', 'ms-adpcm'])('%s decodes to the very samples that SoX gives', (name) => {
    const { values } = readWav(file(`${name}.wav`)).decode();
    expect(values).toEqual(
      readWav(file(`${name}.decoded.wav`))
        .decode()
        .values.subarray(0, 1600),
    );
  });

  test('a WAV file that is cut short plays what it holds', () => {
    expect(readClip(file('pcm-16.wav').subarray(0, 44 + 3200)).duration).toBe(100);
  });

  test.each([
    ['mp3', 400, 500],
    ['amr', 400, 400],
  ])('%s gives its duration from frame headers, and decodes', async (format, least, most) => {
    const clip = readClip(file(`tone.${format}`));
    expect(clip.format).toBe(format);
    expect(clip.duration).toBeGreaterThanOrEqual(least);
    expect(clip.duration).toBeLessThanOrEqual(most);
    const { strength } = await listen([play(clip)], 400);
    expect(strength(440, 150, 350)).toBeGreaterThan(0.25);
    expect(strength(500, 150, 350)).toBeLessThan(0.02);
  });

  test('a web page is no sound', () => {
    expect(() => readClip(Buffer.from('<html>Not found</html>'))).toThrow('not WAV, MIDI, SMAF');
  });

  test('a small file that stands for hours of samples is refused', () => {
    expect(() => readClip(Buffer.from(`#!AMR\n${'|'.repeat(100_000)}`))).toThrow('over 20 minutes');
  });
});

describe('MIDI', () => {
  const note = (deltaTime, noteNumber) => ({
    deltaTime,
    type: 'noteOn',
    channel: 0,
    noteNumber,
    velocity: 100,
  });
  const tempo = { deltaTime: 100, type: 'setTempo', microsecondsPerBeat: 250_000 };
  const tracks = [
    [tempo],
    [note(50, 60), note(150, 62), note(100, 64), { deltaTime: 100, type: 'endOfTrack' }],
  ];
  const data = Uint8Array.from(
    writeMidi({ header: { format: 1, numTracks: 2, ticksPerBeat: 100 }, tracks }, { running: true }),
  );

  test('a tempo in one track times the notes of another', () => {
    const { events, duration } = readMidi(data);
    expect(events.map(({ time, data1 }) => [time, data1])).toEqual([
      [250, 60],
      [750, 62],
      [1000, 64],
    ]);
    expect(duration).toBe(1250);
  });

  test('a file that is cut short keeps its notes', () => {
    expect(readMidi(data.subarray(0, -4)).events).toHaveLength(3);
  });
});

test('MIDI and MP3 are found inside RIFF wrappers', () => {
  const chunk = (name, body) =>
    Buffer.concat([Buffer.from(name), Buffer.from(Uint32Array.of(body.length).buffer), body]);
  const riff = (form, ...chunks) => chunk('RIFF', Buffer.concat([Buffer.from(form), ...chunks]));
  const midi = riff('RMID', chunk('data', song(120, [{ program: 0, notes: 'C4 - - -' }])));
  const mp3 = riff('WAVE', chunk('fmt ', Buffer.alloc(30, '5500', 'hex')), chunk('data', file('tone.mp3')));
  expect(readClip(midi)).toMatchObject({ format: 'midi', duration: 500 });
  expect(readClip(mp3)).toMatchObject({ format: 'mp3', duration: readClip(file('tone.mp3')).duration });
});

describe('tone sequences', () => {
  const read = (...bytes) => readToneSequence(Int8Array.of(-2, 1, ...bytes));

  test('a tone lasts duration * 240000 / (resolution * tempo)', () => {
    expect(summary(read(69, 16))).toEqual([[440, 500]]);
    expect(summary(read(-3, 15, -4, 96, 81, 12, -1, 24, -9, 4, 57, 96))).toEqual([
      [880, 500],
      [0, 1000],
      [220, 16000],
    ]);
  });

  test('blocks nest, and a volume outlasts its block', () => {
    const clip = read(-5, 0, 69, 8, -8, 50, -6, 0, -5, 1, -7, 0, -7, 0, -6, 1, -7, 1, 60, 8);
    expect(clip.tones.map(({ volume }) => volume)).toEqual([1, 0.5, 0.5]);
  });

  test.each([
    [[]],
    [[60]],
    [[60, 0]],
    [[-3, 4, 60, 8]],
    [[-7, 0]],
    [[-5, 0, -7, 0, -6, 0, -7, 0]],
    [[-8, 101]],
    [[-9, 1, 60, 8]],
  ])('%j is invalid', (bytes) => {
    expect(() => read(...bytes)).toThrow(SoundError);
  });

  test('blocks that double a hundred times are refused', () => {
    const blocks = Array.from({ length: 100 }, (_, n) => [-5, n + 1, -7, n, -7, n, -6, n + 1]).flat();
    expect(() => read(-5, 0, -8, 1, -6, 0, ...blocks, -7, 100)).toThrow('too long');
  });
});

const ringTone = (loops) => {
  const head = '00000010 0100101 0 0011101 001 0001 01000001 00000001';
  const pattern = `000 00 ${loops} 00000110  100 01100  011 01  001 1010 010 00  010 00  001 1010 011 01  001 0000 100 00`;
  const bytes = `${head}${pattern}00000000`.replaceAll(' ', '').match(/.{8}/g);
  return Uint8Array.from(bytes, (byte) => parseInt(byte, 2));
};

test('a ringing tone has tempo, scales, dotted notes, rests and loops', () => {
  const once = [
    [880, 600],
    [440, 450],
    [0, 150],
  ];
  expect(summary(readRingTone(ringTone('0000')))).toEqual(once);
  expect(summary(readRingTone(ringTone('0001')))).toEqual([...once, ...once]);
  expect(readRingTone(ringTone('1111')).repeatFrom).toBe(0);
});

test('seeded mutations of every format are refused or play finite samples', async () => {
  const random = new SeededRandom(4);
  const originals = [
    ...readdirSync('test/audio/files')
      .filter((name) => !/README|decoded/.test(name))
      .map((name) => [readClip, file(name)]),
    [
      readClip,
      song(480, [
        { program: 30, notes: 'C4 E4+G4 . A7' },
        { program: 'drums', notes: 'k s' },
      ]),
    ],
    [readClip, Uint8Array.of(-2, 1, -3, 30, -5, 0, 64, 8, -6, 0, -7, 0, -9, 3, 60, 1)],
    [readRingTone, ringTone('0011')],
  ];
  let refused = 0;
  const rounds = Number(process.env.MUTATIONS ?? 360);
  for (let n = 0; n < rounds; n++) {
    const [read, original] = originals[n % originals.length];
    const data = original.slice(0, random.below(4) === 0 ? random.below(original.length) : undefined);
    for (let k = random.below(4); k >= 0; k--)
      data[random.below(k % 2 ? data.length : 64)] = [0, 255, random.below(256)][random.below(3)];
    let clip;
    try {
      clip = read(data);
    } catch (error) {
      if (!(error instanceof SoundError)) throw error;
      refused++;
      continue;
    }
    expect(clip.duration).toBeLessThan(Infinity);
    const { peak } = await listen([play(clip, { loops: -1 })], 60);
    expect(peak(0, 60)).toBeLessThanOrEqual(1);
  }
  expect(refused).toBeGreaterThan(rounds / 20);
  expect(refused).toBeLessThan(rounds / 2);
});
