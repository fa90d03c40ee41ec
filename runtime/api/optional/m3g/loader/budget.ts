import { currentPhone } from '#kernel';
import { IOException } from '#api/java/io/exceptions';

/** The limits of one call of `Loader.load`, over the file and all that it refers to. */
export const MOST = {
  /** Compressed data counts as it inflates. */
  'bytes of data': 32 << 20,
  files: 1024,
  /** Submeshes, morph targets, the ranges of bones and user parameters count too. */
  objects: 200_000,
  'vertices in the ranges of bones': 1 << 24,
};

// The limits on the tracks of one object, the levels of a tree of nodes, and a chain of external references.
export const MOST_TRACKS = 1024;
export const MOST_NESTING = 256;
export const MOST_NESTED_FILES = 32;

export function checkLimit(count: number, most: number, what: string): void {
  if (count > most) throw new IOException(`The model has more than ${most} ${what}`);
}

/** What one call of `Loader.load` has used. */
export class Budget {
  readonly #used: Partial<Record<keyof typeof MOST, number>> = {};
  #memory = 0;
  /** For each object so far, the levels of the tree that it heads. */
  readonly nesting = new Map<object, number>();

  spend(what: keyof typeof MOST, amount: number): void {
    checkLimit((this.#used[what] = (this.#used[what] ?? 0) + amount), MOST[what], what);
  }

  /** The heap's own account cannot see objects that the loader alone holds, so they are added up here. */
  hold(bytes: number): void {
    const { heap, profile } = currentPhone();
    checkLimit(
      (this.#memory += bytes),
      profile.growth?.heap ?? heap.limit,
      'bytes of objects, which fill the heap',
    );
  }
}
