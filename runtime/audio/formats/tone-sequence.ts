import { frequencyOf } from '../maths';
import { SoundError } from '../sound-error';
import type { ToneClip } from '../types';
import { Tune } from './tune';

/** The tags of JSR-135's tone sequences. */
export const TONE_TAGS = {
  SILENCE: -1,
  VERSION: -2,
  TEMPO: -3,
  RESOLUTION: -4,
  BLOCK_START: -5,
  BLOCK_END: -6,
  PLAY_BLOCK: -7,
  SET_VOLUME: -8,
  REPEAT: -9,
} as const;

const { SILENCE, VERSION, TEMPO, RESOLUTION, BLOCK_START, BLOCK_END, PLAY_BLOCK, SET_VOLUME, REPEAT } =
  TONE_TAGS;

/** Blocks that only play blocks can take any time to expand, and yet give no tone. */
const MAX_STEPS = 1_000_000;

type Action = () => void;

export function readToneSequence(sequence: Int8Array): ToneClip {
  let at = 0;
  const invalid = (): never => {
    throw new SoundError(`The tone sequence is invalid at byte ${at}`);
  };
  const accept = (tag: number): boolean => sequence[at] === tag && ++at > 0;
  const value = (low: number, high = 127): number =>
    sequence[at] >= low && sequence[at] <= high ? sequence[at++] : invalid();

  if (!accept(VERSION)) invalid();
  value(1, 1);
  const beatsAMinute = accept(TEMPO) ? value(5) * 4 : 120;
  const resolution = accept(RESOLUTION) ? value(1) : 64;

  const tune = new Tune();
  const blocks = new Map<number, Action[]>();
  const toDo: Action[] = [];
  const schedule = (actions: Action[]): void => {
    for (let i = actions.length - 1; i >= 0; i--) toDo.push(actions[i]);
  };
  let volume = 1;

  const event = (): Action => {
    if (accept(PLAY_BLOCK)) {
      const block = blocks.get(value(0)) ?? invalid();
      return () => schedule(block);
    }
    if (accept(SET_VOLUME)) {
      const level = value(0, 100) / 100;
      return () => (volume = level);
    }
    const times = accept(REPEAT) ? value(2) : 1;
    const note = value(SILENCE);
    const duration = (times * value(1) * 240_000) / (resolution * beatsAMinute);
    // REPEAT is how the specification writes a note that is too long for one byte.
    return () => tune.add(note === SILENCE ? 0 : frequencyOf(note), duration, volume);
  };

  while (accept(BLOCK_START)) {
    const number = value(0);
    const block = [event()];
    while (!accept(BLOCK_END)) block.push(event());
    value(number, number);
    blocks.set(number, block);
  }
  const main = [event()];
  while (at < sequence.length) main.push(event());

  schedule(main);
  for (let steps = 0; toDo.length > 0; steps++) {
    if (steps + toDo.length > MAX_STEPS) throw new SoundError('The tone sequence is too long');
    toDo.pop()!();
  }
  return tune.toClip();
}
