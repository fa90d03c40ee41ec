import type { Counters } from '#jvm/load';
import { hasCheckpoints } from '../checkpoints/has-checkpoints';
import type { ScreenText } from '../session/report';
import type { SessionSetup } from '../session/session';
import { StepFailure } from '../steps/step-failure';
import type { WrittenStep } from '../steps/steps';
import type { Episode, Failure, Finding, Look, Move, Outcome, Player } from './episode';
import { examine } from './examine';
import { Explorer, screenName } from './explorer';
import { HitCounter } from './hit-counter';
import { Launches } from './launches';
import type { Line } from './line';
import { LineCache } from './line-cache';
import { STOPPED_LOOP } from './loop-watch';
import { styleFor } from './styles';

/** While a game's loop seems to have stopped, the episode goes on, also through the menus that it can open. */
const DOUBT_MS = { each: 10_000, most: 300_000 };
const MOST_NUMBERS = 12;

/** Gives the setup of a fresh launch, with empty stores in memory. */
export type Launcher = (coverage?: HitCounter) => SessionSetup;

/** The numbers on a Canvas, such as a score or a level, each named by the words beside it. */
function numbersOn({ kind, text }: ScreenText): Look['numbers'] {
  const numbers: [string, number][] = [];
  for (const line of kind === 'canvas' ? text : []) {
    for (const [digits] of line.matchAll(/\d+/g)) {
      if (numbers.length === MOST_NUMBERS) return numbers;
      numbers.push([`${numbers.length} ${line.replace(/\d+/g, '')}`, Number(digits)]);
    }
  }
  return numbers;
}

/** Plays episodes in this thread, one at a time. */
export class EpisodePlayer implements Player {
  readonly #counter = new HitCounter();
  readonly #launches: Launches;
  readonly #lines: LineCache;
  readonly #isJava: boolean;
  #counters: typeof Counters | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(launcher: Launcher) {
    this.#isJava = hasCheckpoints(launcher());
    this.#launches = new Launches(() => launcher(this.#counter));
    this.#lines = new LineCache(this.#launches, this.#counter, this.#isJava);
  }

  play(episode: Episode): Promise<Outcome> {
    return this.#inTurn(() => this.#play(episode));
  }

  examine(finding: Finding): Promise<Failure | null> {
    return this.#inTurn(() => this.#counter.ignoring(() => examine(finding, this.#launches)));
  }

  #inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(job);
    this.#queue = result.catch(() => {});
    return result;
  }

  async #play(episode: Episode): Promise<Outcome> {
    const counter = this.#counter;
    for (const place of episode.saturated) counter.saturated.add(place);
    if (this.#isJava) this.#counters ??= (await import('#jvm/load')).Counters;
    const line = await this.#lines.follow(episode.route);

    const { session, handset } = line.runner;
    const { tactic, experience } = episode;
    const explorer = new Explorer(handset, episode.seed, experience);
    const style = styleFor(tactic, explorer.random, handset.profile);
    explorer.givesUp = tactic.style !== 'keyRuns' && tactic.style !== 'extending';
    let styled = 0;
    const counted = style && ((): WrittenStep => (styled++, style()));

    const moves: Move[] = [];
    const began = session.now;
    let result: Awaited<ReturnType<Line['take']>> = null;
    let doubtUntil = 0;
    while (result === null && session.now < Math.max(began + episode.span, doubtUntil)) {
      const isInDoubt = session.now < doubtUntil;
      explorer.style = isInDoubt ? null : counted;
      const interrupts = moves.length < episode.interruptions;
      const step =
        line.check ?? (interrupts ? explorer.interruption() : explorer.next(isInDoubt, line.shown));
      // A new launch has to be compiled anew, so the search decides whether it is worth it.
      if (step === 'restart' && this.#isJava && moves.length > 0) break;
      result = await line.take(step);
      const look = line.lookedAt === session.now ? this.#lookAt(line) : null;
      moves.push({ step, time: session.now, places: counter.drain(), look });
      if (line.loop.isSuspect) doubtUntil = Math.min(session.now + DOUBT_MS.each, began + DOUBT_MS.most);
      if (result === null && line.loop.stopped) result = new StepFailure(STOPPED_LOOP, handset);
    }
    const fault = result instanceof StepFailure ? { problem: result.problem, message: result.message } : null;
    const outcome: Outcome = {
      moves,
      played: session.now - began,
      experience,
      styled,
      goesOn: result === null,
      hasExited: handset.phone.stopped,
      fault,
      hasGrown: handset.hasGrown,
      guards: episode.id === 0 ? (this.#counters?.of(handset.phone)?.guards() ?? []) : [],
    };
    if (result === null) this.#lines.keep(line, episode.id, moves.length);
    return outcome;
  }

  #lookAt({ shown, runner: { handset } }: Line): Look | null {
    if (shown.kind === 'none' || handset.phone.stopped) return null;
    const counters = this.#counters?.of(handset.phone)?.read() ?? null;
    return { screen: screenName(shown), numbers: numbersOn(shown), counters };
  }
}
