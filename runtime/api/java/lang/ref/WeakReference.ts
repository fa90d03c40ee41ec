import { Reference } from './Reference';

/** A reference that is cleared when the phone collects garbage and finds that nothing else holds the object. */
export class WeakReference<T = unknown> extends Reference<T> {
  // oxlint-disable-next-line no-useless-constructor -- it makes the constructor public
  constructor(referent: T | null) {
    super(referent);
  }
}
