import type { AnyNode, Identifier, Program } from 'acorn';
import { isFunction, isLoop, outermostLoop } from './syntax';

const NOT_BOUND = new Set(['arguments', 'undefined']);

/** Finds the constants that a loop uses. It is given each node with the path from the program to it. */
export class LoopConstants {
  /** By name, how often it is declared or assigned to, in any scope. */
  readonly #writes = new Map<string, number>();
  /** By name, the offset from which a declaration at the top of the script has its value. */
  readonly #ready = new Map<string, number>();
  /** esbuild gives a class that refers to itself a name of its own. */
  readonly #classes = new Map<string, AnyNode>();
  /** For each function that is declared at the top of the script, the statements there that mention it. */
  readonly #mentions = new Map<string, Set<AnyNode>>();
  /** For each outermost loop of a function, the names in it. Null if it holds a function or an `await`. */
  readonly #names = new Map<AnyNode, Set<string> | null>();
  readonly #firstRuns = new Map<AnyNode, number>();

  constructor({ body }: Program) {
    for (const each of body)
      if (each.type === 'FunctionDeclaration') this.#mentions.set(each.id.name, new Set());
  }

  /** `isPattern` says that the node is declared or assigned to. */
  visit(path: readonly AnyNode[], isPattern: boolean): void {
    const node = path.at(-1)!;
    if (node.type === 'Identifier') return this.#visitName(node, path, isPattern);
    if (!isFunction(node) && node.type !== 'YieldExpression' && node.type !== 'ClassBody') return;
    for (const each of path) if (isLoop(each)) this.#names.set(each, null);
  }

  /** The constants in the outermost loop at the end of a path. Null if copies of them would not be local. */
  usedIn(path: readonly AnyNode[]): string[] | null {
    const names = this.#names.get(path.at(-1)!);
    return names === null ? null : [...(names ?? [])].filter((name) => this.isConstant(name, path));
  }

  /** Whether a name has its last value by the time that the node at the end of a path runs. */
  isConstant(name: string, path: readonly AnyNode[]): boolean {
    const writes = this.#writes.get(name) ?? 0;
    if (writes !== 1) return writes === 0 && !NOT_BOUND.has(name);
    const start = path[1].type === 'FunctionDeclaration' ? this.#firstRun(path[1]) : path.at(-1)!.start;
    return (this.#ready.get(name) ?? NaN) <= start || isInMethodOf(this.#classes.get(name), path);
  }

  #visitName(node: Identifier, path: readonly AnyNode[], isPattern: boolean): void {
    const { name } = node;
    const parent = path.at(-2)!;
    if (
      isPattern ||
      parent.type === 'UpdateExpression' ||
      (isLoop(parent) && 'left' in parent && parent.left === node)
    )
      this.#writes.set(name, (this.#writes.get(name) ?? 0) + 1);
    if ('id' in parent && parent.id === node) this.#declare(name, parent, path[1], path.at(-3));
    this.#mentions.get(name)?.add(path[1]);
    const loop = outermostLoop(path);
    if (loop === undefined) return;
    if (!this.#names.has(loop)) this.#names.set(loop, new Set());
    this.#names.get(loop)?.add(name);
  }

  #declare(name: string, declaration: AnyNode, statement: AnyNode, holder: AnyNode | undefined): void {
    if (declaration === statement) this.#ready.set(name, isFunction(statement) ? 0 : statement.end);
    else if (holder === statement && statement.type === 'VariableDeclaration')
      this.#ready.set(name, declaration.end);
    else if (declaration.type === 'ClassExpression') this.#classes.set(name, declaration);
  }

  /** An offset that the script must have reached before a statement's code can run. A declared function is hoisted. */
  #firstRun(statement: AnyNode): number {
    if (statement.type !== 'FunctionDeclaration') return statement.start;
    if (!this.#firstRuns.has(statement)) {
      // Functions that call each other are taken to run at once.
      this.#firstRuns.set(statement, 0);
      const callers = [...this.#mentions.get(statement.id!.name)!].filter((each) => each !== statement);
      this.#firstRuns.set(
        statement,
        callers.reduce((first, each) => Math.min(first, this.#firstRun(each)), Infinity),
      );
    }
    return this.#firstRuns.get(statement)!;
  }
}

function isInMethodOf(type: AnyNode | undefined, path: readonly AnyNode[]): boolean {
  const at = path.indexOf(type!);
  return at >= 0 && path[at + 2]?.type === 'MethodDefinition' && isFunction(path[at + 3]);
}
