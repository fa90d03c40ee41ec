import { STUCK } from '../session/stuck';
import type { Failure } from './episode';
import { Search, type SearchSetup } from './search';
import { foldRepeats } from './shrink-flow';

export interface MonkeyResult {
  readonly time: number;
  readonly moves: number;
  readonly screens: number;
  /** The places in the code that it reached. */
  readonly coverage: ReadonlySet<string>;
  /** Whether the handset took up its profile's `growth`. */
  readonly hasGrown: boolean;
  readonly failure: Failure | null;
}

/** Plays a midlet until its time is used up or it fails. `onFault` is called before a failure is shrunk. */
export async function playMonkey(
  setup: SearchSetup,
  onFault?: (problem: string) => void,
): Promise<MonkeyResult> {
  const search = new Search(setup);
  let failure: Failure | null = null;
  while (failure === null) {
    const finding = await search.next();
    if (finding === null) break;
    // Each replay of a script that is stuck takes the guard's whole limit of real time, as may each queued episode.
    if (finding.problem.includes(STUCK)) {
      failure = { steps: foldRepeats(finding.steps), message: finding.message };
    } else {
      onFault?.(finding.problem);
      failure = await setup.playerFor(0).examine(finding);
    }
  }
  const { played: time, moves, hasGrown, archive } = search;
  return {
    time,
    moves,
    screens: archive.screens.size,
    coverage: new Set(archive.places.keys()),
    hasGrown,
    failure,
  };
}
