import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import { cosine, sine, toFixed } from './engine/fixed';

const { abs, round, sqrt } = Math;

/** Integer maths. A whole turn is 4096, and so is a sine of 1. */
export class Util3D {
  private constructor() {}

  /** The nearest integer to the root. The sign of `p` is ignored. */
  static sqrt(p: number): number {
    return round(sqrt(abs(p | 0)));
  }

  static sin(p: number): number {
    return toFixed(sine(p));
  }

  static cos(p: number): number {
    return toFixed(cosine(p));
  }
}

declareFacts(Util3D, { neverBlocks: ALL_MEMBERS });
