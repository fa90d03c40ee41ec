// Compiles a subset of TypeScript to WebAssembly, for the rasteriser's inner loops.
//
// - A parameter is an integer, a `Double` or a typed array. Every array stands for the module's one memory, and is left
//   out of the compiled function's parameters. An index must be within the array, also without its constant terms.
// - Integers wrap at 32 bits. A fraction or an element of a Float64Array is a double, as is what is computed from one.
// - There are constants, variables, `if`, `for`, `while`, `?:` and the operators in `instructions.ts`.
// - A comparison may only be a condition, and `&&` and `||` may only join comparisons.
// - A counted loop with a constant limit is unrolled, and one that only holds another is vectorised.
import { parse } from '@babel/parser';
import type * as t from '@babel/types';
import { arrayMethod } from './array-methods';
import {
  type Scope,
  addressOf,
  arrayIn,
  arrayTypeOf,
  binary,
  constant,
  convert,
  declarations,
  expression,
  nameOf,
  nested,
  numberTypeOf,
  refuse,
} from './expressions';
import { type Code, type Instruction, when, whileDo } from './instructions';
import { Locals, ModuleWriter, type Variable } from './module-writer';
import { countedLoop, vectorise } from './vectorise';

class Compiler {
  readonly module = new ModuleWriter();
  readonly #calls = new Map<string, Instruction>();

  constructor(
    private readonly topLevel: ReadonlyMap<string, t.Node>,
    private readonly exported: readonly string[],
  ) {}

  /** Compiles a function that returns nothing, once, and gives what writes a call to it. */
  function(node: t.FunctionDeclaration): Instruction {
    const { name } = node.id!;
    if (this.#calls.has(name)) return this.#calls.get(name)!;
    const scope: Scope = { declarations: this.topLevel, locals: new Locals(), names: new Map() };
    for (const each of node.params) {
      const type = numberTypeOf(each);
      scope.names.set(nameOf(each), arrayTypeOf(each) ?? { type, code: scope.locals.declare(type) });
    }
    const parameterCount = scope.locals.types.length;
    const body = this.#statement(node.body, scope);
    const call = this.module.define(
      parameterCount,
      scope.locals,
      body,
      this.exported.includes(name) ? name : undefined,
    );
    this.#calls.set(name, call);
    return call;
  }

  #block(statements: readonly t.Node[], scope: Scope): Code {
    return statements.map((each) => this.#statement(each, scope));
  }

  #statement(node: t.Node, scope: Scope): Code {
    const integer = (part: t.Node): Code => convert(expression(part, scope), 'int');
    switch (node.type) {
      case 'BlockStatement':
        return this.#block(node.body, nested(scope));
      case 'VariableDeclaration':
        return declarations(node, scope);
      case 'IfStatement':
        return when(
          integer(node.test),
          this.#statement(node.consequent, scope),
          node.alternate ? this.#statement(node.alternate, scope) : [],
        );
      case 'WhileStatement':
        return whileDo(integer(node.test), this.#statement(node.body, scope));
      case 'ForStatement':
        return this.#forLoop(node, nested(scope));
      case 'ExpressionStatement':
        return this.#statement(node.expression, scope);
      case 'UpdateExpression':
        return (integer(node.argument) as Variable).add(node.operator === '++' ? 1 : -1);
      case 'AssignmentExpression':
        return this.#assignment(node, scope);
      case 'CallExpression': {
        if (node.callee.type === 'MemberExpression')
          return arrayMethod(node, nameOf(node.callee.property), scope);
        const callee = this.topLevel.get(nameOf(node.callee));
        if (callee?.type !== 'FunctionDeclaration') refuse(node);
        return this.function(callee)(
          ...callee.params.map((each, i) =>
            arrayTypeOf(each) ? [] : convert(expression(node.arguments[i], scope), numberTypeOf(each)),
          ),
        );
      }
      default:
        return refuse(node);
    }
  }

  #assignment(node: t.AssignmentExpression, scope: Scope): Code {
    const { left, operator } = node;
    const right = expression(node.right, scope);
    const value =
      operator === '=' ? right : binary(node, operator.slice(0, -1), expression(left, scope), right);
    if (left.type === 'MemberExpression') {
      const { shift, type, store } = arrayIn(left.object, scope);
      if (store === null) refuse(left, 'this kind of array cannot be stored in');
      return store(...addressOf(left.property, shift, scope), convert(value, type));
    }
    const { type, code } = expression(left, scope);
    return (code as Variable).set(convert(value, type));
  }

  #forLoop(node: t.ForStatement, scope: Scope): Code {
    const counted = countedLoop(node);
    const inner = counted?.body.length === 1 ? countedLoop(counted.body[0]) : undefined;
    if (counted !== undefined && inner !== undefined) return vectorise(counted, inner, scope);
    const turns = counted && expression(counted.limit, scope).constant;
    if (turns !== undefined) {
      return Array.from({ length: turns }, (_, turn) => {
        scope.names.set(counted!.counter, constant(turn));
        return this.#block(counted!.body, nested(scope));
      });
    }
    const start = this.#statement(node.init!, scope);
    return [
      start,
      whileDo(convert(expression(node.test!, scope), 'int'), this.#block([node.body, node.update!], scope)),
    ];
  }
}

/** `sources` are texts by their paths, whose top-level names must all differ. The memory is exported as `memory`. */
export function compile(
  sources: ReadonlyMap<string, string>,
  exported: readonly string[],
  memoryBytes: number,
): Uint8Array {
  const topLevel = new Map<string, t.Node>();
  for (const [sourceFilename, text] of sources) {
    for (const statement of parse(text, { sourceType: 'module', sourceFilename, plugins: ['typescript'] })
      .program.body) {
      const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
      if (node?.type === 'FunctionDeclaration') topLevel.set(node.id!.name, node);
      else if (node?.type === 'VariableDeclaration')
        for (const { id, init } of node.declarations) topLevel.set(nameOf(id), init!);
    }
  }
  const compiler = new Compiler(topLevel, exported);
  for (const name of exported) compiler.function(topLevel.get(name) as t.FunctionDeclaration);
  return compiler.module.finish(memoryBytes);
}
