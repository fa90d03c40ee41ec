// Finds the branches that test a field, so that the monkey knows which fields stand between it and new code.
import { readCode } from '../classfile/class-file';
import { type Instruction, decode } from '../classfile/instructions';
import { CONDITIONS, Op, endsBlock, isInvoke } from '../classfile/opcodes';
import { javaPlace } from '../coverage';
import { isLinkFailure } from '../link/class-loader';
import type { JavaClass } from '../link/java-class';
import type { JavaField, JavaMethod } from '../link/members';
import { resolve } from '../link/resolution';

/** The operands of a comparison are looked for in so many instructions before it. */
const OPERAND_LENGTH = 8;

/** One way out of a branch that tests a counter. */
export interface Guard {
  readonly counter: number;
  /** The places of this way and of the other one, as coverage names them. */
  readonly way: string;
  readonly otherWay: string;
  /** The range of the counter in which it goes this way. It is null where that is not known. */
  readonly range: readonly [least: number, most: number] | null;
}

/** An empty list for a method without code, or with damaged code. */
function instructionsOf({ body, owner }: JavaMethod): Instruction[] {
  try {
    return body === null
      ? []
      : decode(readCode(body, owner.file!.pool).bytes).filter((each) => each !== undefined);
  } catch (error) {
    if (isLinkFailure(error)) return [];
    throw error;
  }
}

/** The field that an instruction uses, itself or through a getter. */
function fieldOf(owner: JavaClass, at: Instruction): JavaField | null {
  if (!isInvoke(at.opcode) && (at.opcode < Op.GETSTATIC || at.opcode > Op.PUTFIELD)) return null;
  const link = resolve(owner, at);
  if (link.kind === 'field') return link.field;
  if (link.kind !== 'call' || link.method.isApi || !link.method.descriptor.startsWith('()')) return null;
  const code = instructionsOf(link.method);
  const read =
    code.length <= 3 && code.find(({ opcode }) => opcode === Op.GETFIELD || opcode === Op.GETSTATIC);
  return read ? fieldOf(link.method.owner, read) : null;
}

/** The values for which a comparison with a constant holds. */
function rangeOf(condition: number, constant: number): Guard['range'] {
  const ranges: Record<string, Guard['range']> = {
    eq: [constant, constant],
    lt: [-Infinity, constant - 1],
    ge: [constant, Infinity],
    gt: [constant + 1, Infinity],
    le: [-Infinity, constant],
  };
  return ranges[CONDITIONS[condition]] ?? null;
}

function guardsOf(method: JavaMethod, counterOf: (field: JavaField) => number | undefined): Guard[] {
  const code = instructionsOf(method);
  return code.flatMap(({ opcode, offset, operand, next }, index) => {
    if (opcode < Op.IFEQ || opcode > Op.IF_ICMPLE || operand === next) return [];
    const before = code.slice(Math.max(0, index - OPERAND_LENGTH), index);
    const operands = before.slice(before.findLastIndex((each) => endsBlock(each.opcode)) + 1);
    const isUnary = opcode <= Op.IFLE;
    const constant = isUnary ? 0 : operands.at(-1)?.opcode === Op.SIPUSH ? operands.pop()!.operand : null;
    const counters = operands.map((each) => {
      const field = fieldOf(method.owner, each);
      return field === null || field.info.descriptor.startsWith('L') ? undefined : counterOf(field);
    });
    const tested = constant === null ? undefined : counters.at(-1);
    const ways = [operand, next].map((target) => javaPlace(method.title, offset, target));
    // The conditions come in pairs, each followed by its opposite.
    const condition = (opcode - Op.IFEQ) % CONDITIONS.length;
    const suspects =
      tested === undefined ? counters.filter((each) => each !== undefined).slice(-2) : [tested];
    return suspects.flatMap((counter) =>
      ways.map((way, side) => ({
        counter,
        way,
        otherWay: ways[1 - side],
        range: tested === undefined ? null : rangeOf(condition ^ side, constant!),
      })),
    );
  });
}

export function guardsIn(type: JavaClass, counterOf: (field: JavaField) => number | undefined): Guard[] {
  return [...type.methods.values()].flatMap((method) => guardsOf(method, counterOf));
}
