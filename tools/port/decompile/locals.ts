import { type LocalVariable, readLocalVariables } from '#jvm/classfile/class-file';
import type { MethodBody } from '#jvm/ir/method-body';
import { NULL, slotCount, typeOf } from '#jvm/ir/types';
import type { BasicBlock } from '#jvm/ir/verifier';
import { Variable } from '../tree';
import { UnionFind } from '../union-find';

interface Stores {
  /** By slot, what the block finds there. */
  readonly first: Map<number, Variable>;
  /** By slot, what it stores, in order. */
  readonly stored: Map<number, Variable[]>;
  readonly predecessors: BasicBlock[];
  /** The blocks whose exceptions it catches. */
  readonly covered: BasicBlock[];
}

/**
 * Tells apart the variables that share a slot. Each store starts a variable, and those that can reach the same
 * load are one. So are those that the class file's debugging information gives one name.
 */
export class Locals {
  readonly #blocks = new Map<BasicBlock, Stores>();
  readonly #merged = new UnionFind<Variable>();
  readonly #declared = new Map<object, Variable>();
  readonly #arguments = new Map<number, Variable>();
  readonly #table: readonly LocalVariable[];
  readonly #pending: [BasicBlock, number][] = [];

  /** `receiver` is the variable of slot 0 in an instance method. */
  constructor(
    private readonly body: MethodBody,
    receiver: Variable | null,
    parameters: readonly Variable[],
  ) {
    for (const block of body.blocks)
      this.#blocks.set(block, { first: new Map(), stored: new Map(), predecessors: [], covered: [] });
    for (const block of body.blocks) {
      for (const next of block.successors) this.#blocks.get(next)!.predecessors.push(block);
      for (const { target } of block.catches) this.#blocks.get(target)!.covered.push(block);
    }
    this.#table = readLocalVariables(body.code, body.method.owner.file!.pool);
    let slot = 0;
    for (const variable of receiver === null ? parameters : [receiver, ...parameters]) {
      this.#arguments.set(slot, this.#named(variable, slot, 0, variable.type));
      slot += slotCount(variable.type);
    }
  }

  /** `kind` is the instruction's type: `I`, `J`, `F`, `D` or `L`. */
  load(block: BasicBlock, slot: number, kind: string, offset: number): Variable {
    return this.#named(this.#last(block, slot, kind), slot, offset, kind);
  }

  /** `next` is the offset after the store, where the variable's scope may begin. */
  store(block: BasicBlock, slot: number, kind: string, next: number): Variable {
    const variable = new Variable(kind === 'L' ? NULL : kind, 'local');
    const { stored } = this.#blocks.get(block)!;
    if (!stored.get(slot)?.push(variable)) stored.set(slot, [variable]);
    return this.#named(variable, slot, next, kind);
  }

  /** Call it once every block has been read. It gives the function that finds what a variable was merged into. */
  finish(): (variable: Variable) => Variable {
    for (const [block, slot] of this.#pending) {
      const { first, predecessors, covered } = this.#blocks.get(block)!;
      const variable = first.get(slot)!;
      const kind = variable.type === NULL ? 'L' : variable.type;
      const sources = [
        ...(block === this.body.blocks[0] ? [this.#arguments.get(slot)] : []),
        ...predecessors.map((each) => this.#last(each, slot, kind)),
        ...covered.flatMap((each) => [
          this.#first(each, slot, kind),
          ...(this.#blocks.get(each)!.stored.get(slot) ?? []),
        ]),
      ];
      for (const source of sources)
        if (source !== undefined && kindOf(source.type) === kind) this.#merge(variable, source);
    }
    return (variable) => this.#merged.find(variable);
  }

  #last(block: BasicBlock, slot: number, kind: string): Variable {
    return this.#blocks.get(block)!.stored.get(slot)?.at(-1) ?? this.#first(block, slot, kind);
  }

  #first(block: BasicBlock, slot: number, kind: string): Variable {
    const { first } = this.#blocks.get(block)!;
    if (!first.has(slot)) {
      first.set(slot, new Variable(kind === 'L' ? NULL : kind, 'local'));
      this.#pending.push([block, slot]);
    }
    return first.get(slot)!;
  }

  #named(variable: Variable, slot: number, offset: number, kind: string): Variable {
    const entry = this.#table.find(
      (each) => each.slot === slot && each.start <= offset && offset < each.start + each.length,
    );
    if (entry === undefined || kindOf(entry.descriptor) !== kindOf(kind)) return variable;
    if (!this.#declared.has(entry)) {
      const isArgument = variable.role !== 'local';
      const declared = isArgument
        ? variable
        : Object.assign(new Variable(entry.descriptor, 'local'), { isTyped: true });
      this.#declared.set(entry, Object.assign(declared, { name: entry.name }));
    }
    this.#merge(variable, this.#declared.get(entry)!);
    return variable;
  }

  #merge(first: Variable, second: Variable): void {
    const rank = ({ role, isTyped }: Variable): number => Number(isTyped) + Number(role !== 'local');
    const [lesser, greater] = [first, second]
      .map((each) => this.#merged.find(each))
      .sort((a, b) => rank(a) - rank(b));
    this.#merged.join(lesser, greater);
  }
}

function kindOf(type: string): string {
  return /^[IJFD]$/.test(typeOf(type)) ? typeOf(type) : 'L';
}
