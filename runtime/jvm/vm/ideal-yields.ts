import { Thread } from '#api/java/lang/Thread';
import { type PhoneThread, currentThread } from '#kernel';
import { MethodBody, bodyOf } from '../ir/method-body';
import { type WaitingLoop, WaitingLoops } from '../ir/waiting-loops';
import type { Machine } from './machine';

/** On an ideal CPU nothing pre-empts a thread, so each turn of a loop that waits ends in a yield, as in a port. */
export function yieldInWaitingLoops(machine: Machine): void {
  const analysis = new WaitingLoops();
  for (const method of machine.loader.jarClasses.flatMap(({ methods }) => [...methods.values()])) {
    const body = method.body === null ? null : bodyOf(method);
    if (body instanceof MethodBody) addProbes(machine, body, analysis.of(body));
  }
}

/** A probe knows its offset but not where control came from, so the end of each latch leaves a mark for the header. */
function addProbes({ probes }: Machine, body: MethodBody, loops: readonly WaitingLoop[]): void {
  const headers = new Set(loops.map(({ header }) => header.start));
  /** By the offset of a latch's last instruction, the headers to which it may lead. */
  const ends = new Map<number, number[]>();
  const offsets = new Set(headers);
  for (const { header, latches } of loops) {
    for (const latch of latches) {
      const { offset } = body.instructionsOf(latch).at(-1)!;
      ends.set(offset, [...(ends.get(offset) ?? []), header.start]);
      for (const each of [offset, ...latch.successors.map(({ start }) => start)]) offsets.add(each);
    }
  }
  const marks = new WeakMap<PhoneThread, number[] | undefined>();
  for (const offset of offsets) {
    probes.set(body, offset, () => {
      const hasTurned = marks.get(currentThread())?.includes(offset);
      marks.set(currentThread(), ends.get(offset));
      return hasTurned ? Thread.yield() : undefined;
    });
  }
}
