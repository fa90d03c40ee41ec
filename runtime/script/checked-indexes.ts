// Ported code checks its indexes with `Java.at`, `Java.put` and `Java.index`. V8 learns one kind of array for each
// place in the code, and those functions meet every kind. So the check and the access are written out at each call.
import type { AnyNode, CallExpression } from 'acorn';
import type { MagicString } from 'magic-string';
import { HOOK_PREFIX } from './metered-script';
import type { Reach } from './reach';
import { calledName, inOptionalChain, isFunction } from './syntax';

interface Form {
  readonly arity: number;
  /** `java` is the script's name for the class, and the others are variables that hold the arguments. */
  readonly write: (java: string, array: string, index: string, value: string) => string;
}

// An element that is there proves its index. V8 makes that check anyway, while one against the length would be a second.
const checked: Form['write'] = (java, array, index) =>
  `${array}?.[${index}]!==void 0?${index}:${java}.index(${array},${index})`;

const FORMS = new Map<string, Form>([
  ['index', { arity: 2, write: checked }],
  [
    'at',
    {
      arity: 2,
      write: (java, array, index, value) =>
        `(${value}=${array}?.[${index}])!==void 0?${value}:${java}.at(${array},${index})`,
    },
  ],
  [
    'put',
    {
      arity: 3,
      write: (java, array, index, value) => `${array}[${checked(java, array, index, value)}]=${value}`,
    },
  ],
]);

export class CheckedIndexes {
  /** By the body of a function, the variables that have been declared in it. */
  readonly #declared = new Map<AnyNode, Set<string>>();

  constructor(
    private readonly text: MagicString,
    private readonly reach: Reach,
  ) {}

  /** Writes out the node at the end of a path, if it is such a call. Says whether it did. */
  inline(path: readonly AnyNode[]): boolean {
    const form = this.#formOf(path.at(-1)!);
    if (form === undefined) return false;
    const call = path.at(-1) as CallExpression;
    const at = path.findLastIndex((node) => isFunction(node) || node.type === 'ClassBody');
    const body = path[at + 1];
    if (body.type !== 'BlockStatement') return false;

    // A call within the arguments of another must not use that one's variables.
    const depth = path.slice(at).filter((node) => this.#formOf(node)).length;
    const names = ['array', 'index', 'value'].map((name) => HOOK_PREFIX + name + depth);
    const [array, index, value] = names;
    for (const name of names) this.#declare(name, body);
    for (const [position, { start, end }] of call.arguments.entries())
      this.text.prependRight(start, `${names[position]}=(`).appendLeft(end, ')');

    const { start, end, object } = call.callee as AnyNode & { type: 'MemberExpression' };
    const result = form.write(this.text.original.slice(object.start, object.end), array, index, value);
    // A statement must not start with a bracket, since the one before it may have no semicolon.
    const isFirst = path.some((node) => node.type === 'ExpressionStatement' && node.start === start);
    this.text
      .update(start, end, isFirst ? `${HOOK_PREFIX}same((` : ' (')
      .appendLeft(call.end, `,${result}${isFirst ? '))' : ')'}`);
    return true;
  }

  #formOf(node: AnyNode): Form | undefined {
    if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return undefined;
    const { callee, arguments: values } = node;
    const form = FORMS.get(calledName(callee));
    const isPlain =
      form?.arity === values.length &&
      callee.start === node.start &&
      !inOptionalChain(node) &&
      values.every(({ type }) => type !== 'SpreadElement') &&
      !this.text.original.slice(values.at(-1)!.end, node.end).includes(',');
    return isPlain && this.reach.isImport(callee.object, 'softkey/midp', 'Java') ? form : undefined;
  }

  #declare(name: string, body: AnyNode): void {
    const declared = this.#declared.get(body) ?? new Set();
    if (!declared.has(name)) this.text.appendLeft(body.start + 1, `var ${name};`);
    this.#declared.set(body, declared.add(name));
  }
}
