import { Savepoint } from '#checkpoint/savepoint';
import { NotCapturable, type Outside } from '#checkpoint/serialise';
import type { Session } from '../session/session';
import { externalsOf } from './externals';

export type { Savepoint };

/**
 * A moment to which this same session can be rolled back, or null if it cannot be captured. The session must have
 * checkpoints, and its storage must be a `MemoryStorage`, which is rolled back too. Its input log is not.
 */
export function trySavepoint(session: Session): Savepoint | null {
  const { kernel, handsets } = session;
  const externals = externalsOf(session);
  const names = new Map(externals.names);
  for (const { host } of handsets) names.delete(host.storage);
  const outside: Outside = { names, recipeOf: (object) => externals.recipeOf(object) };
  try {
    return new Savepoint({ kernel, handsets }, outside);
  } catch (error) {
    if (error instanceof NotCapturable) return null;
    throw error;
  }
}
