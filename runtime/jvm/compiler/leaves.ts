import { readCode } from '../classfile/class-file';
import { isLinkFailure } from '../link/class-loader';
import type { JavaMethod } from '../link/members';
import { scan } from './leaders';
import { translationOf } from './translate';

// Most calls in a method never happen, so a callee is translated early only if it looks like a leaf.
const MAX_BYTES = 400;
const MAX_CALLS = 4;
const MAX_NESTING = 4;

let nesting = 0;

/** The most cycles that a method costs if it is a leaf: one that cannot block and needs no depth. Else null. */
export function leafCyclesOf(method: JavaMethod): number | null {
  const { body, translation } = method;
  if (translation !== null) return translation === 'busy' ? null : translation.leafCycles;
  if (body === null || body.length > MAX_BYTES || nesting === MAX_NESTING) return null;
  nesting++;
  try {
    return looksLikeLeaf(method) ? translationOf(method).leafCycles : null;
  } catch (error) {
    if (isLinkFailure(error)) return null;
    throw error;
  } finally {
    nesting--;
  }
}

function looksLikeLeaf(method: JavaMethod): boolean {
  const code = readCode(method.body!, method.owner.file!.pool);
  let calls = 0;
  let isSimple = code.handlers.length === 0;
  scan(code, (offset, targets) => {
    const opcode = code.bytes[offset];
    if (opcode >= 182 && opcode <= 184) calls++;
    // From `invokeinterface` to `anewarray`, and `multianewarray`.
    if ((opcode >= 185 && opcode <= 189) || opcode === 197 || targets[0] <= offset) isSimple = false;
  });
  return isSimple && calls <= MAX_CALLS;
}
