import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { readSound } from '#api/javax/microedition/media/speaker';
import { Tune } from '#audio/formats/tune';
import { type Clip, charge } from '#kernel';
import { Playable } from './playable';

type Values = number | Int32Array;

const listOf = (values: Values): number[] =>
  typeof values === 'number' ? [values | 0] : [...notNull(values)];

function clipOf(frequencies: number[], durations: number[]): Clip {
  if (frequencies.length !== durations.length || [...frequencies, ...durations].some((value) => value < 0))
    throw new IllegalArgumentException('Each tone needs two frequencies and a duration');
  charge(durations.length);
  const tune = new Tune();
  readSound(
    () => durations.forEach((duration, i) => tune.add(frequencies[i], duration, 0.5)),
    IllegalArgumentException,
  );
  return tune.toClip();
}

/** Two tones at once, or a tune of such pairs. Frequencies are in hertz, and durations in milliseconds. */
export class DualTone extends Playable {
  constructor(first: Values, second: Values, duration: Values, priority: number, vibration: number) {
    super(
      [first, second].map((frequencies) => clipOf(listOf(frequencies), listOf(duration))),
      priority,
      vibration,
    );
  }
}
