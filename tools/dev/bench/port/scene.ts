import type { Graphics } from 'softkey/midp';

const SINE = new Int32Array(256);
for (let i = 0; i < 128; i++) {
  const p = i * (128 - i);
  SINE[i] = (16 * p * 65536) / (5 * 128 * 128 - 4 * p);
  SINE[i + 128] = -SINE[i];
}

/** 16.16, with 256 steps to the turn. */
export function sin(angle: number): number {
  return SINE[angle & 255];
}

export class Dice {
  private state = 0x2545f491;

  roll(bound: number): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 1) % bound;
  }

  between(low: number, high: number): number {
    return low + this.roll(high - low + 1);
  }
}

export abstract class Scene {
  frame = 0;
  protected readonly dice = new Dice();
  private hash = 0x811c9dc5 | 0;

  constructor(
    protected readonly width: number,
    protected readonly height: number,
  ) {}

  abstract update(): void;

  draw(_g: Graphics): void {}

  checksum(): string {
    return (this.hash >>> 0).toString(16).padStart(8, '0');
  }

  protected mix(value: number): void {
    this.hash = Math.imul(this.hash ^ value, 0x01000193);
    this.hash ^= this.hash >>> 15;
  }
}
