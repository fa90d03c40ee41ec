import type { Profile, Size } from '#kernel';

/**
 * One piece of evidence about the handset for which a midlet was made. Its points are on one scale with a
 * profile's `prior`: about 3 outweigh the usual handset, and about 10 settle the matter.
 */
export interface Clue {
  /** Of the clues from one source only the best counts, so that ten backdrops weigh no more than the first few. */
  readonly source: string;
  /** A clause for the explanation, such as `its file name says 176x208`. Weak clues have none. */
  readonly why?: string;
  points(handset: Profile): number;
  /** The size that it speaks of, if it is a clue to the screen. */
  readonly area?: Size;
  /** Set if `area` is that of the Canvas between the handset's bars. */
  readonly isCanvas?: boolean;
  /** Set if a handset may be given a screen of `area`, where none has one. */
  readonly isScreen?: boolean;
  /** Set if somebody wrote that size down, so that a screen which is nearly right will not do. */
  readonly isStated?: boolean;
  /** Set if it speaks of the maker or the model, so that the midlet knows that handset's faults. */
  readonly isOfMaker?: boolean;
  /** Set if it leaves so little doubt that the code and the images need not be read. */
  readonly isDecisive?: boolean;
}

export function makerClue(source: string, maker: string, weight: number, why?: string): Clue {
  return {
    source: `${source} of ${maker}`,
    why,
    isOfMaker: why !== undefined,
    points: (handset) => (handset.maker === maker ? weight : 0),
  };
}
