import { frequencyOf } from '../maths';
import { SoundError } from '../sound-error';
import type { ToneClip } from '../types';
import { Tune } from './tune';

const { min } = Math;

const COMMAND = { ringingTone: 0x25, unicode: 0x22, sound: 0x1d };
const SONG = { basic: 1, temporary: 2 };
const INSTRUCTION = { note: 1, scale: 2, style: 3, tempo: 4, volume: 5 };
const OPERAND_BITS = [0, 9, 2, 2, 5, 4];
const LOOP_FOR_EVER = 15;
const TEMPOS = [
  25, 28, 31, 35, 40, 45, 50, 56, 63, 70, 80, 90, 100, 112, 125, 140, 160, 180, 200, 225, 250, 285, 320, 355,
  400, 450, 500, 565, 635, 715, 800, 900,
];
/** Plain, dotted, double dotted and two thirds. */
const LENGTH_FACTORS = [1, 1.5, 1.75, 2 / 3];
/** The part of a note that sounds: natural, continuous, staccato and a reserved style. */
const SOUNDING_PARTS = [0.9, 1, 0.5, 0.9];
const DEFAULT_VOLUME = 7;

type Instruction = readonly [id: number, operand: number];

export function isRingTone(data: Uint8Array): boolean {
  return data[0] < 8 && data[1] >> 1 === COMMAND.ringingTone;
}

/** Reads an over-the-air ringing tone of Nokia's Smart Messaging. */
export function readRingTone(data: Uint8Array): ToneClip {
  let position = 16;
  const bits = (count: number): number => {
    let value = 0;
    for (let n = 0; n < count; n++, position++) {
      value = (value << 1) | ((data[position >> 3] >> (7 - (position & 7))) & 1);
    }
    return value;
  };

  if (!isRingTone(data)) throw new SoundError('The data is not a ringing tone');
  const unicode = data[2] >> 1 === COMMAND.unicode;
  if (unicode) position += 8;
  const song = bits(7) === COMMAND.sound ? bits(3) : 0;
  if (song !== SONG.basic && song !== SONG.temporary) throw new SoundError('The ringing tone holds no song');
  const titleLength = song === SONG.basic ? bits(4) : 0;
  position += titleLength * (unicode ? 16 : 8);

  const readPattern = (count: number): Instruction[] => {
    const pattern: Instruction[] = [];
    while (pattern.length < count) {
      const id = bits(3);
      const operand = bits(OPERAND_BITS[id] ?? 0);
      // Converters often count an instruction too many, and handsets play what there is.
      if (!OPERAND_BITS[id] || position > data.length * 8) break;
      pattern.push([id, operand]);
    }
    return pattern;
  };

  const tune = new Tune();
  let [scale, style, tempo, volume] = [1, 0, 63, DEFAULT_VOLUME];
  const perform = ([id, operand]: Instruction): void => {
    if (id === INSTRUCTION.scale) scale = operand;
    else if (id === INSTRUCTION.style) style = operand;
    else if (id === INSTRUCTION.tempo) tempo = TEMPOS[operand];
    else if (id === INSTRUCTION.volume) volume = operand;
    else {
      const note = operand >> 5;
      const length = (240_000 / tempo / (1 << ((operand >> 2) & 7))) * LENGTH_FACTORS[operand & 3];
      const sounding = note >= 1 && note <= 12 ? length * SOUNDING_PARTS[style] : 0;
      // Note 1 is C, and the A of the lowest scale is 440 Hz.
      if (sounding > 0)
        tune.add(frequencyOf(59 + note + 12 * scale), sounding, min(1, volume / DEFAULT_VOLUME));
      if (sounding < length) tune.add(0, length - sounding);
    }
  };

  const patterns: Instruction[][] = [[], [], [], []];
  for (let left = bits(8); left > 0 && position < data.length * 8; left--) {
    position += 3;
    const [id, loops, count] = [bits(2), bits(4), bits(8)];
    if (count > 0) patterns[id] = readPattern(count);
    const first = tune.tones.length;
    patterns[id].forEach(perform);
    if (loops === LOOP_FOR_EVER) return tune.toClip(first);
    tune.repeat(first, loops);
  }
  return tune.toClip();
}
