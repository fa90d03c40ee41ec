import { toInt, toLong } from './casts';

/** What the boxes of numbers share. */
export abstract class JavaNumber {
  abstract doubleValue(): number;

  floatValue(): number {
    return Math.fround(this.doubleValue());
  }

  longValue(): bigint {
    return toLong(this.doubleValue());
  }

  intValue(): number {
    return toInt(this.doubleValue());
  }

  shortValue(): number {
    return (this.intValue() << 16) >> 16;
  }

  byteValue(): number {
    return (this.intValue() << 24) >> 24;
  }
}

/** Makes `valueOf` give one box for each small value, as Java's boxing promises. */
export function smallBoxes<Box>(make: (value: number) => Box): (value: number) => Box {
  const boxes = new Map<number, Box>();
  return (value) => {
    if (value < -128 || value > 127) return make(value);
    let box = boxes.get(value);
    if (box === undefined) boxes.set(value, (box = make(value)));
    return box;
  };
}
