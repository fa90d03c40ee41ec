// Which checks a script's functions and loops need. A script has no types, so calls are matched by name alone.
// If a name misleads, the script is still ended, by the limits on real time and on the process's memory.
import type { AnyNode, CallExpression } from 'acorn';
import { calledName, isArithmetic, isFunction, isLoop, makesValue } from './syntax';

/** A call of one of these may be the language's method, whatever the script defines. */
const BUILT_IN_METHODS = new Set(
  [Array, String, Map, Set, Function, RegExp].flatMap(({ prototype }) =>
    Object.getOwnPropertyNames(prototype),
  ),
);

/** The helpers of ported code that make nothing unless they throw. */
const PLAIN_HELPER = /^(Java\.(at|put|index|char|toInt|divisor|compare|multiplyShift)|Strings\.charAt)$/;

const RUNS_OTHER_CODE = new Set(['NewExpression', 'YieldExpression', 'TaggedTemplateExpression']);

/** What a function or a loop does itself, apart from the functions and loops within it. */
interface Effects {
  /** Whether it makes an object, or calls something that is not found by a name. */
  isOpen: boolean;
  readonly calls: string[];
}

/** The name of the script's own function that a call would reach, or ''. */
function ownName({ callee }: CallExpression): string {
  const name = calledName(callee);
  const isOnOther = callee.type === 'MemberExpression' && callee.object.type !== 'ThisExpression';
  return isOnOther && BUILT_IN_METHODS.has(name) ? '' : name;
}

function isPlain(call: CallExpression): boolean {
  const { callee } = call;
  const owner = callee.type === 'MemberExpression' ? calledName(callee.object) : '';
  return isArithmetic(call) || PLAIN_HELPER.test(`${owner}.${calledName(callee)}`);
}

function declaredName(node: AnyNode, parent: AnyNode): string {
  if (parent.type === 'VariableDeclarator') return calledName(parent.id);
  if ('key' in parent) return 'computed' in parent && parent.computed ? '' : calledName(parent.key);
  return node.type === 'FunctionDeclaration' ? node.id!.name : '';
}

export class CallGraph {
  readonly #effects = new Map<AnyNode, Effects>();
  /** By name, the functions that have it. */
  readonly #functions = new Map<string, AnyNode[]>();
  /** By name, whether a call can lead to endless recursion with no check on the way. */
  readonly #recursive = new Map<string, boolean>();

  /** Whether a function or a loop can take more of the host's memory, other than through code that is checked. */
  mayAllocate(node: AnyNode): boolean {
    const { isOpen, calls } = this.#effectsOf(node);
    return isOpen || calls.some((name) => !this.#functions.has(name));
  }

  /** Whether a function must check the fuel on entry. Each loop checks it anyway. */
  mayRecurse(node: AnyNode): boolean {
    return this.mayAllocate(node) || this.#effectsOf(node).calls.some((name) => this.#isRecursive(name));
  }

  #isRecursive(name: string): boolean {
    let isRecursive = this.#recursive.get(name);
    if (isRecursive === undefined) {
      this.#recursive.set(name, true);
      isRecursive = this.#functions
        .get(name)!
        .some((each) => !this.mayAllocate(each) && this.mayRecurse(each));
      this.#recursive.set(name, isRecursive);
    }
    return isRecursive;
  }

  #effectsOf(node: AnyNode): Effects {
    let effects = this.#effects.get(node);
    if (effects === undefined) this.#effects.set(node, (effects = { isOpen: false, calls: [] }));
    return effects;
  }

  /** It is given each node with the path from the program to it. */
  visit(path: readonly AnyNode[]): void {
    const node = path.at(-1)!;
    const name = isFunction(node) ? declaredName(node, path.at(-2)!) : '';
    if (name !== '' && !this.#functions.get(name)?.push(node)) this.#functions.set(name, [node]);
    const isCall = node.type === 'CallExpression';
    if (isCall ? isPlain(node) : !makesValue(node) && !RUNS_OTHER_CODE.has(node.type)) return;
    const owner = path.findLast((each) => each !== node && (isFunction(each) || isLoop(each)));
    if (owner === undefined) return;
    if (isCall) this.#effectsOf(owner).calls.push(ownName(node));
    else this.#effectsOf(owner).isOpen = true;
  }
}
