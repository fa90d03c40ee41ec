// Compiles the methods of an Int32Array: `fill`, `copyWithin`, and `set` with a `subarray`.
import { type Node, isNodesEquivalent } from '@babel/types';
import type * as t from '@babel/types';
import { type Scope, addressOf, convert, expression, nameOf, refuse } from './expressions';
import {
  type Code,
  VECTOR,
  add,
  and,
  copyMemory,
  doWhile,
  gt,
  lt,
  shr,
  storeInt,
  sub,
  when,
} from './instructions';

/** Stores overlap, which is cheaper than more branches. */
function fill(from: Code, to: Code, element: Code, { locals }: Scope): Code {
  const [start, end, value, bytes, at] = [0, 0, 0, 0, 0].map(() => locals.declare('int'));
  const store = (address: Code, offsets = [0]): Code =>
    offsets.map((offset) => VECTOR.store(offset, address, VECTOR.splat(value)));
  const underFour = [start, add(start, and(shr(bytes, 1), -4)), sub(end, 4)].map((each) =>
    storeInt(0, each, value),
  );
  const upToSixteen = [
    at.set(and(shr(sub(bytes, 1), 1), 16)),
    [start, add(start, at), sub(sub(end, 16), at), sub(end, 16)].map((each) => store(each)),
  ];
  const longer = [
    at.set(start),
    doWhile([store(at, [0, 16, 32, 48]), at.add(64)], lt(at, sub(end, 64))),
    store(sub(end, 64), [0, 16, 32, 48]),
  ];
  return [
    [start.set(from), end.set(to), value.set(element), bytes.set(sub(end, start))],
    when(gt(bytes, 64), longer, when(gt(bytes, 12), upToSixteen, when(gt(bytes, 0), underFour))),
  ];
}

export function arrayMethod(call: t.CallExpression, method: string, scope: Scope): Code {
  const address = (index: Node): Code => add(...addressOf(index, 2, scope));
  const copy = (to: Node, from: Node, end: Node): Code =>
    copyMemory(address(to), address(from), sub(address(end), address(from)));
  const [a, b, c] = call.arguments;
  if (method === 'copyWithin') return copy(a, b, c);
  if (
    method === 'set' &&
    a.type === 'CallExpression' &&
    a.callee.type === 'MemberExpression' &&
    nameOf(a.callee.property) === 'subarray'
  )
    return copy(b, a.arguments[0], a.arguments[1]);
  if (method !== 'fill') refuse(call);
  const value = expression(a, scope);
  const isPair =
    c.type === 'BinaryExpression' &&
    c.operator === '+' &&
    isNodesEquivalent(c.left, b) &&
    expression(c.right, scope).constant === 2;
  return isPair
    ? VECTOR.storeTwo(address(b), convert(value, 'vector'))
    : fill(address(b), address(c), convert(value, 'int'), scope);
}
