import { trySavepoint } from '../checkpoints/savepoint';
import type { ScreenText } from '../session/report';
import type { Session } from '../session/session';
import type { StepRunner } from '../steps/step-runner';
import type { WrittenStep } from '../steps/steps';
import { type FreezeState, FreezeWatch } from './freeze-watch';
import { rollBack } from './launches';
import { type LoopState, LoopWatch } from './loop-watch';
import { runnerFor, take } from './take';

/** The text of a Canvas has to be found in its pixels, so it is read no more often than this. */
const LOOK_MS = 400;

/** What the monkey knows of a line of play, beside its session. */
interface LineState {
  readonly counts: ReadonlyMap<string, number>;
  readonly shown: ScreenText;
  readonly lookedAt: number;
  readonly looksFrozen: boolean;
  readonly loop?: LoopState;
  readonly freeze?: FreezeState;
}

/** A moment of a line of play that can be played on from. */
export interface SavedLine {
  readonly bytes: number;
  resume(): Line;
}

/** One line of play, and the session that has followed it. */
export class Line {
  readonly runner: StepRunner;
  readonly loop: LoopWatch;
  /** How often it has reached each place. */
  readonly counts: Map<string, number>;
  shown: ScreenText;
  lookedAt: number;
  /** The phone time of its last savepoint. */
  savedAt: number;
  readonly #freeze: FreezeWatch;
  #looksFrozen: boolean;

  constructor(
    readonly session: Session,
    state: LineState,
  ) {
    this.runner = runnerFor(session);
    const { handset } = this.runner;
    this.loop = new LoopWatch(handset, state.loop && { ...state.loop });
    this.#freeze = new FreezeWatch(handset, state.freeze && { ...state.freeze });
    this.counts = new Map(state.counts);
    this.shown = state.shown;
    this.lookedAt = state.lookedAt;
    this.#looksFrozen = state.looksFrozen;
    this.savedAt = session.now;
  }

  static atLaunch(session: Session, counts: LineState['counts']): Line {
    const shown = session.handsets[0].text();
    return new Line(session, { counts, shown, lookedAt: 0, looksFrozen: false });
  }

  /** The step that the watches want next, if any. */
  get check(): WrittenStep | null {
    return this.#looksFrozen ? 'responds' : this.loop.needsWait ? { wait: '500ms' } : null;
  }

  async take(step: WrittenStep): ReturnType<typeof take> {
    const { handset } = this.runner;
    const result = await take(this.runner, step);
    const staysOnCanvas = this.shown.kind === 'canvas' && handset.window.kind === 'canvas';
    const isKey = typeof step === 'object' && 'press' in step && !String(step.press).startsWith('SOFT');
    if (!staysOnCanvas || !isKey || this.session.now >= this.lookedAt + LOOK_MS)
      [this.shown, this.lookedAt] = [handset.text(), this.session.now];
    this.loop.after(step, this.shown);
    this.#looksFrozen = this.#freeze.looksFrozen();
    return result;
  }

  /** Null if this moment cannot be captured. It keeps the counts of the places that are not `saturated`. */
  save(saturated: ReadonlySet<string>): SavedLine | null {
    const { session, shown, lookedAt } = this;
    const savepoint = trySavepoint(session);
    if (savepoint === null) return null;
    this.savedAt = session.now;
    for (const place of this.counts.keys()) if (saturated.has(place)) this.counts.delete(place);
    const state: LineState = {
      counts: new Map(this.counts),
      shown,
      lookedAt,
      looksFrozen: this.#looksFrozen,
      loop: { ...this.loop.state },
      freeze: { ...this.#freeze.state },
    };
    return { bytes: savepoint.bytes, resume: () => new Line(rollBack(session, savepoint), state) };
  }
}
