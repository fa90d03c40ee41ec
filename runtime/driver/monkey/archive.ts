import type { SeededRandom } from '#kernel';
import type { Move, Sighting } from './episode';
import { MOST_HITS } from './hit-counter';
import { type Position, type Segment, timeAt } from './play-tree';

/** Screens and numbers are named by text that the midlet makes up, so there may be no end to them. */
const MOST_NAMES = 2000;
/** What was first seen after this much play took some finding. */
const EASY_MS = 20_000;
/** How much it is worth to go on from the first sighting of each kind, and from the one at the highest level. */
const WORTH = {
  place: { first: 1, best: 0.5 },
  screen: { first: 2, best: 0 },
  number: { first: 0, best: 2 },
};

/** A moment of play from which the search may branch. */
export interface Branch {
  readonly position: Position;
  picks: number;
}

interface Feature {
  readonly kind: Sighting[0];
  /** How much had been played when it was first seen. */
  readonly foundAt: number;
  /** How many episodes have seen it, and the last of them. */
  episodes: number;
  lastSeenIn: Segment;
  /** Where it was seen soonest after the launch, and where at its highest level. */
  first: Branch;
  best: Branch;
  level: number;
}

/** What an episode added. */
export interface News {
  /** The moments that showed a place or a screen that was never seen before. */
  readonly discoveries: Set<Position>;
  /** Whether a number was higher than ever. */
  hasRecord: boolean;
}

/** Keeps, for each sign of progress, the moments of play that showed it, as in Go-Explore. */
export class Archive {
  readonly features = {
    place: new Map<string, Feature>(),
    screen: new Map<string, Feature>(),
    number: new Map<string, Feature>(),
  };
  /** The places that need no more counting, in the order in which they became so. */
  readonly saturated: string[] = [];

  add(segment: Segment, moves: readonly Move[], played: number): News {
    const news: News = { discoveries: new Set(), hasRecord: false };
    moves.forEach(({ sightings, time }, index) => {
      const branch: Branch = { position: { segment, steps: index + 1 }, picks: 0 };
      for (const [kind, name, level] of sightings) {
        const features = this.features[kind];
        let feature = features.get(name);
        if (feature === undefined) {
          if (kind !== 'place' && features.size === MOST_NAMES) continue;
          feature = {
            kind,
            foundAt: played,
            episodes: 1,
            lastSeenIn: segment,
            first: branch,
            best: branch,
            level: 0,
          };
          features.set(name, feature);
          if (kind !== 'number') news.discoveries.add(branch.position);
        }
        // Whether a player still reports a saturated place depends on its route, so that must change nothing.
        if (isSaturated(feature)) continue;
        if (feature.lastSeenIn !== segment)
          [feature.lastSeenIn, feature.episodes] = [segment, feature.episodes + 1];
        if (time < timeAt(feature.first.position) / 2) feature.first = branch;
        if (level <= feature.level) continue;
        [feature.level, feature.best] = [level, branch];
        if (kind === 'number') news.hasRecord = true;
        if (isSaturated(feature)) this.saturated.push(name);
      }
    });
    return news;
  }

  /** Prefers what is rare, was hard to find and has seldom been tried. `cost` is that of getting to a phone time. */
  pick(random: SeededRandom, cost: (time: number) => number): Branch | undefined {
    const worths = new Map<Branch, number>();
    const offer = (branch: Branch, worth: number): void => {
      if (worth > (worths.get(branch) ?? 0)) worths.set(branch, worth);
    };
    for (const features of Object.values(this.features)) {
      for (const feature of features.values()) {
        const { kind, foundAt, episodes, first, best } = feature;
        const rarity = Math.sqrt((1 + foundAt / EASY_MS) / episodes);
        offer(first, WORTH[kind].first * rarity);
        if (!isSaturated(feature))
          offer(best, WORTH[kind].best * (kind === 'number' ? Math.max(1, rarity) : rarity));
      }
    }
    const weighted = [...worths].map(([branch, worth]) => {
      const promise = worth / (1 + branch.picks);
      return { branch, weight: (promise * promise) / cost(timeAt(branch.position)) };
    });
    let rest = random.next() * weighted.reduce((sum, { weight }) => sum + weight, 0);
    const picked = weighted.find(({ weight }) => (rest -= weight) < 0)?.branch;
    if (picked !== undefined) picked.picks++;
    return picked;
  }
}

function isSaturated({ kind, level }: Feature): boolean {
  return kind === 'place' && level === MOST_HITS;
}
