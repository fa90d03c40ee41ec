// What nodes do beside giving a value, and what is known about the values.
import { mayCallBack } from '../link/api-facts';
import type { JavaClass } from '../link/java-class';
import type { JavaField, JavaMethod } from '../link/members';
import { ApiAccessor, type CallLink } from '../link/resolution';
import { FrameState, type Node, type Opcode } from './graph';
import { isWide } from './types';

/** The data of a call. */
export interface Call {
  readonly link: CallLink;
  /** The method that runs, or null while that depends on the receiver. */
  readonly target: JavaMethod | null;
  /** Set once the likely receivers have been given calls of their own. */
  readonly isFallback?: boolean;
  /** The node that gives what it throws. Without one, an exception leaves the graph. */
  readonly exception?: Node;
}

const PURE = new Set<Opcode>([
  'add',
  'sub',
  'mul',
  'div',
  'rem',
  'neg',
  'shl',
  'shr',
  'ushr',
  'and',
  'or',
  'xor',
  'convert',
  'toByte',
  'toChar',
  'toShort',
  'compare',
  'compareHigh',
  'length',
  'classOf',
  'instanceOf',
  'stringLength',
  'charAt',
  'abs',
  'min',
  'max',
  'sqrt',
  'floor',
  'ceil',
  'test',
  'pair',
  'low',
  'high',
  'lowOfDouble',
  'highOfDouble',
]);
const CHECKS = new Set<Opcode>([
  'checkNull',
  'checkIndex',
  'checkDivisor',
  'checkCast',
  'checkStore',
  'guard',
  'initialised',
]);

/** Whether its value depends on its arguments alone, and it does nothing else. */
export function isPure({ op }: Node): boolean {
  return PURE.has(op);
}

/** Whether it only tests something that, once it holds for the same arguments, holds for good. */
export function isCheck({ op }: Node): boolean {
  return CHECKS.has(op);
}

export function isLoad({ op }: Node): boolean {
  return op === 'getField' || op === 'getElement';
}

/** Whether it gives its first argument. */
export function isAlias(node: Node): boolean {
  return node.op === 'refine' || (isCheck(node) && node.args.length > 0);
}

/** A value without the checks that it has passed. */
export function originOf(value: Node): Node {
  let node = value.current;
  while (isAlias(node)) node = node.args[0].current;
  return node;
}

/** The class of an object, if it is known exactly. */
export function exactClassOf(value: Node): JavaClass | null {
  let node = value.current;
  while (node.op !== 'refine' && isAlias(node)) node = node.args[0].current;
  return node.op === 'new' || node.op === 'newArray' || node.op === 'refine'
    ? (node.data as JavaClass | null)
    : null;
}

/** A field, or the letter of a type of array element. Accesses to different locations never overlap. */
export type Location = JavaField | string;

/** The locations that some code may write. */
export class Writes {
  #all = false;
  #allElements = false;
  readonly #some = new Set<Location>();

  add(node: Node): this {
    if (node.op === 'putField' || node.op === 'putElement') this.#some.add(node.data as Location);
    if (node.op !== 'call') return this;
    const { target } = node.data as Call;
    if (target instanceof ApiAccessor) return this;
    this.#allElements = true;
    this.#all ||= target === null || !target.isApi || mayCallBack(target);
    return this;
  }

  has(location: Location): boolean {
    return this.#all || (this.#allElements && typeof location === 'string') || this.#some.has(location);
  }
}

/** The state from which the interpreter would make a call, or an array, itself. */
export function stateBefore(call: Node): FrameState {
  const { body, offset, slots, caller } = call.state!;
  const args =
    call.op === 'call' && (call.data as Call).link.method.makesObject ? call.args.slice(1) : call.args;
  return new FrameState(body, offset, 'deoptimised', [...slots, ...args.flatMap(slotsOf)], caller);
}

export function slotsOf(value: Node): (Node | null)[] {
  return isWide(value.type) ? [value, null] : [value];
}

/** Visits the values that the frames of a node's states hold, and the fields of the virtual objects among them. */
export function visitStateValues(node: Node, visit: (value: Node) => void): void {
  let seen: Set<Node> | undefined;
  const meet = ({ current }: Node): void => {
    if (current.op !== 'virtual') return visit(current);
    if ((seen ??= new Set()).has(current)) return;
    seen.add(current);
    [contentOf(node, current)].flat().forEach(meet);
  };
  for (const state of [node.state, node.onThrow]) {
    for (let frame = state; frame !== null; frame = frame.caller)
      for (const slot of frame.slots) if (slot !== null) meet(slot);
  }
}

/** The fields that a virtual object has when a node leaves the graph, or the object if it has been made by then. */
export function contentOf({ objects }: Node, object: Node): Node | readonly Node[] {
  return objects.find((each) => each.has(object))!.get(object)!;
}
