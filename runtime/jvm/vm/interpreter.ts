import type { Instruction } from '../classfile/instructions';
import { Op } from '../classfile/opcodes';
import { Mark } from '../ir/method-body';
import { hasEntrySafepoint } from '../ir/timing';
import { meter } from '#kernel';
import { element, lengthOf } from './arrays';
import { divisionByZero, thrown } from './faults';
import { FieldSite } from './field-site';
import { unwindThrough } from './handlers';
import { runNumeric, shuffle } from './numeric-instructions';
import { runLinked } from './object-instructions';
import { type Slots, StackFrame } from './stack-frame';
import { blocks, endSlice, raise, save, thread } from './unwinding';

const { imul } = Math;

/**
 * The first tier, and the definition of what each instruction does. It runs a frame until the method returns,
 * or until the thread unwinds past it. `room` is the stack that its calls may use.
 */
export function interpret(frame: StackFrame, room: number): unknown {
  let result: unknown = frame;
  while (result instanceof StackFrame) result = runFrame(result, room);
  return result;
}

/** Gives a frame to go on with if the method has caught an exception, or if compiled code has given it back. */
function runFrame(frame: StackFrame, room: number): unknown {
  if (frame.status === 'entering' && !enter(frame)) return save(frame);
  const { code, body } = frame;
  const { instructions, marks } = body;
  const { counts } = body.feedback;
  const { sites } = code;
  const slots: Slots = frame.slots;
  let { top, offset } = frame;
  /** Run, but not yet charged. */
  let cycles = 0;
  /** Compiled code has just left the block at which the frame stands. */
  let mustInterpret = frame.status === 'deoptimised' && (marks[offset] & Mark.BLOCK) !== 0;
  if (marks[offset] <= Mark.BLOCK) frame.status = 'ready';
  try {
    for (;;) {
      const mark = marks[offset];
      if (mark & Mark.BLOCK && counts[offset]++ === 0) code.blocksRun++;
      if (mark > Mark.BLOCK) {
        code.spend(cycles);
        cycles = 0;
        frame.offset = offset;
        frame.top = top;
        if (stops(frame, mark)) return save(frame);
        const unit = mark & Mark.LOOP && frame.status === 'ready' ? code.compiledLoop(offset) : null;
        if (unit !== null && unit.words <= room) return unit.run(room, slots);
        frame.status = 'ready';
      }
      if (mark & Mark.BLOCK) {
        const baseline = mustInterpret || mark >= Mark.PROBE ? null : code.baselineAt(offset);
        mustInterpret = false;
        if (baseline !== null && baseline.words <= room) {
          code.spend(cycles);
          return baseline.resume(room, slots, offset);
        }
      }
      const at: Instruction = instructions[offset]!;
      const { operand } = at;
      let { next } = at;
      // V8 compares the opcode with each case in turn unless at least a third of the opcodes have one.
      switch (at.opcode) {
        case Op.ILOAD:
        case Op.FLOAD:
        case Op.ALOAD:
          slots[top++] = slots[operand];
          break;
        case Op.SIPUSH:
        case Op.FCONST_0:
          slots[top++] = operand;
          break;
        case Op.ISTORE:
        case Op.FSTORE:
        case Op.ASTORE:
          slots[operand] = slots[--top];
          break;
        case Op.IINC:
          slots[operand] = (slots[operand] + at.count) | 0;
          break;
        case Op.IADD:
          top--;
          slots[top - 1] = (slots[top - 1] + slots[top]) | 0;
          break;
        case Op.ISUB:
          top--;
          slots[top - 1] = (slots[top - 1] - slots[top]) | 0;
          break;
        case Op.IMUL:
          top--;
          slots[top - 1] = imul(slots[top - 1], slots[top]);
          break;
        case Op.IAND:
          top--;
          slots[top - 1] = slots[top - 1] & slots[top];
          break;
        case Op.IOR:
          top--;
          slots[top - 1] = slots[top - 1] | slots[top];
          break;
        case Op.IXOR:
          top--;
          slots[top - 1] = slots[top - 1] ^ slots[top];
          break;
        case Op.ISHL:
          top--;
          slots[top - 1] = slots[top - 1] << slots[top];
          break;
        case Op.ISHR:
          top--;
          slots[top - 1] = slots[top - 1] >> slots[top];
          break;
        case Op.IUSHR:
          top--;
          slots[top - 1] = (slots[top - 1] >>> slots[top]) | 0;
          break;
        case Op.IDIV:
        case Op.IREM: {
          const divisor = slots[--top];
          if (divisor === 0) throw divisionByZero();
          slots[top - 1] = (at.opcode === Op.IDIV ? slots[top - 1] / divisor : slots[top - 1] % divisor) | 0;
          break;
        }
        case Op.IFEQ:
          if (slots[--top] === 0) next = operand;
          break;
        case Op.IFNE:
          if (slots[--top] !== 0) next = operand;
          break;
        case Op.IFLT:
          if (slots[--top] < 0) next = operand;
          break;
        case Op.IFGE:
          if (slots[--top] >= 0) next = operand;
          break;
        case Op.IFGT:
          if (slots[--top] > 0) next = operand;
          break;
        case Op.IFLE:
          if (slots[--top] <= 0) next = operand;
          break;
        case Op.IF_ICMPEQ:
        case Op.IF_ACMPEQ:
          top -= 2;
          if (slots[top] === slots[top + 1]) next = operand;
          break;
        case Op.IF_ICMPNE:
        case Op.IF_ACMPNE:
          top -= 2;
          if (slots[top] !== slots[top + 1]) next = operand;
          break;
        case Op.IF_ICMPLT:
          top -= 2;
          if (slots[top] < slots[top + 1]) next = operand;
          break;
        case Op.IF_ICMPGE:
          top -= 2;
          if (slots[top] >= slots[top + 1]) next = operand;
          break;
        case Op.IF_ICMPGT:
          top -= 2;
          if (slots[top] > slots[top + 1]) next = operand;
          break;
        case Op.IF_ICMPLE:
          top -= 2;
          if (slots[top] <= slots[top + 1]) next = operand;
          break;
        case Op.IFNULL:
        case Op.IFNONNULL:
          if ((slots[--top] === null) === (at.opcode === Op.IFNULL)) next = operand;
          break;
        case Op.GOTO:
          next = operand;
          break;
        case Op.LOOKUPSWITCH:
          next = at.cases!.get(slots[--top]) ?? operand;
          break;
        case Op.JSR:
          slots[top++] = next;
          next = operand;
          break;
        case Op.RET:
          next = slots[operand];
          break;
        case Op.IALOAD:
        case Op.BALOAD:
        case Op.CALOAD:
        case Op.SALOAD:
          top--;
          slots[top - 1] = element<number>(slots[top - 1], slots[top]) | 0;
          break;
        case Op.AALOAD:
        case Op.FALOAD:
          top--;
          slots[top - 1] = element(slots[top - 1], slots[top]);
          break;
        case Op.IASTORE:
        case Op.BASTORE:
        case Op.CASTORE:
        case Op.SASTORE:
        case Op.FASTORE:
          top -= 3;
          element(slots[top], slots[top + 1]);
          slots[top][slots[top + 1]] = slots[top + 2];
          break;
        case Op.ARRAYLENGTH:
          slots[top - 1] = lengthOf(slots[top - 1]);
          break;
        case Op.ACONST_NULL:
          slots[top++] = null;
          break;
        case Op.DUP:
          slots[top] = slots[top - 1];
          top++;
          break;
        case Op.POP:
          top--;
          break;
        case Op.NOP:
          break;
        case Op.IRETURN:
        case Op.LRETURN:
        case Op.FRETURN:
        case Op.DRETURN:
        case Op.ARETURN:
        case Op.RETURN:
          if (body.method.isSynchronized) code.machine.monitors.exit(slots[body.hiddenSlot]);
          code.spend(cycles + 1);
          return resultOf(frame, at.opcode, top);
        case Op.ATHROW:
          return fail(frame, offset, cycles, thrown(slots[top - 1]));
        case Op.GETSTATIC:
        case Op.PUTSTATIC:
        case Op.GETFIELD:
        case Op.PUTFIELD:
        case Op.LDC:
        case Op.AASTORE:
        case Op.INVOKEVIRTUAL:
        case Op.INVOKESPECIAL:
        case Op.INVOKESTATIC:
        case Op.INVOKEINTERFACE:
        case Op.NEW:
        case Op.NEWARRAY:
        case Op.ANEWARRAY:
        case Op.MULTIANEWARRAY:
        case Op.CHECKCAST:
        case Op.INSTANCEOF:
        case Op.MONITORENTER:
        case Op.MONITOREXIT: {
          const site = sites[offset];
          if (site instanceof FieldSite) {
            top = site.run(slots, top);
            break;
          }
          code.spend(cycles);
          cycles = 0;
          frame.offset = offset;
          frame.top = top;
          runLinked(frame, at, room);
          if (thread.unwinding) return unwindThrough(frame);
          top = frame.top;
          offset = frame.offset;
          continue;
        }
        default:
          top =
            at.opcode >= Op.POP2 && at.opcode <= Op.SWAP
              ? shuffle(at.opcode, slots, top)
              : runNumeric(at, slots, top);
      }
      cycles++;
      offset = next;
    }
  } catch (error) {
    return fail(frame, offset, cycles, error);
  }
}

/** Does what comes before a method's first instruction. Gives false if the thread must unwind first. */
function enter(frame: StackFrame): boolean {
  const { code, body, slots } = frame;
  const { method, machine } = code;
  if (meter.fuel < 0 && hasEntrySafepoint(body) && endSlice()) return false;
  frame.status = 'ready';
  code.noteEntry();
  if (method.makesObject) slots[body.hiddenSlot] = slots[0];
  if (!method.isSynchronized) return true;
  const lock = method.isStatic ? machine.classes.mirrorOf(method.owner) : (slots[0] as object);
  slots[body.hiddenSlot] = lock;
  return !blocks(machine.monitors.enter(lock));
}

/** Whether the thread must unwind at a safepoint or a probe. */
function stops(frame: StackFrame, mark: number): boolean {
  if (mark & Mark.SAFEPOINT && meter.fuel < 0 && endSlice()) return true;
  if (mark < Mark.PROBE || frame.status === 'probed') return false;
  const { observer, probes } = frame.code.machine;
  frame.status = 'probed';
  if (mark >= Mark.OBSERVED) observer!.before(frame);
  return (mark & Mark.PROBE) !== 0 && blocks(probes.fire(frame));
}

function resultOf({ slots, body }: StackFrame, opcode: Op, top: number): unknown {
  if (opcode === Op.RETURN) return body.method.makesObject ? slots[body.hiddenSlot] : undefined;
  if (opcode === Op.LRETURN) thread.high = slots[top - 1] as number;
  return slots[opcode === Op.LRETURN || opcode === Op.DRETURN ? top - 2 : top - 1];
}

function fail(frame: StackFrame, offset: number, cycles: number, error: unknown): unknown {
  frame.code.spend(cycles);
  frame.offset = offset;
  raise(error);
  return unwindThrough(frame);
}
