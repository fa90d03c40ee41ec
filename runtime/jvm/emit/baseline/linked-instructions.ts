// The baseline code of the instructions that name a member or a class.
import type { ApiCall } from '../../bridge/api-call';
import { thrownByApi } from '../../bridge/failures';
import type { Instruction } from '../../classfile/instructions';
import { Op } from '../../classfile/opcodes';
import { onlyArrayOf, sawArray } from '../../ir/feedback';
import { UNINITIALISED_THIS, slotCount } from '../../ir/types';
import type { JavaClass } from '../../link/java-class';
import type { JavaField } from '../../link/members';
import type { CallLink, Link } from '../../link/resolution';
import { ArrayMaker } from '../../vm/arrays';
import type { CallSite } from '../../vm/call-site';
import { zeroesOf } from '../../vm/layouts';
import { apiCallOf, apiResultOf } from '../api-calls';
import type { FrameWriter } from './frame-writer';

const UNLESS_UNWINDING = 'if(T.unwinding)break X;';

/** Gives false for an instruction that is left to the interpreter. */
export function writeLinked(frame: FrameWriter, at: Instruction, link: Link): boolean {
  const { opcode } = at;
  if (link.kind === 'failed') return false;
  if (link.initialises?.uninitialised || link.initialises?.wasRolledBack) {
    const type = frame.name(link.initialises);
    frame.leaveIf(`${type}.uninitialised&&!${frame.name(frame.machine.statics)}.isInitialising(${type})`);
  }
  if (link.kind === 'call') writeCall(frame, link);
  else if (link.kind === 'field') writeField(frame, opcode, link.field);
  else if (opcode === Op.CHECKCAST || opcode === Op.INSTANCEOF) writeTypeTest(frame, opcode, link.type);
  else writeAllocation(frame, at, link.type);
  return true;
}

function writeField(frame: FrameWriter, opcode: Op, field: JavaField): void {
  const { descriptor } = field.info;
  const count = slotCount(descriptor);
  const isPut = opcode === Op.PUTFIELD || opcode === Op.PUTSTATIC;
  const operands = (isPut ? count : 0) + Number(!field.isStatic);
  if (isPut) frame.settle(operands);
  if (descriptor === 'J') frame.evaluate(operands);
  if (!field.isStatic) frame.mayLeave();
  const values = frame.popMany(isPut ? count : 0);
  const holder = field.isStatic ? frame.name(frame.machine.statics.holderOf(field)) : frame.pop();
  const places = zeroesOf(field).map(([property]) => `${holder}.${property}`);
  if (isPut) return frame.commit(places.map((place, half) => `${place}=${values[half]};`).join(''));
  const array = onlyArrayOf(field);
  if (array === null) for (const place of places) frame.push(place);
  else frame.push(`((r=${places[0]})===${frame.name(array)}?r:${frame.name(arrayWatcherOf(field))}(r))`);
  if (descriptor === 'D') frame.push('0', true);
}

/** Tells the optimiser that a field has given another array. */
function arrayWatcherOf(field: JavaField): (array: object | null) => object | null {
  let isWatched = true;
  return (array) => {
    if (isWatched && array !== null) isWatched = sawArray(field, array);
    return array;
  };
}

function writeTypeTest(frame: FrameWriter, opcode: Op, type: JavaClass): void {
  const test = (value: string): string =>
    `${frame.name(frame.machine.classes)}.isInstance(${value},${frame.name(type)})`;
  if (opcode === Op.INSTANCEOF) return frame.push(`(${test(frame.pop())}|0)`);
  frame.mayLeave();
  frame.push(`((r=${frame.pop()})===null||${test('r')}?r:B())`);
}

function writeAllocation(frame: FrameWriter, { opcode, count }: Instruction, type: JavaClass): void {
  const { layouts, phone } = frame.machine;
  frame.settle();
  const lengths = frame.popMany(count).join();
  const make =
    opcode === Op.NEW
      ? `${frame.name(layouts)}.newObject(${frame.name(type)})`
      : `${frame.name(new ArrayMaker(phone.heap, type))}.${count === 1 ? `makeOne(${lengths})` : `make([${lengths}])`}`;
  frame.beginCall();
  frame.commit(`${frame.pushVariable()}=${make};${UNLESS_UNWINDING}`);
}

function writeCall(frame: FrameWriter, link: CallLink): void {
  const { method } = link;
  const isConstructor = method.name === '<init>';
  if (isConstructor && method.owner.parent === null) return void frame.pop();
  const site = frame.code.callSiteAt(frame.at.offset, link);
  frame.settle();
  const base = frame.top - site.slotCount;
  const unmade = frame.types.stack[frame.stack.length - site.slotCount];
  const slots = frame.popMany(site.slotCount);
  const [receiver] = slots;
  // The placeholder of an object that the constructor will make stays on the stack, to be replaced.
  if (method.makesObject) frame.pushVariable();
  const ids = method.isApi ? site.idsOfDeclared : [];
  const isApi = method.isApi && (link.receiver === null || ids.length > 0);
  if (link.receiver === null) {
    if (!method.isStatic && !isConstructor) frame.leaveIf(`${receiver}===null`);
  } else if (isApi) {
    frame.leaveIf(ids.map((id) => `${receiver}.$id!==${id || 'void 0'}`).join('&&'));
  } else {
    frame.mayLeave();
    frame.text += `r=${frame.name(site)}.dispatch(${receiver});`;
  }

  const values = site.valuesIn(slots, 0) as string[];
  let result = 'r';
  if (isApi) {
    result = writeApiCall(frame, site, values, base);
  } else {
    frame.beginCall();
    frame.text += `r=${link.receiver === null ? frame.name(site.declared) : 'r'}.run(${['d', ...values].join()});${UNLESS_UNWINDING}`;
  }
  if (!method.makesObject) return frame.commit(assignResult(frame, site.result, result));
  frame.pop();
  const types = [...frame.types.locals, UNINITIALISED_THIS, ...frame.types.stack].slice(0, base);
  const copies = types.map((type, slot) => (type === unmade ? `v${slot}=` : ''));
  frame.commit(`${copies.join('')}${result};`);
}

/** Gives the expression for the result. */
function writeApiCall(frame: FrameWriter, site: CallSite, values: readonly string[], base: number): string {
  const call = site.declared as ApiCall;
  const { method } = call;
  const rest = values.slice();
  const types = method.isStatic ? method.signature.parameters : ['L', ...method.signature.parameters];
  const args = types.map((type) => rest.splice(0, type === 'J' ? 2 : 1).join());
  const receiver = method.isStatic ? 'null' : args[0];
  frame.beginCall((error, slots) =>
    thrownByApi(
      error,
      method,
      slots.slice(base, base + site.slotCount).filter((value) => typeof value === 'object'),
    ),
  );
  frame.text += apiCallOf(call, args, frame, () => `{${frame.name(call)}.block(r,${receiver});break X}`);
  return apiResultOf(call, receiver, frame);
}

function assignResult(frame: FrameWriter, descriptor: string, result: string): string {
  const count = slotCount(descriptor);
  if (count === 0) return '';
  const low = `${frame.pushVariable()}=${result};`;
  return count === 1 ? low : `${low}${frame.pushVariable()}=${descriptor === 'J' ? 'T.high' : 0};`;
}
