import type { Profile } from '#kernel';
import type { WrittenStep } from '../steps/steps';
import { Archive, type Branch } from './archive';
import type { Episode, Finding, Outcome, Player } from './episode';
import { type Experience, noExperience } from './explorer';
import { LEAD_MS } from './launches';
import { type Position, type Segment, routeTo, stepsTo } from './play-tree';
import { type Extreme, Records } from './records';
import { type Lane, Strategy } from './strategy';

/** The search begins with two lanes, which go deep soon, and opens one more after each `everyMs` of play. */
const LANES = { first: 2, everyMs: 20 * 60_000, most: 64 };
export interface SearchSetup {
  readonly profile: Profile;
  readonly seed: number;
  /** The phone time to play, over all the lines of play. */
  readonly span: number;
  /** Whether a branch starts from a savepoint, or has to replay its way from the launch. */
  readonly hasCheckpoints: boolean;
  /** It may give any player at any time. A lane that keeps its player saves the cost of a replay. */
  readonly playerFor: (lane: number) => Player;
}

interface Pending {
  readonly lane: Lane;
  readonly episode: Episode;
  readonly outcome: Promise<Outcome>;
}

/**
 * Plays several lines of play at once, and branches from the moments that showed progress. It takes the outcomes
 * in the order in which it planned the episodes, so the number of players and their speed change nothing.
 */
export class Search {
  readonly archive = new Archive();
  moves = 0;
  hasGrown = false;
  readonly #records = new Records(this.archive);
  readonly #experience: Experience = noExperience();
  readonly #pending: Pending[] = [];
  /** How many of the saturated places each player has been told of. */
  readonly #told = new Map<Player, number>();
  readonly #strategy: Strategy;
  #lanes = 0;
  #episodes = 0;

  constructor(private readonly setup: SearchSetup) {
    this.#strategy = new Strategy(setup, this.archive, this.#records);
  }

  get played(): number {
    return this.archive.played;
  }

  /** Plays until the time is used up, or to the next fault. */
  async next(): Promise<Finding | null> {
    for (;;) {
      const wanted = Math.min(LANES.most, LANES.first + Math.floor(this.played / LANES.everyMs));
      while (this.#lanes < wanted)
        this.#plan({ index: this.#lanes++, tip: null, patience: 0, tactic: null, goal: null });
      const pending = this.#pending.shift();
      if (pending === undefined) return null;
      const outcome = await pending.outcome;
      const { lane } = pending;
      this.#merge(pending, outcome);
      const finding = outcome.fault && {
        ...outcome.fault,
        steps: [{ wait: `${LEAD_MS}ms` }, ...stepsTo(lane.tip)],
        exits: new Set(this.#experience.exits),
      };
      this.#plan(lane);
      if (finding !== null) return finding;
    }
  }

  #plan(lane: Lane): void {
    const left =
      this.setup.span - this.#pending.reduce((sum, { episode }) => sum + episode.span, this.played);
    if (left <= 0) return;
    const plan = this.#strategy.plan(lane);
    const player = this.setup.playerFor(lane.index);
    const { saturated } = this.archive;
    const episode: Episode = {
      ...plan,
      id: this.#episodes++,
      route: routeTo(lane.tip),
      span: Math.min(left, plan.span),
      experience: { exits: new Set(this.#experience.exits), choices: new Map(this.#experience.choices) },
      saturated: saturated.slice(this.#told.get(player) ?? 0),
    };
    this.#told.set(player, saturated.length);
    const outcome = player.play(episode);
    // It is awaited in its turn, unless a fault ends the search before that.
    outcome.catch(() => {});
    this.#pending.push({ lane, episode, outcome });
  }

  #merge({ lane, episode: { id, tactic } }: Pending, outcome: Outcome): void {
    const { archive } = this;
    const { moves, experience, goesOn } = outcome;
    const steps = moves.map(({ step }) => step);
    const times = moves.map(({ time }) => time);
    const segment: Segment = { id, parent: lane.tip, steps, times, text: JSON.stringify(steps) };
    const [discoveries, beaten] = [new Set<Position>(), new Map<Extreme, WrittenStep[][]>()];
    let lookedAt = 0;
    this.#records.addGuards(outcome.guards);
    moves.forEach((move, index) => {
      // Nothing goes on from a fault, or from a step that missed its target.
      const isDeadEnd = !goesOn && index === moves.length - 1;
      const branch: Branch = { position: { segment, steps: index + 1 }, picks: isDeadEnd ? Infinity : 0 };
      if (archive.add(move, branch) && !isDeadEnd) discoveries.add(branch.position);
      if (move.look === null || isDeadEnd) return;
      const run = steps.slice(lookedAt, (lookedAt = index + 1));
      for (const extreme of this.#records.add(move.look, branch))
        beaten.set(extreme, [...(beaten.get(extreme) ?? []), run]);
    });
    archive.played += Math.max(1, outcome.played);
    this.moves += moves.length;
    this.hasGrown ||= outcome.hasGrown;
    for (const move of experience.exits) this.#experience.exits.add(move);
    for (const [move, count] of experience.choices)
      this.#experience.choices.set(move, Math.max(count, this.#experience.choices.get(move) ?? 0));
    if (moves.length > 0) lane.tip = { segment, steps: moves.length };
    this.#strategy.judge(lane, tactic, outcome, { discoveries, beaten });
  }
}
