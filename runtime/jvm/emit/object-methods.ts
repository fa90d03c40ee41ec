// `Object`'s methods meet objects of every class, so V8 learns nothing from the one function that serves all calls.
// Written out at a call, each is as fast as the few classes that this call sees.
import { areEqual, hashCodeOf } from '#api/java/lang/object-methods';
import { getClass } from '../natives/intrinsics';
import type { Machine } from '../vm/machine';
import type { Names } from './scope';

/** What stands for a call of `run`, if that is one of them. The receiver is not null. */
export function objectMethodOf(
  run: unknown,
  [receiver, other]: readonly string[],
  names: Names,
  machine: Machine,
): string | null {
  if (run === areEqual) return `(${receiver}.equals?.(${other})??${receiver}===(${other}))`;
  if (run === hashCodeOf) return `(${receiver}.hashCode?.()??${names.name(run)}(${receiver}))`;
  if (run !== getClass) return null;
  return `(${names.name(machine.classes.mirrorsById)}[${receiver}.$id|0]??${names.name(run)}(${receiver}))`;
}
