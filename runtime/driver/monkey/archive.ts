import type { SeededRandom } from '#kernel';
import type { Move } from './episode';
import { MOST_HITS } from './hit-counter';
import { type Position, type Segment, timeAt } from './play-tree';
import { pickWeighted } from './styles';

/** Screens are named by text that the midlet makes up, so there may be no end to them. */
const MOST_SCREENS = 2000;
/** What was first seen after this much play took some finding. */
const EASY_MS = 20_000;
/** How much it is worth to go on from the first sighting of each kind, and from the one with the most hits. */
const WORTH = {
  place: { first: 1, best: 0.5 },
  screen: { first: 2, best: 0 },
  value: { first: 0.7, best: 0 },
};

/** A moment of play from which the search may branch. */
export interface Branch {
  readonly position: Position;
  picks: number;
}

export interface Feature {
  readonly kind: keyof typeof WORTH;
  /** How much had been played when it was first seen. */
  readonly foundAt: number;
  /** How many episodes have seen it, and the last of them. */
  episodes: number;
  lastSeenIn: Segment;
  /** Where it was seen soonest after the launch, and where a line had seen it most often. */
  first: Branch;
  best: Branch;
  hits: number;
}

/** Keeps, for each place in the code, screen and value of a field, the moments that showed it, as in Go-Explore. */
export class Archive {
  readonly places = new Map<string, Feature>();
  readonly screens = new Map<string, Feature>();
  /** For each counter that takes few values, such as a menu's cursor or a level. */
  readonly values = new Set<Map<number, Feature>>();
  /** The places that need no more counting, in the order in which they became so. */
  readonly saturated: string[] = [];
  /** How much has been played. */
  played = 0;

  /** Says whether a move showed a place or a screen that was never seen before. */
  add({ places, look }: Move, branch: Branch): boolean {
    const known = this.places.size + this.screens.size;
    for (const [place, hits] of places) {
      // Whether a player still reports a saturated place depends on what else it has played.
      if (this.places.get(place)?.hits === MOST_HITS) continue;
      const feature = this.see(this.places, place, 'place', branch);
      if (hits > feature.hits) [feature.hits, feature.best] = [hits, branch];
      if (hits === MOST_HITS) this.saturated.push(place);
    }
    if (look !== null && this.screens.size < MOST_SCREENS)
      this.see(this.screens, look.screen, 'screen', branch);
    return this.places.size + this.screens.size > known;
  }

  see<Name>(features: Map<Name, Feature>, name: Name, kind: Feature['kind'], branch: Branch): Feature {
    const { segment } = branch.position;
    let feature = features.get(name);
    if (feature === undefined) {
      const seen = { foundAt: this.played, episodes: 1, lastSeenIn: segment };
      features.set(name, (feature = { kind, ...seen, first: branch, best: branch, hits: 0 }));
    }
    if (feature.lastSeenIn !== segment)
      [feature.lastSeenIn, feature.episodes] = [segment, feature.episodes + 1];
    if (timeAt(branch.position) < timeAt(feature.first.position) / 2) feature.first = branch;
    return feature;
  }

  /** Prefers what is rare, was hard to find and has seldom been tried. `cost` is that of getting to a phone time. */
  pick(random: SeededRandom, cost: (time: number) => number): Position | null {
    const worths = new Map<Branch, number>();
    const offer = (branch: Branch, worth: number): void => {
      if (worth > (worths.get(branch) ?? 0)) worths.set(branch, worth);
    };
    for (const features of [this.places, this.screens, ...this.values]) {
      for (const { kind, foundAt, episodes, first, best, hits } of features.values()) {
        const rarity = Math.sqrt((1 + foundAt / EASY_MS) / episodes);
        offer(first, WORTH[kind].first * rarity);
        if (hits < MOST_HITS) offer(best, WORTH[kind].best * rarity);
      }
    }
    const picked = pickWeighted(
      random,
      [...worths.keys()],
      (branch) => (worths.get(branch)! / (1 + branch.picks)) ** 2 / cost(timeAt(branch.position)),
    );
    if (picked !== undefined) picked.picks++;
    return picked?.position ?? null;
  }
}
