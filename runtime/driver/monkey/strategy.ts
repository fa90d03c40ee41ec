import { type Profile, SeededRandom } from '#kernel';
import type { WrittenStep } from '../steps/steps';
import type { Archive } from './archive';
import { CodeBreaker } from './code-breaker';
import type { Episode, Outcome } from './episode';
import { type Position, positionBefore, timeAt } from './play-tree';
import type { Extreme, Records } from './records';
import { type StyleName, type Tactic, anyOf, pickWeighted } from './styles';

/**
 * How long an episode of each style lasts, how often the style is chosen when exploring and when beating a record,
 * and whether a lane may keep to it for more episodes.
 */
const STYLES: Record<StyleName, { span: number; exploring: number; climbing: number; isKept?: true }> = {
  varied: { span: 6000, exploring: 4, climbing: 1 },
  steering: { span: 8000, exploring: 6, climbing: 12, isKept: true },
  idling: { span: 20_000, exploring: 1, climbing: 1, isKept: true },
  repeating: { span: 6000, exploring: 1, climbing: 2, isKept: true },
  confirming: { span: 4000, exploring: 3, climbing: 1 },
  browsing: { span: 4000, exploring: 3, climbing: 0 },
  imitating: { span: 8000, exploring: 0, climbing: 5, isKept: true },
  keyRuns: { span: 30_000, exploring: 0, climbing: 0 },
  extending: { span: 22_000, exploring: 0, climbing: 0 },
};
/** A script cannot go back cheaply to where its game went wrong, so it keeps to a way of playing so much longer. */
const SCRIPT_STRETCH = 3;
/** A lane that finds nothing for so long branches off elsewhere. A script's branch costs a replay, so it waits longer. */
const PATIENCE_MS = { java: 8000, script: 30_000 };
/** The share of the branches that set out to beat a record. */
const CLIMBING_SHARE = 0.45;
/** A record that is worth less than this does not keep a lane going. */
const LEAST_WORTH = 0.3;
/** One branch in so many plays on for minutes, since some faults only come after long play in which nothing is new. */
const ONE_LONG_LANE_IN = 12;
/** How often a Java midlet that has exited is launched again, which costs all its compiled code. */
const RESTART_ODDS = 0.15;
/** No line of play goes on for longer, so that any can be replayed and shrunk. */
const LONGEST_LINE_MS = 60 * 60_000;

/** One of the lines of play that go on side by side. */
export interface Lane {
  readonly index: number;
  tip: Position | null;
  /** How much longer it plays unless it finds something. */
  patience: number;
  /** The tactic to keep to, because it has just paid. */
  tactic: Tactic | null;
  /** The record that it is out to beat. */
  goal: Extreme | null;
}

/** What an episode has added. */
interface News {
  /** The moments that showed a place or a screen that was never seen before. */
  readonly discoveries: ReadonlySet<Position>;
  /** Each record that it beat, with the moves that led up to each time. */
  readonly beaten: ReadonlyMap<Extreme, readonly WrittenStep[][]>;
}

/** Decides where each lane plays, in which style, and for how long. */
export class Strategy {
  readonly #random: SeededRandom;
  readonly #codes: CodeBreaker;
  readonly #patience: number;
  #discoveredAt = 0;

  constructor(
    private readonly setup: {
      readonly profile: Profile;
      readonly seed: number;
      readonly hasCheckpoints: boolean;
    },
    private readonly archive: Archive,
    private readonly records: Records,
  ) {
    this.#random = new SeededRandom(setup.seed ^ 0x73656172);
    this.#codes = new CodeBreaker(setup.profile);
    this.#patience = PATIENCE_MS[setup.hasCheckpoints ? 'java' : 'script'];
  }

  /** The next episode of a lane, which it first moves to another branch if its patience has run out. */
  plan(lane: Lane): Pick<Episode, 'seed' | 'tactic' | 'interruptions' | 'span'> {
    const random = this.#random;
    const branches = lane.patience <= 0 || timeAt(lane.tip) > LONGEST_LINE_MS;
    if (branches) this.#branch(lane);
    const tactic = lane.tactic ?? this.#nextTactic(lane);
    const isUndisturbed = lane.tip === null || lane.goal !== null || tactic.style === 'extending';
    const { span, isKept } = STYLES[tactic.style];
    return {
      seed: random.nextInt(),
      tactic,
      interruptions: isUndisturbed ? 0 : anyOf(random, branches ? [0, 0, 0, 1, 2, 4] : [0, 0, 0, 0, 0, 1]),
      span: span * (isKept && !this.setup.hasCheckpoints ? SCRIPT_STRETCH : 1),
    };
  }

  /** Decides how a lane goes on after an episode. */
  judge(lane: Lane, tactic: Tactic, outcome: Outcome, { discoveries, beaten }: News): void {
    const hasDiscovered = discoveries.size > 0;
    if (STYLES[tactic.style].climbing > 0) for (const [extreme, runs] of beaten) extreme.credit(tactic, runs);
    this.#codes.note(tactic, outcome, discoveries, this.#staleness > 0.25);
    if (hasDiscovered) this.#discoveredAt = this.archive.played;

    const random = this.#random;
    const { goal } = lane;
    const isWorthy = (extreme: Extreme): boolean => this.records.worthOf(extreme) >= LEAST_WORTH;
    const hasPaid =
      hasDiscovered ||
      (goal === null ? [...beaten.keys()].some(isWorthy) && random.below(2) === 0 : beaten.has(goal));
    lane.patience -= outcome.played;
    if (hasPaid) lane.patience = Math.max(lane.patience, this.#patienceFor(goal));
    const { hasCheckpoints } = this.setup;
    // A clock beats its record for ever, so even success ends a lane now and then.
    const isDone =
      goal !== null && (beaten.has(goal) ? random.below(10) === 0 : hasCheckpoints && goal.isFarOff);
    const staysOut = outcome.hasExited && hasCheckpoints && random.next() >= RESTART_ODDS;
    if (!outcome.goesOn || staysOut || (isDone && !hasDiscovered)) lane.patience = 0;
    // What came after the record may have been the end of the game.
    else if (goal !== null && beaten.has(goal) && hasCheckpoints && goal.isFarOff) lane.tip = goal.position;
    const isKept = STYLES[tactic.style].isKept && random.next() < (hasPaid ? 0.85 : 0.4);
    lane.tactic = isKept ? tactic : null;
  }

  #branch(lane: Lane): void {
    const random = this.#random;
    const extension = this.#codes.nextExtension(this.archive.played);
    if (extension !== null)
      return void Object.assign(lane, {
        tip: extension.from,
        tactic: extension.tactic,
        goal: null,
        patience: 0,
      });
    const { hasCheckpoints } = this.setup;
    const cost = (time: number): number => 1 + time / (hasCheckpoints ? 600_000 : 60_000);
    lane.goal = (random.next() < CLIMBING_SHARE && this.records.pick(random, cost)) || null;
    const { goal } = lane;
    const position = goal?.position ?? (random.below(20) > 0 ? this.archive.pick(random, cost) : null);
    // The moment itself may be past saving, with the ball already lost.
    const lead = goal === null ? anyOf(random, [0, 0, 0, 0, 1000, 3000]) : random.below(goal.failures) * 1500;
    lane.tip = positionBefore(position, timeAt(position) - (random.below(3) > 0 ? lead : 0));
    lane.tactic = goal !== null && random.below(3) === 0 ? goal.tactic : null;
    const isLong = random.below(ONE_LONG_LANE_IN) === 0;
    // A replay must be worth its cost.
    lane.patience = Math.max(
      isLong ? 90_000 + this.archive.played / 30 : this.#patienceFor(goal),
      hasCheckpoints ? 0 : timeAt(lane.tip),
    );
  }

  /** A record is given the time that the last one took, and more with each failure. */
  #patienceFor(goal: Extreme | null): number {
    if (goal === null) return this.#patience;
    return this.#patience * (1 + goal.failures / 4) + Math.min(goal.gap, 40_000);
  }

  /** From 0 to 1. It grows for as long as nothing new turns up. */
  get #staleness(): number {
    return (this.archive.played - this.#discoveredAt) / (this.archive.played + 5 * 60_000);
  }

  #nextTactic({ tip, goal }: Lane): Tactic {
    const random = this.#random;
    const runs = goal === null ? this.#codes.nextRuns(random, this.#staleness) : null;
    if (runs !== null) return runs;
    const odds = (style: StyleName): number => STYLES[style][goal === null ? 'exploring' : 'climbing'];
    const styles = Object.keys(STYLES) as StyleName[];
    const style = tip === null && random.below(2) === 0 ? 'confirming' : pickWeighted(random, styles, odds)!;
    const variant = random.nextInt();
    if (style !== 'imitating') return { style, variant };
    const moves = [...goal!.winningMoves];
    return { style: moves.length > 0 ? style : 'steering', variant, moves };
  }
}
