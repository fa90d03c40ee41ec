// Compiles expressions. An operation on integers becomes its twin on vectors as soon as one operand is a vector.
import type * as t from '@babel/types';
import {
  type Code,
  OPERATORS,
  VECTOR,
  add,
  codeOf,
  double,
  loadDouble,
  loadInt,
  loadUint16,
  select,
  shl,
  storeDouble,
  storeInt,
  sub,
  toDouble,
  toInt,
} from './instructions';
import type { Locals, Type, Variable } from './module-writer';

export interface Value {
  readonly type: Type;
  readonly code: Code;
  readonly constant?: number;
}

/** An array is the whole memory, seen as elements of one type. */
const ARRAYS = {
  Int32Array: { shift: 2, type: 'int', load: loadInt, store: storeInt },
  Uint16Array: { shift: 1, type: 'int', load: loadUint16, store: null },
  Float64Array: { shift: 3, type: 'double', load: loadDouble, store: storeDouble },
} as const;
export type ArrayType = (typeof ARRAYS)[keyof typeof ARRAYS];

export interface Scope {
  /** The functions and the values of the constants at the top of the source files. */
  readonly declarations: ReadonlyMap<string, t.Node>;
  readonly locals: Locals;
  readonly names: Map<string, Value | ArrayType>;
  /** Within a vectorised loop, it stands in for the load of an element. */
  readonly load?: (element: t.MemberExpression) => Value;
}

const COMPARISONS = new Set(['===', '!==', '<', '>', '<=', '>=']);
const SHIFTS = new Set(['<<', '>>', '>>>']);

export function refuse(node: t.Node, problem = `${node.type} cannot be compiled`): never {
  throw new Error(`${node.loc!.filename}:${node.loc!.start.line}: ${problem}`);
}

export function nameOf(node: t.Node): string {
  return node.type === 'Identifier' ? node.name : '';
}

export function constant(value: number): Value {
  return { type: 'int', code: codeOf(value), constant: value };
}

export function nested(scope: Scope): Scope {
  return { ...scope, names: new Map(scope.names) };
}

function typeNameOf(parameter: t.Node): string {
  const { typeAnnotation: type } = (parameter as t.Identifier).typeAnnotation as t.TSTypeAnnotation;
  return type.type === 'TSTypeReference' ? nameOf(type.typeName) : '';
}

export function arrayTypeOf(parameter: t.Node): ArrayType | undefined {
  return ARRAYS[typeNameOf(parameter) as keyof typeof ARRAYS];
}

export function numberTypeOf(parameter: t.Node): Type {
  return typeNameOf(parameter) === 'Double' ? 'double' : 'int';
}

export function arrayIn(node: t.Node, scope: Scope): ArrayType {
  const array = scope.names.get(nameOf(node));
  return array !== undefined && 'shift' in array ? array : refuse(node, 'this is no array parameter');
}

export function convert({ type, code, constant: known }: Value, to: Type): Code {
  if (type === to) return code;
  if (type !== 'int') throw new Error(`The type ${type} cannot become ${to}`);
  if (to === 'double') return toDouble(code);
  return known === undefined ? VECTOR.splat(code) : VECTOR.of(known, known, known, known);
}

/** Gives a name to a value, in a new variable. */
export function declare(name: string, value: Value, scope: Scope): Code {
  const variable: Variable = scope.locals.declare(value.type);
  scope.names.set(name, { type: value.type, code: variable });
  return variable.set(value.code);
}

/** The parts of a sum, each with its sign. */
export function termsOf(node: t.Node, sign = 1): [term: t.Node, sign: number][] {
  if (node.type !== 'BinaryExpression' || (node.operator !== '+' && node.operator !== '-'))
    return [[node, sign]];
  return [...termsOf(node.left, sign), ...termsOf(node.right, node.operator === '+' ? sign : -sign)];
}

/** An element's address, as a constant and the rest. Each term is scaled by itself, so the engine can hoist it. */
export function addressOf(index: t.Node, shift: number, scope: Scope): [offset: number, rest: Code] {
  let offset = 0;
  let rest = codeOf(0);
  for (const [term, sign] of termsOf(index)) {
    const value = expression(term, scope);
    if (value.constant !== undefined && sign * value.constant >= 0)
      offset += (sign * value.constant) << shift;
    else rest = (sign > 0 ? add : sub)(rest, shl(convert(value, 'int'), shift));
  }
  return [offset, rest];
}

function widest(a: Value, b: Value): Type {
  return a.type === 'int' ? b.type : a.type;
}

export function binary(node: t.Node, operator: string, left: Value, right: Value): Value {
  if (operator === '|' && right.constant === 0)
    return left.type === 'double' ? { type: 'int', code: toInt(left.code) } : left;
  const type = widest(left, right);
  const write = OPERATORS[type][operator] ?? refuse(node, `there is no ${operator} for the type ${type}`);
  const code = write(convert(left, type), convert(right, SHIFTS.has(operator) ? 'int' : type));
  return { type: type === 'double' && COMPARISONS.has(operator) ? 'int' : type, code };
}

/** A function that returns a value is inlined. It is a list of constants and a `return`. */
function inline(call: t.CallExpression, callee: t.FunctionDeclaration, scope: Scope): Value {
  const inner: Scope = { ...scope, names: new Map() };
  const setUp = callee.params.map((parameter, i): Code => {
    const argument = call.arguments[i];
    if (arrayTypeOf(parameter) === undefined)
      return declare(nameOf(parameter), expression(argument, scope), inner);
    inner.names.set(nameOf(parameter), arrayIn(argument, scope));
    return [];
  });
  const statements = callee.body.body;
  const last = statements.at(-1)!;
  setUp.push(statements.slice(0, -1).map((each) => declarations(each, inner)));
  const result = last.type === 'ReturnStatement' ? expression(last.argument!, inner) : refuse(last);
  return { type: result.type, code: [setUp, result.code] };
}

export function declarations(statement: t.Node, scope: Scope): Code {
  if (statement.type !== 'VariableDeclaration') refuse(statement);
  return statement.declarations.map(({ id, init }) => declare(nameOf(id), expression(init!, scope), scope));
}

/** Both sides of a choice are computed, since no expression has an effect. */
export function expression(node: t.Node, scope: Scope): Value {
  const of = (part: t.Node): Value => expression(part, scope);
  switch (node.type) {
    case 'NumericLiteral':
      return Number.isInteger(node.value)
        ? constant(node.value)
        : { type: 'double', code: double(node.value) };
    case 'Identifier': {
      const value =
        scope.names.get(node.name) ??
        of(scope.declarations.get(node.name) ?? refuse(node, `no ${node.name}`));
      return 'code' in value ? value : refuse(node);
    }
    case 'UnaryExpression':
      return node.operator === '-' ? constant(-(of(node.argument).constant ?? refuse(node))) : refuse(node);
    case 'BinaryExpression':
      return binary(node, node.operator, of(node.left), of(node.right));
    case 'LogicalExpression':
      return binary(node, node.operator[0], of(node.left), of(node.right));
    case 'ConditionalExpression': {
      const [test, yes, no] = [node.test, node.consequent, node.alternate].map(of);
      const type = test.type === 'vector' ? 'vector' : widest(yes, no);
      const choose = test.type === 'vector' ? VECTOR.select : select;
      return { type, code: choose(convert(yes, type), convert(no, type), test.code) };
    }
    case 'MemberExpression': {
      if (scope.load !== undefined) return scope.load(node);
      const { shift, type, load } = arrayIn(node.object, scope);
      return { type, code: load(...addressOf(node.property, shift, scope)) };
    }
    case 'CallExpression': {
      const name = nameOf(node.callee);
      if (name === 'imul') return binary(node, '*', of(node.arguments[0]), of(node.arguments[1]));
      const callee = scope.declarations.get(name);
      return callee?.type === 'FunctionDeclaration' ? inline(node, callee, scope) : refuse(node);
    }
    default:
      return refuse(node);
  }
}
