// Finds what Java's compilers made of `+` on strings, class literals, and the private members of inner classes.
import { STRING, descriptorOf } from '#jvm/classfile/descriptors';
import type { JavaMethod } from '#jvm/link/members';
import type { Program } from '../program';
import {
  type Expression,
  type Routine,
  type Statement,
  copyOf,
  countUses,
  forEachExpression,
  forEachPart,
  isConstant,
  isSame,
  negated,
  rewriteLists,
  isVariable,
  rewriteExpressions,
  rewritten,
} from '../tree';
import { CLASS } from './instructions';

const BUFFER = /^java\/lang\/StringBu(ffer|ilder)$/;

/** An operand of a concatenation, with the type that decides its text. */
function piece(value: Expression, type: string): Expression {
  const isValueOf =
    value.kind === 'call' &&
    value.method.qualifiedName === 'java.lang.String.valueOf' &&
    !value.method.descriptor.startsWith('([');
  return isValueOf
    ? piece(value.operands[0], value.method.signature.parameters[0])
    : { kind: 'cast', type, operands: [value] };
}

/** The pieces of a buffer that is made and filled within one expression. */
function piecesOf(buffer: Expression): Expression[] | undefined {
  const pieces: Expression[] = [];
  for (
    let call = buffer;
    call.kind === 'call' && BUFFER.test(call.method.owner.name);
    [call] = call.operands
  ) {
    const [type, second] = call.method.signature.parameters;
    if (call.how === 'new')
      return type === STRING
        ? [piece(call.operands[0], type), ...pieces]
        : type === undefined
          ? pieces
          : undefined;
    if (call.method.name !== 'append' || second !== undefined || type[0] === '[') break;
    pieces.unshift(piece(call.operands[1], type));
  }
  return undefined;
}

function concatenation(part: Expression): Expression {
  const pieces =
    part.kind === 'call' && part.method.name === 'toString' && part.how === 'virtual'
      ? piecesOf(part.operands[0])
      : undefined;
  return pieces === undefined ? part : { kind: 'concat', type: STRING, operands: pieces };
}

/** Before Java 5, `A.class` was `class$A == null ? class$A = class$("A") : class$A`. */
function classLiteral(part: Expression): Expression {
  const lookup =
    part.kind === 'choice' && part.type !== 'I'
      ? part.operands.slice(1).find(({ kind }) => kind === 'assign')
      : undefined;
  const [cache, call] = lookup?.operands ?? [];
  const name =
    call?.kind === 'call' && call.type === CLASS && call.operands.length === 1 ? call.operands[0] : undefined;
  if (
    name?.kind !== 'constant' ||
    typeof name.value !== 'string' ||
    !part.operands.some((each) => isSame(each, cache))
  )
    return part;
  return { kind: 'class', type: CLASS, operands: [], named: descriptorOf(name.value.replaceAll('.', '/')) };
}

/** Turns `if (a) return true; return false;` into `return a`. */
function returnTest(list: Statement[]): Statement[] {
  const [test, last] = list.slice(-2);
  const [then, otherwise] = last !== undefined && test.kind === 'if' ? test.bodies : [];
  const gives = (each: Statement, value: number): boolean =>
    each.kind === 'return' && isConstant(each.expression!, value);
  const first =
    then?.length === 1 && otherwise.length === 0
      ? [0, 1].find((value) => gives(then[0], value) && gives(last, 1 - value))
      : undefined;
  if (first === undefined) return list;
  return [
    ...list.slice(0, -2),
    { ...last, line: test.line, expression: first === 1 ? test.expression : negated(test.expression!) },
  ];
}

export function findIdioms({ body, result }: Routine): void {
  if (result.type === 'Z') body.splice(0, Infinity, ...rewriteLists(body, returnTest));
  rewriteExpressions(body, (part) => classLiteral(concatenation(part)));
}

/** The one expression of a method that a compiler wrote for an inner class, if it uses its parameters in order. */
function accessOf({ method, parameters, body }: Routine): Expression | undefined {
  const access =
    body.length === 1 && method.isStatic && method.name.startsWith('access$') ? body[0].expression : null;
  if (access === null || body[0].bodies.length > 0) return undefined;
  const used: Expression[] = [];
  let isLocal = false;
  forEachPart(access, (part) => {
    if (part.kind === 'variable') used.push(part);
    isLocal ||= part.kind === 'call' && part.how === 'super';
  });
  return !isLocal &&
    used.length === parameters.length &&
    parameters.every((each, at) => isVariable(used[at], each))
    ? access
    : undefined;
}

/** The private constructor that one with an extra parameter, which is always null, opens to an inner class. */
function constructorBehind({ method, parameters, body }: Routine): JavaMethod | undefined {
  const call = body.length === 1 && method.name === '<init>' ? body[0].expression : null;
  if (
    call?.kind !== 'call' ||
    call.method.owner !== method.owner ||
    !/\$\d+;$/.test(parameters.at(-1)?.type ?? '')
  )
    return undefined;
  const passesOn =
    call.operands.length === parameters.length &&
    call.operands.slice(1).every((each, at) => isVariable(each, parameters[at]));
  return passesOn ? call.method : undefined;
}

/** Writes out the accessors where they are called, and removes what the compiler added and nothing uses. */
export function inlineAccessors(program: Program): void {
  const routines = [...program.routines.values()];
  const accesses = new Map(routines.map((routine) => [routine.method, accessOf(routine)]));
  const behind = new Map(routines.map((routine) => [routine.method, constructorBehind(routine)]));
  const called = new Set<JavaMethod>();
  for (const { body } of routines) {
    rewriteExpressions(body, (part) => {
      const method = part.kind === 'call' && behind.get(part.method);
      if (method && isConstant(part.operands.at(-1)!, null))
        return { ...part, method, targets: [method], operands: part.operands.slice(0, -1) };
      const access = part.kind === 'call' ? accesses.get(part.method) : undefined;
      if (access === undefined) return part;
      const values = [...part.operands];
      return rewritten(copyOf(access), (inner) => (inner.kind === 'variable' ? values.shift()! : inner));
    });
    forEachExpression(body, (part) => part.kind === 'call' && called.add(part.method));
    countUses(body);
  }
  for (const { method } of routines)
    if ((/^(access|class)\$/.test(method.name) || behind.get(method)) && !called.has(method))
      program.routines.delete(method);
}
