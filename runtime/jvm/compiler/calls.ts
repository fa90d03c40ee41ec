import {
  AbstractMethodError,
  IncompatibleClassChangeError,
  NoSuchMethodError,
} from '#api/java/lang/exceptions';
import { apiCall, apiConstruction } from '../bridge/api-members';
import type { JavaClass } from '../link/java-class';
import { type JavaMethod, memberKey } from '../link/members';
import { describeMissingMember } from '../vm/faults';
import { type BlockWriter, UNWINDING } from './block-writer';
import { inline } from './inlining';
import { leafCyclesOf } from './leaves';
import { ensureInitialised, resolveClass } from './object-instructions';
import { verify } from './slots';
import { UNMADE_THIS, translationOf } from './translate';

const SPECIAL = 183;
const STATIC = 184;
const INTERFACE = 185;
/** A call with more targets than this is taken to block, without a look at each. */
const MAX_EXAMINED_TARGETS = 3;

export function writeCall(writer: BlockWriter, opcode: number): void {
  const reference = writer.pool.method(writer.reader.u2());
  if (opcode === INTERFACE) writer.reader.skip(2);
  const isConstructor = reference.name === '<init>';
  verify(isConstructor ? opcode === SPECIAL : reference.name !== '<clinit>', 'it calls an initialiser');
  const type = resolveClass(writer, reference.owner);
  if (type === null) return;
  const key = memberKey(reference.name, reference.descriptor);
  const method = isConstructor ? type.methods.get(key) : type.findMethod(key);
  if (method === undefined) return writer.fail(new NoSuchMethodError(describeMissingMember(type, reference)));
  if (method.isStatic !== (opcode === STATIC)) {
    const fault = `${method.qualifiedName} is ${method.isStatic ? '' : 'not '}static`;
    return writer.fail(new IncompatibleClassChangeError(fault));
  }
  if (method.isStatic) ensureInitialised(writer, method.owner);
  const values = method.signature.parameters
    .toReversed()
    .map((each) => writer.popValue(each))
    .reverse();
  if (isConstructor) return writeConstructorCall(writer, method, values);
  if (method.isStatic) return writeDirectCall(writer, method, null, values, false);
  const receiver = writer.pop('L');
  if (method.isPrivate) return writeDirectCall(writer, method, receiver, values, false);
  if (opcode !== SPECIAL) return writeVirtualCall(writer, type, method, receiver, values);
  const { owner } = writer.method;
  const target =
    type !== owner && !type.isInterface && owner.isSubtypeOf(type) ? owner.parent!.select(method) : method;
  if (target.isAbstract) return writer.fail(new AbstractMethodError(target.qualifiedName));
  writeDirectCall(writer, target, receiver, values, true);
}

function writeVirtualCall(
  writer: BlockWriter,
  type: JavaClass,
  method: JavaMethod,
  receiver: string,
  values: string[][],
): void {
  const { dispatch } = writer.machine;
  const targets = dispatch.targets(type, method);
  const isApiType = type.file === null;
  if (isApiType && targets.every((target) => target.owner.file === null)) {
    return writeDirectCall(writer, method, receiver, values, false);
  }
  if (!isApiType && targets.length <= 1)
    return writeDirectCall(writer, targets[0] ?? method, receiver, values, false);
  const own = `${receiver}.${dispatch.selector(method)}`;
  const callee = isApiType ? `(${own}??${writer.scope.name(method)}.run)` : own;
  const cycles = isApiType || targets.length > MAX_EXAMINED_TARGETS ? [null] : targets.map(leafCyclesOf);
  const most = cycles.includes(null) ? null : Math.max(...(cycles as number[]));
  writer.pushValue(
    method.signature.result,
    writeJavaCall(writer, method, callee, [receiver, ...values.flat()], most),
  );
}

function writeDirectCall(
  writer: BlockWriter,
  method: JavaMethod,
  receiver: string | null,
  values: string[][],
  isSuper: boolean,
): void {
  if (method.owner.file === null) {
    const call = apiCall(writer, writer.scope, method, receiver, values, isSuper, writer.method.owner);
    const raw = writer.compute(call.code);
    writer.block.callsOut ||= !call.isFree;
    if (call.blocked !== null) writer.mayBlock(call.blocked(raw), raw);
    return writer.pushValue(method.signature.result, call.result(raw));
  }
  if (receiver !== null && !isThis(writer, receiver)) writer.emit(`${receiver}??$nullPointer();`);
  const all = receiver === null ? values.flat() : [receiver, ...values.flat()];
  writer.pushValue(method.signature.result, writeKnownCall(writer, method, all));
}

function writeConstructorCall(writer: BlockWriter, method: JavaMethod, values: string[][]): void {
  const { owner } = method;
  const callJava = (object: string): string => writeKnownCall(writer, method, [object, ...values.flat()])[0];
  if (owner.isPlain) {
    const object = writer.pop('L');
    if (owner.file !== null) callJava(object);
    return;
  }
  const { slot, code } = writer.popAny();
  const caller = writer.method.owner;
  const isThis = slot === UNMADE_THIS;
  const fits = isThis
    ? owner === caller || owner === caller.parent
    : slot.replace(/^U\d+ /, '') === owner.name;
  verify(fits && slot[0] === 'U', 'a constructor is called on the wrong object');
  writer.block.callsOut = true;
  const made =
    owner.file === null
      ? writer.compute(apiConstruction(writer.scope, method, isThis ? code : null, values))
      : callJava(code);
  if (isThis) writer.emit(`self=${made};`);
  for (const operand of writer.stack.splice(0)) {
    if (operand.slot === slot) writer.push('L', made);
    else writer.stack.push(operand);
  }
  writer.locals.forEach((each, index) => each === slot && writer.store(index, 'L', made));
}

function writeKnownCall(writer: BlockWriter, method: JavaMethod, values: readonly string[]): string[] {
  const cycles = leafCyclesOf(method);
  const inlined = cycles === null ? null : inline(writer, translationOf(method), values);
  return inlined ?? writeJavaCall(writer, method, `${writer.scope.name(method)}.run`, values, cycles);
}

/** Gives the variables that hold the result. A leaf cannot block, and needs no depth. */
function writeJavaCall(
  writer: BlockWriter,
  method: JavaMethod,
  callee: string,
  values: readonly string[],
  leafCycles: number | null,
): string[] {
  const { block } = writer;
  const all = leafCycles === null ? [...values, 'd'] : values;
  const result = writer.compute(`${callee}(${all.join()})`);
  block.callsOut = true;
  block.extraCycles += leafCycles ?? 0;
  if (leafCycles === null) {
    block.goesDeeper = true;
    writer.mayBlock(UNWINDING, result);
  }
  return method.signature.result === 'J' ? [result, writer.compute('$thread.high')] : [result];
}

function isThis(writer: BlockWriter, code: string): boolean {
  return code === 'a0' && writer.translation.hasThis;
}
