// What running Java costs the handset. Everything here follows from the class files alone, so no tier, pass
// or profiler can change a run. A change to this file changes users' screenshots.
//
// An instruction costs one cycle, unless it throws by itself. A call or an allocation is charged before it starts.
// A thread can be pre-empted only at a safepoint: see `MethodBody` for those of loops and handlers.
import { OBJECT_BYTES } from '#kernel';
import { isInvoke } from '../classfile/opcodes';
import { possibleTargets } from '../link/dispatch';
import type { JavaClass } from '../link/java-class';
import { MethodBody, bodyOf } from './method-body';

/** What it costs to find a handler. */
export const CATCH_CYCLES = 100;

/** The deepest stack, in words. A small method can call itself about 4,000 times. */
export const MAX_STACK_WORDS = 70_000;
/** What each call from the API into Java counts for, in place of the frames beneath it. */
export const CALLBACK_WORDS = 400;
/** A call from the API that is nested this deeply is a safepoint, so that recursion through the API has one. */
export const CALLBACK_SAFEPOINT_LEVEL = 4;
const FRAME_OVERHEAD_WORDS = 12;

/** The most bytes of code that can run from a method's start with no safepoint. */
const MAX_SHORT_BYTES = 2048;

export function frameWords({ code }: MethodBody): number {
  return FRAME_OVERHEAD_WORDS + code.maxLocals + code.maxStack;
}

/** What `new` charges to the heap. */
export function instanceBytes({ instanceFields }: JavaClass): number {
  let bytes = OBJECT_BYTES;
  for (const { info } of instanceFields) bytes += info.descriptor === 'J' || info.descriptor === 'D' ? 8 : 4;
  return bytes;
}

const entrySafepoints = new WeakMap<MethodBody, boolean>();

/**
 * A method starts with a safepoint unless it is short: its code and that of all the methods that it can
 * reach, counted at each call, come to at most `MAX_SHORT_BYTES`. A recursive method is never short.
 */
export function hasEntrySafepoint(body: MethodBody): boolean {
  if (!entrySafepoints.has(body)) entrySafepoints.set(body, !isShort(body));
  return entrySafepoints.get(body)!;
}

function isShort(root: MethodBody): boolean {
  const reached = [root];
  let bytes = root.code.bytes.length;
  if (bytes > MAX_SHORT_BYTES) return false;
  for (const body of reached) {
    for (let at = body.instructions[0]; at !== undefined; at = body.instructions[at.next]) {
      const link = isInvoke(at.opcode) ? body.link(at) : null;
      if (link?.kind !== 'call') continue;
      for (const target of link.receiver === null
        ? [link.method]
        : possibleTargets(link.method, link.receiver)) {
        const callee = target.body === null ? null : bodyOf(target);
        if (!(callee instanceof MethodBody)) continue;
        if ((bytes += callee.code.bytes.length) > MAX_SHORT_BYTES) return false;
        reached.push(callee);
      }
    }
  }
  return true;
}
