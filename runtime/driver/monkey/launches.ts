import { hasCheckpoints } from '../checkpoints/has-checkpoints';
import { type Savepoint, trySavepoint } from '../checkpoints/savepoint';
import { Session, type SessionSetup } from '../session/session';
import type { WrittenStep } from '../steps/steps';
import { formatDuration, millisecondsOf } from '../steps/units';

/** A step that needs a screen polls this often, so it lets a launch run for this long before it does anything. */
export const LEAD_MS = 10;

/** Returns a session to a savepoint. The monkey's own listeners and the input log are dropped. */
export function rollBack(session: Session, savepoint: Savepoint): Session {
  savepoint.rollBack();
  session.log.length = session.answers.length = 0;
  for (const { onFrame } of session.handsets) onFrame.clear();
  return session;
}

/**
 * Launches a midlet again and again. A Java midlet is launched once and then rolled back, which keeps its compiled
 * code, so each launch ends the one before.
 */
export class Launches {
  #first: { readonly session: Session; readonly savepoint: Savepoint } | null = null;

  constructor(private readonly setUp: () => SessionSetup) {}

  /** A session that has run for `LEAD_MS`, unless the midlet throws by then. */
  async start(): Promise<Session> {
    if (this.#first !== null) return rollBack(this.#first.session, this.#first.savepoint);
    const session = await Session.start(this.setUp());
    await session.advance(LEAD_MS);
    if (session.handsets[0].errorCount > 0) return Session.start(this.setUp());
    const savepoint = hasCheckpoints(session.setup) ? trySavepoint(session) : null;
    if (savepoint !== null) this.#first = { session, savepoint };
    return session;
  }

  /** A session for a flow that begins with `first`, and the step that does what is left of that one. */
  async startFor(first: WrittenStep): Promise<[Session, WrittenStep]> {
    if (typeof first === 'string' || ('wait' in first && millisecondsOf(first.wait) < LEAD_MS))
      return [await Session.start(this.setUp()), first];
    const session = await this.start();
    if (!('wait' in first)) return [session, first];
    return [session, { wait: formatDuration(millisecondsOf(first.wait) - session.now) }];
  }
}
