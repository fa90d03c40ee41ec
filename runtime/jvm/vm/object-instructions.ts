// The interpreter's instructions that name something in the constant pool, or that use a monitor.
import { OBJECT } from '../classfile/descriptors';
import type { Instruction } from '../classfile/instructions';
import { Op } from '../classfile/opcodes';
import { copyOf } from '../link/class-loader';
import type { ClassLink, FailedLink, FieldLink } from '../link/resolution';
import { ArrayMaker, element } from './arrays';
import { CallSite } from './call-site';
import { failedCast, failedStore, nullPointer } from './faults';
import { FieldSite } from './field-site';
import type { StackFrame } from './stack-frame';
import { blocks, thread } from './unwinding';

/** Runs and charges one instruction, and moves the frame past it unless the thread starts to unwind. */
export function runLinked(frame: StackFrame, at: Instruction, room: number): void {
  const { code, body, slots } = frame;
  const { machine } = code;
  const { opcode } = at;
  const site = code.sites[at.offset];
  if (site instanceof CallSite && !site.link.initialises?.uninitialised) return call(frame, site, room);
  if (opcode === Op.LDC) {
    pushConstant(frame, at);
  } else if (opcode === Op.AASTORE) {
    const top = (frame.top -= 3);
    element(slots[top], slots[top + 1]);
    if (!machine.classes.canStore(slots[top], slots[top + 2])) throw failedStore(slots[top + 2]);
    slots[top][slots[top + 1]] = slots[top + 2];
  } else if (opcode === Op.MONITOREXIT) {
    machine.monitors.exit(notNull(slots[--frame.top]));
  } else if (opcode === Op.MONITORENTER) {
    const lock = notNull(slots[--frame.top]);
    begin(frame);
    return finish(frame, blocks(machine.monitors.enter(lock)));
  } else {
    const link = body.link(at);
    if (link.initialises?.uninitialised && blocks(machine.statics.initialise(link.initialises))) {
      // The instruction will start again, but a breakpoint on it has already been hit.
      frame.status = 'probed';
      return;
    }
    if (link.kind === 'call') return call(frame, code.callSiteAt(at.offset, link), room);
    if (link.kind === 'field') useField(frame, at, link);
    else if (opcode === Op.CHECKCAST || opcode === Op.INSTANCEOF) testType(frame, opcode, link);
    else if (link.kind === 'failed') throw copyOf(link.error);
    else return allocate(frame, at, link);
  }
  code.spend(1);
  frame.offset = at.next;
}

function notNull(value: object | null): object {
  if (value === null) throw nullPointer();
  return value;
}

/** Starts the part of an instruction that may block. */
function begin(frame: StackFrame): void {
  frame.code.spend(1);
  frame.status = 'calling';
}

function finish(frame: StackFrame, result: unknown): void {
  if (!thread.unwinding) frame.complete(result);
}

function call(frame: StackFrame, site: CallSite, room: number): void {
  const { slots } = frame;
  const { link } = site;
  const { method } = link;
  const base = frame.top - site.slotCount;
  if (!method.isStatic) notNull(slots[base]);
  const callee = link.receiver === null ? site.declared : site.dispatch(slots[base]);
  const values = site.valuesIn(slots, base);
  // The placeholder of an object that the constructor will make stays on the stack, to be replaced.
  frame.top = method.makesObject ? base + 1 : base;
  begin(frame);
  const result = callee.call(room, values);
  if (thread.unwinding) return;
  if (method.makesObject) frame.complete(result);
  else frame.completeCall(site.result, result);
}

/** Once the field's class is initialised, the interpreter runs the site directly. */
function useField(frame: StackFrame, at: Instruction, { field, initialises }: FieldLink): void {
  const { code } = frame;
  const site = new FieldSite(at, field, field.isStatic ? code.machine.statics.holderOf(field) : null);
  if (!initialises?.uninitialised) code.sites[at.offset] = site;
  frame.top = site.run(frame.slots, frame.top);
}

/** A class that cannot be loaded has no instances. */
function testType({ code, slots, top }: StackFrame, opcode: Op, link: ClassLink | FailedLink): void {
  const value: object | null = slots[top - 1];
  const isInstance = link.kind === 'class' && code.machine.classes.isInstance(value, link.type);
  if (opcode === Op.INSTANCEOF) slots[top - 1] = isInstance ? 1 : 0;
  else if (!isInstance && value !== null)
    throw link.kind === 'class' ? failedCast(value, link.type) : copyOf(link.error);
}

function allocate(frame: StackFrame, { opcode, count, offset }: Instruction, { type }: ClassLink): void {
  const { machine } = frame.code;
  begin(frame);
  if (opcode === Op.NEW) return finish(frame, machine.layouts.newObject(type));
  frame.top -= count;
  const maker = (frame.code.sites[offset] ??= new ArrayMaker(machine.phone.heap, type)) as ArrayMaker;
  const { slots, top } = frame;
  finish(frame, count === 1 ? maker.makeOne(slots[top]) : maker.make(slots.slice(top, top + count)));
}

function pushConstant(frame: StackFrame, { operand, offset }: Instruction): void {
  const { machine, method, sites } = frame.code;
  if (sites[offset] !== null) return frame.push(OBJECT, sites[offset]);
  const constant = method.owner.file!.pool.constant(operand);
  if (constant.kind === 'J') {
    thread.high = constant.high;
    frame.push('J', constant.low);
  } else if ('value' in constant) {
    frame.push(constant.kind, constant.value);
  } else {
    frame.push(OBJECT, (sites[offset] = machine.objectOf(constant)));
  }
}
