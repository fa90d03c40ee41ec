// V8 folds constants into its code: the address and length of an array, a method of `Math`, a class's static field.
// These edits let it do so in a script's loops. They change neither what a loop computes nor what it costs.
import type { AnyNode, MemberExpression, Program } from 'acorn';
import type { MagicString } from 'magic-string';
import { Members, arrayFieldsIn } from './loop-arrays';
import { LoopConstants } from './loop-constants';
import type { Replacement } from './loops';
import { HOOK_PREFIX } from './metered-script';
import { isLoop, outermostLoop } from './syntax';

export class Hoisting {
  readonly #constants: LoopConstants;
  readonly #members = new Members();
  /** By outermost loop, the holders that are used in it. */
  readonly #holders = new Map<AnyNode, string[]>();
  /** By loop, the code that reads its arrays. */
  readonly #arrayReads = new Map<AnyNode, string>();
  #holderCount = 0;

  constructor(
    program: Program,
    private readonly text: MagicString,
  ) {
    this.#constants = new LoopConstants(program);
  }

  /** It is given each node, before any edit, with the path from the program to it. */
  survey(path: readonly AnyNode[], isPattern: boolean): void {
    this.#constants.visit(path, isPattern);
    this.#members.visit(path.at(-1)!);
  }

  /**
   * Has the loop at the end of a path read its arrays through holders. V8 takes a property that has had
   * only one value for a constant, and compiles the code again without that if it changes.
   */
  hoistArrays(path: readonly AnyNode[]): Replacement[] {
    const { start, end } = path.at(-1)!;
    const nest = this.#widestNest(path);
    const arrays = new Map<string, string>();
    const replacements = (nest?.reads ?? [])
      .filter((read) => read.start >= start && read.end <= end)
      .map((read) => {
        const field = `${this.#textOf(read.object)}?.${this.#textOf(read.property)}`;
        if (!arrays.has(field)) arrays.set(field, this.#hold(field, nest!.path));
        this.text.update(read.start, read.end, arrays.get(field)!);
        return { start: read.start, end: read.end, text: arrays.get(field)! };
      });
    return replacements.sort((a, b) => a.start - b.start);
  }

  /**
   * Puts what has been hoisted before the loop at the end of a path. `statement` is that loop with its labels.
   * Within a loop, V8 often learns too late that a variable of an outer scope is constant. So the outermost one
   * gets local copies, which have the constants' own names.
   */
  surround(statement: AnyNode, path: readonly AnyNode[]): void {
    const loop = path.at(-1)!;
    const reads = this.#arrayReads.get(loop);
    if (reads !== undefined)
      this.text.prependRight(statement.start, `{${reads}`).appendLeft(statement.end, '}');
    const constants = outermostLoop(path) === loop ? this.#constants.usedIn(path) : null;
    if (constants === null) return;
    const names = [`${HOOK_PREFIX}meter`, ...(this.#holders.get(loop) ?? []), ...constants];
    const copies = names.map((name, i) => `${HOOK_PREFIX}${i}=${name}`).join();
    const shadows = names.map((name, i) => `${name}=${HOOK_PREFIX}${i}`).join();
    this.text
      .prependRight(statement.start, `{const ${copies};{const ${shadows};`)
      .appendLeft(statement.end, '}}');
  }

  /** The statement that makes the holders. Each has a prototype of its own, so V8 watches each by itself. */
  get declarations(): string {
    const holders = [...this.#holders.values()].flat().map((holder) => `${holder}={__proto__:{}}`);
    return holders.length === 0 ? '' : `const ${holders.join()};`;
  }

  /** The outermost loop on a path, within its function, that changes no field unseen. */
  #widestNest(path: readonly AnyNode[]): { path: readonly AnyNode[]; reads: MemberExpression[] } | undefined {
    const hasThis = !path.some((each) => 'kind' in each && each.kind === 'constructor');
    for (let at = path.indexOf(outermostLoop(path)!); at < path.length; at++) {
      const nest = path.slice(0, at + 1);
      const isOwner = (object: AnyNode): boolean =>
        object.type === 'Identifier'
          ? this.#constants.isConstant(object.name, nest)
          : object.type === 'ThisExpression' && hasThis;
      const reads = isLoop(path[at]) ? arrayFieldsIn(path[at], this.#members, isOwner) : null;
      if (reads !== null) return { path: nest, reads };
    }
  }

  #hold(field: string, path: readonly AnyNode[]): string {
    const [loop, outermost] = [path.at(-1)!, outermostLoop(path)!];
    const holder = `${HOOK_PREFIX}holder${this.#holderCount}`;
    const array = `${HOOK_PREFIX}array${this.#holderCount++}`;
    if (!this.#holders.get(outermost)?.push(holder)) this.#holders.set(outermost, [holder]);
    const read = `if(${holder}.array!==${field})${holder}.array=${field};const ${array}=${holder}.array;`;
    this.#arrayReads.set(loop, (this.#arrayReads.get(loop) ?? '') + read);
    return array;
  }

  #textOf({ start, end }: AnyNode): string {
    return this.text.original.slice(start, end);
  }
}
