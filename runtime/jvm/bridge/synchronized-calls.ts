// The API's synchronized methods. Only one thread runs at a time, so a method that runs straight through
// needs the monitor only if some thread has ever taken it, which a flag on the receiver tells.
import { synchronized } from '#api/java/lang/locks';
import { type Blocking, isBlocked } from '#kernel';

type Call = (receiver: object, ...values: unknown[]) => Blocking<unknown>;

/** A call that holds the receiver's monitor. `compile` gives the call itself, when it is first needed. */
export function withMonitor(compile: () => Call): Call {
  let call: Call | undefined;
  return (receiver, ...values) => synchronized(receiver, () => (call ??= compile())(receiver, ...values));
}

/** Takes the monitor late, for a call that has blocked in the midlet's code. No other thread has run since it began. */
export function holdWhileBlocked(receiver: object, result: Blocking<unknown>): Blocking<unknown> {
  return isBlocked(result) ? hold(receiver, result) : result;
}

function hold(receiver: object, result: Blocking<unknown>): Blocking<unknown> {
  return synchronized(receiver, () => result);
}
