import { hasCheckpoints, restore, tryCapture } from '../checkpoints/checkpoint';
import type { ScreenText } from '../session/report';
import { Session, type SessionSetup } from '../session/session';
import { StepFailure } from '../steps/step-failure';
import type { StepRunner } from '../steps/step-runner';
import type { WrittenStep } from '../steps/steps';
import type { Episode, Failure, Finding, Move, Outcome, Player, Route, Sighting, Snapshot } from './episode';
import { examine } from './examine';
import { Explorer, screenName } from './explorer';
import { FreezeWatch } from './freeze-watch';
import { HitCounter } from './hit-counter';
import { LoopWatch, STOPPED_LOOP } from './loop-watch';
import { styleFor } from './styles';
import { runnerFor, take } from './take';

/** Replaying this much phone time costs about as much as taking a checkpoint and restoring it. */
const SNAPSHOT_EVERY_MS = 20_000;
/** While a game's loop seems to have stopped, the episode goes on, also through the menus that it can open. */
const DOUBT_MS = { each: 10_000, most: 300_000 };
const MOST_NUMBERS = 12;

/** Gives the setup of a fresh launch, with empty stores. */
export type Launcher = (coverage?: HitCounter) => SessionSetup;

/** One line of play, and the session that has followed it. */
class Lane {
  readonly runner: StepRunner;
  readonly counts: Map<string, number>;
  readonly loop: LoopWatch;
  readonly freeze: FreezeWatch;
  shown: ScreenText;
  looksFrozen = false;
  snapshotAt: number;

  constructor(session: Session, snapshot: Snapshot | null) {
    this.runner = runnerFor(session);
    const { handset } = this.runner;
    this.counts = new Map(snapshot?.counts);
    this.loop = new LoopWatch(handset, snapshot ? { ...snapshot.loop } : undefined);
    this.freeze = new FreezeWatch(handset, snapshot ? { ...snapshot.freeze } : undefined);
    this.shown = handset.text();
    this.snapshotAt = session.now;
  }

  /** The step that the watches want next, if any. */
  get check(): WrittenStep | null {
    return this.looksFrozen ? 'responds' : this.loop.needsWait ? { wait: '500ms' } : null;
  }

  async take(step: WrittenStep): ReturnType<typeof take> {
    const result = await take(this.runner, step);
    this.shown = this.runner.handset.text();
    this.loop.after(step, this.shown);
    this.looksFrozen = this.freeze.looksFrozen();
    return result;
  }
}

/** The screen and the numbers on it, such as a score or a level, each named by the words beside it. */
function sightingsOn(shown: ScreenText): Sighting[] {
  if (shown.kind === 'none') return [];
  const sightings: Sighting[] = [['screen', screenName(shown), 1]];
  for (const line of shown.kind === 'canvas' ? shown.text : []) {
    for (const [digits] of line.matchAll(/\d+/g)) {
      if (sightings.length > MOST_NUMBERS) return sightings;
      sightings.push(['number', `${sightings.length} ${line.replace(/\d+/g, '')}`, Number(digits)]);
    }
  }
  return sightings;
}

/** Plays episodes in this thread, one at a time. */
export class EpisodePlayer implements Player {
  readonly #counter = new HitCounter();
  readonly #lanes = new Map<number, Lane>();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly launcher: Launcher) {}

  play(episode: Episode): Promise<Outcome> {
    const outcome = this.#queue.then(() => this.#play(episode));
    this.#queue = outcome.catch(() => {});
    return outcome;
  }

  examine(finding: Finding): Promise<Failure | null> {
    return examine(finding, () => Session.start(this.launcher()));
  }

  async #play(episode: Episode): Promise<Outcome> {
    const counter = this.#counter;
    for (const place of episode.saturated) counter.saturated.add(place);
    if (episode.route !== null) this.#lanes.set(episode.lane, await this.#follow(episode.route));
    const lane = this.#lanes.get(episode.lane)!;
    counter.counts = lane.counts;
    const snapshot = this.#snapshotOf(lane);

    const { session, handset } = lane.runner;
    const { tactic, experience } = episode;
    const explorer = new Explorer(handset, episode.seed, experience);
    const style = styleFor(tactic, explorer.random, handset.profile);
    explorer.givesUp = tactic.style !== 'keyRuns' && tactic.style !== 'extending';
    let styled = 0;
    const counted = style && ((): WrittenStep => (styled++, style()));
    const highest = new Map<string, number>();
    const isHigher = ([, name, level]: Sighting): boolean =>
      level > (highest.get(name) ?? -1) && Boolean(highest.set(name, level));

    const moves: Move[] = [];
    const began = session.now;
    let result: Awaited<ReturnType<typeof take>> = null;
    let doubtUntil = 0;
    while (result === null && session.now < Math.max(began + episode.span, doubtUntil)) {
      const isInDoubt = session.now < doubtUntil;
      explorer.style = isInDoubt ? null : counted;
      const interrupts = moves.length < episode.interruptions;
      const step =
        lane.check ?? (interrupts ? explorer.interruption() : explorer.next(isInDoubt, lane.shown));
      result = await lane.take(step);
      const places = counter.drain().map(([place, count]): Sighting => ['place', place, count]);
      // A flow would fail at a step that missed its target, so the line of play ends before it.
      if (result === 'missed') break;
      moves.push({
        step,
        time: session.now,
        sightings: [...places, ...sightingsOn(lane.shown).filter(isHigher)],
      });
      if (lane.loop.isSuspect) doubtUntil = Math.min(session.now + DOUBT_MS.each, began + DOUBT_MS.most);
      if (result === null && lane.loop.stopped) result = new StepFailure(STOPPED_LOOP, handset);
    }
    const fault = result instanceof StepFailure ? { problem: result.problem, message: result.message } : null;
    const played = session.now - began;
    return {
      moves,
      played,
      snapshot,
      experience,
      styled,
      goesOn: result === null,
      fault,
      hasGrown: handset.hasGrown,
    };
  }

  async #follow({ snapshot, steps }: Route): Promise<Lane> {
    const counter = this.#counter;
    counter.counts = new Map(snapshot?.counts);
    const setup = this.launcher(counter);
    const lane = new Lane(
      await (snapshot ? restore(setup, snapshot.checkpoint, []) : Session.start(setup)),
      snapshot,
    );
    counter.counts = lane.counts;
    for (const step of steps) await lane.take(step);
    counter.drain();
    return lane;
  }

  #snapshotOf(lane: Lane): Snapshot | null {
    const { session } = lane.runner;
    if (
      session.now < lane.snapshotAt + SNAPSHOT_EVERY_MS ||
      lane.looksFrozen ||
      !hasCheckpoints(session.setup)
    )
      return null;
    const checkpoint = tryCapture(session);
    if (checkpoint === null) return null;
    lane.snapshotAt = session.now;
    const counts = this.#counter.copyCounts();
    return { checkpoint, counts, loop: { ...lane.loop.state }, freeze: { ...lane.freeze.state } };
  }
}
