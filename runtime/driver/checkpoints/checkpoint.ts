import { deserialise } from '#checkpoint/deserialise';
import type { Graph } from '#checkpoint/graph';
import { NotCapturable, serialise } from '#checkpoint/serialise';
import type { TimedInput } from '../session/input';
import { Session, type SessionParts, type SessionSetup } from '../session/session';
import { externalsOf } from './externals';
import { hasCheckpoints } from './has-checkpoints';

export { NotCapturable, hasCheckpoints };

/**
 * A run at one moment, as plain data. It can be restored any number of times, in any process of the same build.
 * It does not hold the suite, the input log or the stores that the run began with.
 */
export interface Checkpoint {
  /** Phone time. */
  readonly time: number;
  /** How many inputs the run had logged, and how many answers. */
  readonly inputs: number;
  readonly answers: number;
  readonly graph: Graph;
}

/** Call it between calls of `advance`. The midlets cannot tell. Throws `NotCapturable`, which names the obstacle. */
export function capture(session: Session): Checkpoint {
  if (!hasCheckpoints(session.setup)) throw new NotCapturable('A checkpoint cannot hold a TypeScript midlet');
  const { kernel, handsets, now, log, answers } = session;
  const graph = serialise({ kernel, handsets } satisfies SessionParts, externalsOf(session));
  return { time: now, inputs: log.length, answers: answers.length, graph };
}

/** As `capture`, but gives null for a moment that cannot be captured. A later one nearly always can. */
export function tryCapture(session: Session): Checkpoint | null {
  try {
    return capture(session);
  } catch (error) {
    if (error instanceof NotCapturable) return null;
    throw error;
  }
}

/**
 * Gives the session that `Session.start(setup)` and a replay of `log` up to the checkpoint would. So each host's
 * storage must hold what it held at the launch, and the run's writes are made to it again. Nothing is printed or
 * sounded, and `Handset.onFrame` starts empty.
 */
export function restore(
  setup: SessionSetup,
  checkpoint: Checkpoint,
  log: readonly TimedInput[],
): Promise<Session> {
  const past = {
    log: log.slice(0, checkpoint.inputs),
    answers: setup.answers?.slice(0, checkpoint.answers) ?? [],
  };
  return Session.resume(
    setup,
    past,
    (session) => deserialise(checkpoint.graph, externalsOf(session).values) as SessionParts,
  );
}
