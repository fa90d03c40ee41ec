// The nodes for each instruction that does not end a block. They do what the interpreter does, in the same order.
import type { Constant } from '../classfile/constant-pool';
import { STRING, THROWABLE, descriptorOf } from '../classfile/descriptors';
import type { Instruction } from '../classfile/instructions';
import {
  DUPLICATIONS,
  ELEMENT_TYPES,
  OPERATIONS,
  Op,
  type Operation,
  isLoad,
  isStore,
} from '../classfile/opcodes';
import { JavaClass } from '../link/java-class';
import type { JavaField } from '../link/members';
import type { CallLink, Link } from '../link/resolution';
import type { Call } from './effects';
import { onlyArrayOf } from './feedback';
import type { FrameBuilder } from './frame-builder';
import type { Node } from './graph';
import { instanceBytes } from './timing';
import { NULL, type Type, UNINITIALISED_THIS, isArrayOfObjects, isWide, typeOf } from './types';

export function buildInstruction(frame: FrameBuilder, at: Instruction): void {
  const { graph, slots } = frame;
  const { opcode, operand } = at;
  const operation = OPERATIONS[opcode];
  if (opcode <= Op.LDC) {
    if (opcode !== Op.NOP) buildConstant(frame, at);
  } else if (isLoad(opcode)) {
    frame.push(slots[operand]!);
  } else if (isStore(opcode)) {
    const value = (slots[operand] = frame.pop());
    if (isWide(value.type)) slots[operand + 1] = null;
  } else if (opcode === Op.IINC) {
    slots[operand] = frame.add('add', 'I', [slots[operand]!, graph.int(at.count)]);
  } else if (operation !== undefined) {
    buildOperation(frame, operation);
  } else if (opcode <= Op.SASTORE) {
    buildElement(frame, opcode);
  } else if (opcode <= Op.POP2) {
    slots.length -= opcode - Op.POP + 1;
  } else if (opcode === Op.SWAP) {
    slots.push(...slots.splice(-2, 1));
  } else if (opcode <= Op.DUP2_X2) {
    const [copied, depth] = DUPLICATIONS[opcode - Op.DUP];
    slots.splice(-depth, 0, ...slots.slice(-copied));
  } else if (opcode === Op.ARRAYLENGTH) {
    frame.push(
      frame.add(
        'length',
        'I',
        [frame.check('checkNull', [frame.pop()])],
        frame.types.stack.at(-1) === '[J' ? 'J' : null,
      ),
    );
  } else if (opcode === Op.MONITORENTER || opcode === Op.MONITOREXIT) {
    frame.guard(opcode === Op.MONITORENTER ? 'lock' : 'unlock', [frame.check('checkNull', [slots.at(-1)!])]);
    frame.pop();
  } else {
    return buildLinked(frame, at, frame.body.link(at));
  }
  if (!frame.ended) frame.cycles++;
}

/** The node for a string or a class of the constant pool. */
export function literalOf({ graph }: FrameBuilder, constant: Constant): Node {
  return graph.node('literal', constant.kind === 'string' ? STRING : 'Ljava/lang/Class;', [], constant);
}

function buildConstant(frame: FrameBuilder, { opcode, operand }: Instruction): void {
  const { graph } = frame;
  const { file, loader } = frame.body.method.owner;
  if (opcode === Op.SIPUSH) return frame.push(graph.int(operand));
  if (opcode === Op.ACONST_NULL) return frame.push(graph.constant(NULL, null));
  if (opcode === Op.LCONST_0) return frame.push(graph.constant('J', BigInt(operand)));
  if (opcode !== Op.LDC) return frame.push(graph.constant(opcode === Op.FCONST_0 ? 'F' : 'D', operand));
  const constant = file!.pool.constant(operand);
  if (constant.kind === 'J')
    frame.push(graph.constant('J', (BigInt(constant.high) << 32n) | BigInt(constant.low >>> 0)));
  else if ('value' in constant) frame.push(graph.constant(constant.kind, constant.value));
  else if (constant.kind === 'class' && !(loader.tryLoad(constant.text) instanceof JavaClass))
    frame.exit('interpret');
  else frame.push(literalOf(frame, constant));
}

function buildOperation(frame: FrameBuilder, { operator, operands, result }: Operation): void {
  const args = frame.popMany(operands.length);
  if ((operator === 'div' || operator === 'rem') && (result === 'I' || result === 'J'))
    frame.check('checkDivisor', [args[1]]);
  frame.push(frame.add(operator, result, args));
}

function buildElement(frame: FrameBuilder, opcode: Op): void {
  const isPut = opcode >= Op.IASTORE;
  const element = ELEMENT_TYPES[opcode - (isPut ? Op.IASTORE : Op.IALOAD)];
  const [given, position, value] = frame.popMany(isPut ? 3 : 2);
  const array = frame.check('checkNull', [given]);
  const index = frame.check('checkIndex', [position, array], element);
  if (isPut) {
    if (element === 'L') frame.check('checkStore', [value, array]);
    frame.add('putElement', 'V', [array, index, value], element);
  } else {
    const arrayType = frame.types.stack.at(-2)!;
    const type = element !== 'L' ? typeOf(element) : isArrayOfObjects(arrayType) ? arrayType.slice(1) : NULL;
    frame.push(frame.add('getElement', type, [array, index], element));
  }
}

function buildLinked(frame: FrameBuilder, at: Instruction, link: Link): void {
  const { opcode } = at;
  if (link.initialises?.uninitialised || link.initialises?.wasRolledBack)
    frame.guard('initialised', [], link.initialises);
  if (link.kind === 'call') return buildCall(frame, link);
  if (link.kind === 'field') {
    buildField(frame, opcode, link.field);
  } else if (opcode === Op.INSTANCEOF) {
    const value = frame.pop();
    frame.push(link.kind === 'class' ? frame.add('instanceOf', 'I', [value], link.type) : frame.graph.int(0));
  } else if (link.kind === 'failed') {
    return frame.exit('interpret');
  } else if (opcode === Op.CHECKCAST) {
    const value = frame.pop();
    const isInstance = frame.add('instanceOf', 'I', [value], link.type);
    frame.push(frame.check('checkCast', [value, isInstance], link.type, descriptorOf(link.type.name)));
  } else if (opcode === Op.NEW) {
    const { type } = link;
    const descriptor = descriptorOf(type.name);
    frame.guard('claim', [], instanceBytes(type));
    frame.push(
      type.isPlain || type.file
        ? frame.add('new', descriptor, [], type)
        : frame.graph.node('placeholder', descriptor, [], type),
    );
  } else {
    return frame.push(addCalling(frame, 'newArray', link.type.name, frame.popMany(at.count), link.type));
  }
  frame.cycles++;
}

function buildField(frame: FrameBuilder, opcode: Op, field: JavaField): void {
  const isPut = opcode === Op.PUTFIELD || opcode === Op.PUTSTATIC;
  // A pass may assume that the field keeps the one array that it has been seen with.
  const state = !isPut && onlyArrayOf(field) !== null ? frame.state('deoptimised') : null;
  const args = frame.popMany(Number(isPut) + Number(!field.isStatic));
  if (!field.isStatic) args[0] = frame.check('checkNull', [args[0]]);
  if (isPut) return void frame.add('putField', 'V', args, field);
  if (state !== null) frame.charge();
  const value = frame.add('getField', typeOf(field.info.descriptor), args, field);
  value.state = state;
  frame.push(value);
}

function buildCall(frame: FrameBuilder, link: CallLink): void {
  const { graph, slots, types, body } = frame;
  const { method } = link;
  const args = frame.popMany(method.signature.parameters.length + Number(!method.isStatic));
  const isConstructor = method.name === '<init>';
  if (!method.isStatic && !isConstructor) args[0] = frame.check('checkNull', [args[0]]);
  const unmade = types.stack[slots.length - body.hiddenSlot - 1];
  if (isConstructor && method.owner.parent === null) {
    frame.cycles++;
    return;
  }
  if (method.makesObject) frame.push(args[0]);
  const exception = frame.hasExceptionEdge ? graph.node('exception', THROWABLE) : undefined;
  const call: Call = { link, target: link.receiver === null ? method : null, exception };
  const result = addCalling(frame, 'call', typeOf(method.result), args, call);
  if (exception !== undefined)
    frame.throwFrom(frame.branchOff('ne', [frame.block.add(exception), graph.zero(THROWABLE)]), exception);
  if (!method.makesObject) return result.type === 'V' ? undefined : frame.push(result);
  frame.pop();
  [...types.locals, UNINITIALISED_THIS, ...types.stack].forEach((type, slot) => {
    if (type === unmade && slot < slots.length && slots[slot] !== null) slots[slot] = result;
  });
}

function addCalling(
  frame: FrameBuilder,
  op: 'call' | 'newArray',
  type: Type,
  args: Node[],
  data: unknown,
): Node {
  frame.charge();
  const node = frame.add(op, type, args, data);
  node.state = frame.state('calling');
  node.onThrow = frame.stateForThrow();
  return node;
}
