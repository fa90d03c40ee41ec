import { type Profile, SeededRandom } from '#kernel';
import { Archive } from './archive';
import { CodeBreaker } from './code-breaker';
import type { Episode, Finding, Outcome, Player } from './episode';
import { type Experience, noExperience } from './explorer';
import { type Position, type Segment, positionBefore, routeTo, timeAt } from './play-tree';
import { type StyleName, type Tactic, anyOf } from './styles';

/** The search begins with two lanes, which go deep soon, and opens one more after each `everyMs` of play. */
const LANES = { first: 2, everyMs: 8 * 60_000, most: 64 };
const SPAN_MS: Record<StyleName, number> = {
  varied: 15_000,
  steering: 25_000,
  idling: 60_000,
  repeating: 15_000,
  confirming: 5000,
  keyRuns: 30_000,
  extending: 22_000,
};
const STYLE_MIX = Object.entries({ varied: 4, steering: 9, idling: 2, repeating: 2, confirming: 2 }).flatMap(
  ([style, share]) => Array<StyleName>(share).fill(style as StyleName),
);
/** A lane that finds nothing for so long branches off elsewhere. */
const PATIENCE_MS = 40_000;
/** No line of play goes on for longer, so that any can be replayed and shrunk. */
const LONGEST_LINE_MS = 60 * 60_000;
const MOST_SNAPSHOTS = 200;

export interface SearchSetup {
  readonly profile: Profile;
  readonly seed: number;
  /** The phone time to play, over all the lines of play. */
  readonly span: number;
  /** Whether a branch starts from a checkpoint, or has to replay its way from the launch. */
  readonly hasCheckpoints: boolean;
  /** It may give any player at any time. A lane that keeps its player saves the cost of a route. */
  readonly playerFor: (lane: number) => Player;
}

interface Lane {
  readonly index: number;
  tip: Position | null;
  /** The player whose session is at the tip. */
  player: Player | null;
  /** How much longer it plays unless it finds something. */
  patience: number;
  /** The tactic to keep to, because it has just paid. */
  tactic: Tactic | null;
}

type Plan = Omit<Episode, 'route' | 'saturated'>;

interface Pending {
  readonly lane: Lane;
  readonly plan: Plan;
  readonly outcome: Promise<Outcome>;
}

/**
 * Plays several lines of play at once, and branches from the moments that showed progress. It takes the outcomes
 * in the order in which it planned the episodes, so the number of players and their speed change nothing.
 */
export class Search {
  readonly archive = new Archive();
  /** The places in the code that any move has reached. */
  readonly coverage = new Set<string>();
  played = 0;
  moves = 0;
  hasGrown = false;
  readonly #experience: Experience = noExperience();
  readonly #random: SeededRandom;
  readonly #pending: Pending[] = [];
  readonly #withSnapshots: Segment[] = [];
  /** How many of the saturated places each player has been told of. */
  readonly #told = new Map<Player, number>();
  readonly #codes: CodeBreaker;
  #lanes = 0;
  #discoveredAt = 0;

  constructor(private readonly setup: SearchSetup) {
    this.#random = new SeededRandom(setup.seed ^ 0x73656172);
    this.#codes = new CodeBreaker(setup.profile);
  }

  /** Plays until the time is used up, or to the next fault. */
  async next(): Promise<Finding | null> {
    for (;;) {
      const wanted = Math.min(LANES.most, LANES.first + Math.floor(this.played / LANES.everyMs));
      while (this.#lanes < wanted)
        this.#plan({ index: this.#lanes++, tip: null, player: null, patience: 0, tactic: null });
      const pending = this.#pending.shift();
      if (pending === undefined) return null;
      const outcome = await pending.outcome;
      const { lane } = pending;
      this.#merge(pending, outcome);
      const finding = outcome.fault && {
        ...outcome.fault,
        steps: routeTo(lane.tip, true).steps,
        exits: new Set(this.#experience.exits),
      };
      this.#plan(lane);
      if (finding !== null) return finding;
    }
  }

  #plan(lane: Lane): void {
    const random = this.#random;
    const left = this.setup.span - this.#pending.reduce((sum, { plan }) => sum + plan.span, this.played);
    if (left <= 0) return;
    const branches = lane.patience <= 0 || timeAt(lane.tip) > LONGEST_LINE_MS;
    if (branches) this.#branch(lane);
    const tactic = lane.tactic ?? this.#nextTactic(lane.tip === null);
    const plan: Plan = {
      lane: lane.index,
      seed: random.nextInt(),
      tactic,
      interruptions:
        lane.tip === null || tactic.style === 'extending'
          ? 0
          : anyOf(random, branches ? [0, 0, 0, 1, 2, 4] : [0, 0, 0, 0, 0, 1]),
      span: Math.min(left, SPAN_MS[tactic.style]),
      experience: { exits: new Set(this.#experience.exits), choices: new Map(this.#experience.choices) },
    };
    const outcome = this.#play(lane, plan);
    // It is awaited in its turn, unless a fault ends the search before that.
    outcome.catch(() => {});
    this.#pending.push({ lane, plan, outcome });
  }

  #play(lane: Lane, plan: Plan): Promise<Outcome> {
    const player = this.setup.playerFor(lane.index);
    const route = player === lane.player ? null : routeTo(lane.tip);
    const saturated = this.archive.saturated.slice(this.#told.get(player) ?? 0);
    this.#told.set(player, this.archive.saturated.length);
    lane.player = player;
    return player.play({ ...plan, route, saturated });
  }

  #branch(lane: Lane): void {
    const random = this.#random;
    const extension = this.#codes.nextExtension(this.played);
    if (extension !== null)
      return void Object.assign(lane, {
        tip: extension.from,
        tactic: extension.tactic,
        player: null,
        patience: 0,
      });
    const { hasCheckpoints } = this.setup;
    const cost = (time: number): number => 1 + time / (hasCheckpoints ? 10 * PATIENCE_MS : PATIENCE_MS);
    const branch = random.below(10) > 0 ? this.archive.pick(random, cost) : undefined;
    const position = branch?.position ?? null;
    // The moment itself may be past saving, with the ball already lost.
    const lead = anyOf(random, [0, 0, 0, 1000, 3000]);
    lane.tip = positionBefore(position, timeAt(position) - lead);
    // A replay must be worth its cost. And some faults only come after long play in which nothing is new.
    const isLong = random.below(6) === 0;
    lane.patience = Math.max(
      isLong ? 4 * PATIENCE_MS + this.played / 20 : PATIENCE_MS,
      hasCheckpoints ? 0 : timeAt(lane.tip),
    );
    lane.player = lane.tactic = null;
  }

  /** From 0 to 1. It grows for as long as nothing new turns up. */
  get #staleness(): number {
    return (this.played - this.#discoveredAt) / (this.played + 5 * 60_000);
  }

  #nextTactic(isAtLaunch: boolean): Tactic {
    const random = this.#random;
    const runs = this.#codes.nextRuns(random, this.#staleness);
    if (runs !== null) return runs;
    const style = isAtLaunch && random.below(2) === 0 ? 'confirming' : anyOf(random, STYLE_MIX);
    return { style, variant: random.nextInt() };
  }

  #merge({ lane, plan: { tactic } }: Pending, outcome: Outcome): void {
    const { moves, snapshot, experience } = outcome;
    const steps = moves.map(({ step }) => step);
    const segment: Segment = { parent: lane.tip, steps, times: moves.map(({ time }) => time), snapshot };
    if (snapshot !== null && this.#withSnapshots.push(segment) > MOST_SNAPSHOTS)
      this.#withSnapshots.shift()!.snapshot = null;
    // Nothing goes on from a fault.
    const { discoveries, hasRecord } = this.archive.add(
      segment,
      outcome.fault ? moves.slice(0, -1) : moves,
      this.played,
    );
    this.played += Math.max(1, outcome.played);
    this.moves += moves.length;
    for (const { sightings } of moves)
      for (const [kind, name] of sightings) if (kind === 'place') this.coverage.add(name);
    this.hasGrown ||= outcome.hasGrown;
    for (const move of experience.exits) this.#experience.exits.add(move);
    for (const [move, count] of experience.choices)
      this.#experience.choices.set(move, Math.max(count, this.#experience.choices.get(move) ?? 0));
    this.#codes.note(tactic, outcome, discoveries, this.#staleness > 0.25);

    const hasPaid = discoveries.size > 0 || hasRecord;
    if (discoveries.size > 0) this.#discoveredAt = this.played;
    if (moves.length > 0) lane.tip = { segment, steps: moves.length };
    lane.patience -= outcome.played;
    if (hasPaid) lane.patience = Math.max(lane.patience, PATIENCE_MS);
    if (!outcome.goesOn) lane.patience = 0;
    const isKept =
      ['steering', 'idling'].includes(tactic.style) && this.#random.next() < (hasPaid ? 0.7 : 0.4);
    lane.tactic = isKept ? tactic : null;
  }
}
