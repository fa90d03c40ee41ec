// The places in a script that coverage tells apart, and the code that notes them.
import type { AnyNode, Program } from 'acorn';
import type { MagicString } from 'magic-string';
import type { Coverage } from '#kernel/coverage';
import { HOOK_PREFIX } from './metered-script';
import { calledName, isFunction, nameOf } from './syntax';

/** `start` and `end` are offsets in the script before metering. */
export interface ScriptPlace {
  readonly kind: 'function' | 'statement' | 'branch';
  readonly start: number;
  readonly end: number;
  /** A function's name. */
  readonly name?: string | null;
  /** The node that chooses between a branch and its siblings. */
  readonly choice?: AnyNode;
}

const STATEMENT_LISTS = new Set(['Program', 'BlockStatement', 'StaticBlock', 'SwitchCase']);
const NOT_COUNTED = new Set(['BlockStatement', 'EmptyStatement']);
/** The names of esbuild's helpers, and of the objects that it makes for imports and exports. */
const BUNDLER_NAME = /^__[a-z]|_exports$|^import_/;

export function scriptPlace(index: number): string {
  return `script@${index}`;
}

/** What a marked script uses in one launch. */
export function coverageHooks(places: readonly ScriptPlace[], coverage: Coverage): object {
  const seen = new Uint8Array(places.length);
  const reach = (index: number): void => {
    const place = scriptPlace(index);
    coverage.add(place);
    if (coverage.has(place)) seen[index] = 1;
  };
  return { seen, reach };
}

/** Whether a node is a call of one of esbuild's helpers that turn an async function into a generator. */
function startsAsync(node: AnyNode | null | undefined): boolean {
  return node?.type === 'CallExpression' && calledName(node.callee).startsWith('__async');
}

/** Whether the bundler wrote a statement at the top of the script. */
function isBundlers(node: Program['body'][number]): boolean {
  if (node.type === 'VariableDeclaration') return BUNDLER_NAME.test(calledName(node.declarations[0].id));
  if (node.type !== 'ExpressionStatement') return false;
  const { expression } = node;
  const call = expression.type === 'AssignmentExpression' ? expression.right : expression;
  const isHelperCall =
    call.type === 'CallExpression' && /^__(export|toCommonJS)$/.test(calledName(call.callee));
  return isHelperCall || node.directive !== undefined;
}

function isCountedStatement(node: AnyNode, parent: AnyNode): boolean {
  if (node.type === 'VariableDeclaration')
    return STATEMENT_LISTS.has(parent.type) && node.declarations.some(({ init }) => init);
  if (node.type === 'ReturnStatement' && startsAsync(node.argument)) return false;
  return node.type.endsWith('Statement') && !NOT_COUNTED.has(node.type) && parent.type !== 'LabeledStatement';
}

/** Edits a script so that it notes the places that it reaches. It is given each node just after the meter. */
export class CoverageMarker {
  readonly places: ScriptPlace[] = [];

  constructor(private readonly text: MagicString) {}

  visit(path: readonly AnyNode[]): void {
    const node = path.at(-1)!;
    const parent = path.at(-2);
    if (parent === undefined || isBundlers(path[1] as Program['body'][number])) return;
    if (isFunction(node) && !startsAsync(parent)) {
      const note = this.#note('function', node, { name: nameOf(path, path.length - 1) });
      if (node.body.type === 'BlockStatement') this.text.appendLeft(node.body.start + 1, `${note};`);
      else if (startsAsync(node.body)) this.#precede(node.body, note);
      else this.#precede(node.body, `${note},${this.#note('statement', node.body)}`);
    }
    this.#markChoice(node, path);
    if (!isCountedStatement(node, parent)) return;
    const note = this.#note('statement', node);
    if (STATEMENT_LISTS.has(parent.type)) this.text.prependRight(node.start, `${note};`);
    else this.#precede(node, note);
  }

  #markChoice(node: AnyNode, path: readonly AnyNode[]): void {
    const branch = (arm: AnyNode, choice = node): string => this.#note('branch', arm, { choice });
    if (node.type === 'IfStatement' || node.type === 'ConditionalExpression') {
      this.#precede(node.consequent, branch(node.consequent));
      if (node.alternate) this.#precede(node.alternate, branch(node.alternate));
      else this.text.appendLeft(node.end, `else{${branch(node)}}`);
    } else if (node.type === 'SwitchStatement') {
      for (const arm of node.cases) {
        const [first] = arm.consequent;
        if (first === undefined) this.text.appendLeft(arm.end, `${branch(arm)};`);
        else this.text.prependRight(first.start, `${branch(arm)};`);
      }
    } else if (node.type === 'LogicalExpression') {
      const whole = path[path.findLastIndex(({ type }) => type !== 'LogicalExpression') + 1];
      for (const operand of [node.left, node.right])
        if (operand.type !== 'LogicalExpression') this.#precede(operand, branch(operand, whole));
    }
  }

  #precede({ type, start, end }: AnyNode, note: string): void {
    if (type.endsWith('Statement')) this.text.prependRight(start, `{${note};`).appendLeft(end, '}');
    else this.text.prependRight(start, `(${note},`).appendLeft(end, ')');
  }

  /** Adds a place, and gives the expression that notes it. */
  #note(kind: ScriptPlace['kind'], { start, end }: AnyNode, more: Partial<ScriptPlace> = {}): string {
    const index = this.places.push({ kind, start, end, ...more }) - 1;
    return `${HOOK_PREFIX}seen[${index}]||${HOOK_PREFIX}reach(${index})`;
  }
}
