import { handedOut } from '#api/handed-out';
export const QUEUED = 1;

/** A part of the handset that lights up. */
export interface Region {
  getID(): number;
  getColor(): number;
  setColor(colorOrRed: number, green?: number, blue?: number): number;
  getControl(): number;
  releaseControl(): void;
  toString(): string;
}

/** What the API gives for a region that the handset lacks. It ignores every request. */
export class BlankRegion implements Region {
  static readonly interfaces = ['com/motorola/funlight/Region'];

  getID(): number {
    return 0;
  }

  getColor(): number {
    return 0;
  }

  setColor(): number {
    return QUEUED;
  }

  getControl(): number {
    return QUEUED;
  }

  releaseControl(): void {}

  toString(): string {
    return 'Blank';
  }
}

handedOut(BlankRegion);
