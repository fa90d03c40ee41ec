// The API's synchronized methods. Only one thread runs at a time, so a method that runs straight through
// needs the monitor only if some thread has ever taken it, which a flag on the receiver tells.
import { hasMonitor, synchronized } from '#api/java/lang/locks';
import { type Blocking, isBlocked } from '#kernel';

/** Makes a call of a synchronized method. */
export function callSynchronized(receiver: object, call: () => Blocking<unknown>): Blocking<unknown> {
  return hasMonitor(receiver) ? synchronized(receiver, call) : holdWhileBlocked(receiver, call());
}

/** Takes the monitor late, for a call that has blocked in the midlet's code. No other thread has run since it began. */
export function holdWhileBlocked(receiver: object, result: Blocking<unknown>): Blocking<unknown> {
  return isBlocked(result) ? hold(receiver, result) : result;
}

function hold(receiver: object, result: Blocking<unknown>): Blocking<unknown> {
  return synchronized(receiver, () => result);
}
