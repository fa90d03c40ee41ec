import type { Size } from '#kernel';

/**
 * How much a midlet depends on a class. It is `optional` if the code copes without it or never reaches it,
 * and `conditional` if the code seems to use it only after finding out which handset it is on.
 */
export type Need = 'needed' | 'conditional' | 'optional';

/** What a suite's code names outside itself. */
export interface Usage {
  /** The classes that are not in the suite, such as `java/util/Vector`. */
  readonly classes: ReadonlyMap<string, Need>;
  /**
   * The members that it needs and does not declare, each with the classes outside the suite from which it
   * may come. A script's have no descriptor, and any class that the script names may be their owner.
   */
  readonly members: readonly {
    readonly label: string;
    readonly owners: readonly string[];
    readonly name: string;
    readonly descriptor?: string;
  }[];
  readonly floatingPoint: boolean;
}

/** The numbers in one method that may be key codes. */
export interface KeyCodes {
  readonly codes: ReadonlySet<number>;
  /** They are `handled` if the method is known to be given a key. */
  readonly use: 'handled' | 'compared' | 'stored';
}

/** The numbers in the code that may say for which handset it was written. */
export interface Constants {
  readonly keyCodes: readonly KeyCodes[];
  /** The rectangles at the origin that it passes to a call, as in `fillRect(0, 0, 176, 208)`. */
  readonly rectangles: readonly Size[];
  /** Other pairs of numbers that stand side by side. */
  readonly pairs: readonly Size[];
}

/** A suite's code, in either language. Only `usage` reads all of it, so that choosing a handset is quick. */
export interface Code {
  /** Whether it draws text by fixed numbers, which were meant for fonts that we do not know. */
  placesTextBlindly(): boolean;
  takesPointer(): boolean;
  takesKeys(): boolean;
  constants(): Constants;
  /** Unless it `isExact`, which takes longer, what only dead methods use may count as needed. */
  usage(isExact: boolean): Usage;
}
