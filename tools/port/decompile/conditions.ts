// Shrinks a flow graph by finding the `&&`, `||` and `?:` that it was compiled from.
import { reversePostorder } from '#jvm/ir/flow-graph';
import {
  type Expression,
  type Statement,
  type Variable,
  assign,
  countUses,
  definitionIn,
  isPure,
  negated,
  read,
  rewriteExpressions,
  statement,
} from '../tree';
import type { Block } from './block';
import { append, withoutCopies } from './inlining';

const codeOf = ({ statements, exit }: Block): Statement[] =>
  exit === null ? statements : [...statements, exit];

/** Makes some statements a block's next, with its exit as the last of them. */
function extend(block: Block, statements: readonly Statement[], exit: Statement | null): void {
  for (const each of statements) append(block.statements, each);
  if (exit !== null) append(block.statements, exit);
  block.exit = exit && block.statements.pop()!;
}

function refold(block: Block, change: (code: Statement[]) => Statement[] = (code) => code): void {
  const code = change(codeOf(block));
  block.statements = [];
  extend(block, block.exit === null ? code : code.slice(0, -1), block.exit);
}

/** `this` never changes, so it can be read in place of its copies in any block. */
function readThisDirectly(blocks: readonly Block[]): void {
  const copies = new Map(
    blocks
      .flatMap(({ statements }) => statements.map(definitionIn))
      .filter(
        (each) => each?.[1].kind === 'this' && each[0].role === 'temporary' && each[0].assignments === 1,
      )
      .map((each) => each!),
  );
  for (const block of blocks) {
    block.statements = block.statements.filter((each) => !copies.has(definitionIn(each)?.[0] as Variable));
    rewriteExpressions(codeOf(block), (part) =>
      part.kind === 'variable' && copies.has(part.variable) ? { ...copies.get(part.variable)! } : part,
    );
  }
}

export function simplifyGraph(entry: Block): void {
  const reachable = (): Block[] => reversePostorder([entry], (block) => block.targets);
  const all = reachable();
  countUses(all.flatMap(codeOf));
  readThisDirectly(all);
  for (const block of all) refold(block);
  for (let blocks = all; new Reduction(blocks).run(); blocks = reachable());
  for (const block of reachable()) refold(block, withoutCopies);
}

class Reduction {
  /** How many edges lead to each block. */
  readonly #entries = new Map<Block, number>();

  constructor(private readonly blocks: readonly Block[]) {
    for (const block of blocks) block.successors = block.successors.map(skippingEmpty);
    for (const block of new Set([blocks[0], ...blocks.filter((each) => skippingEmpty(each) === each)])) {
      for (const target of block.targets) this.#count(target, 1);
    }
  }

  /** Whether anything changed. */
  run(): boolean {
    let changed = false;
    for (const block of this.blocks) {
      if (block !== this.blocks[0] && !this.#entries.get(block)) continue;
      while (this.#join(block) || this.#branchless(block) || this.#shortCircuit(block) || this.#choice(block))
        changed = true;
    }
    return changed;
  }

  #count(block: Block, change: number): void {
    this.#entries.set(block, (this.#entries.get(block) ?? 0) + change);
  }

  /** Whether only `block` leads to `next`, and they have the same handlers. */
  #owns(block: Block, next: Block): boolean {
    return (
      this.#entries.get(next) === 1 && next !== block && next.caught === null && next.hasCatchesOf(block)
    );
  }

  #join(block: Block): boolean {
    const [next] = block.successors;
    if (block.exit !== null || block === this.blocks[0] || next === block) return false;
    // A compiler leaves the `return` of `return f()` outside a `try`.
    const isBareReturn =
      next.statements.length === 0 &&
      next.exit?.kind === 'return' &&
      (next.exit.expression?.operands.length ?? 0) === 0 &&
      next.exit.expression?.kind !== 'call';
    if (!this.#owns(block, next) && !(isBareReturn && this.#entries.get(next) === 1)) return false;
    extend(block, next.statements, next.exit);
    block.successors = next.successors;
    this.#count(next, -1);
    return true;
  }

  #branchless(block: Block): boolean {
    const { exit, successors } = block;
    if (exit?.kind !== 'if' || successors[0] !== successors[1]) return false;
    extend(block, isPure(exit.expression!) ? [] : [{ ...exit, kind: 'do' }], null);
    this.#count(successors.pop()!, -1);
    return true;
  }

  #shortCircuit(block: Block): boolean {
    const { exit, successors } = block;
    if (exit?.kind !== 'if') return false;
    for (const [side, next] of successors.entries()) {
      const shared = next.successors.indexOf(successors[1 - side]);
      if (next.exit?.kind !== 'if' || next.statements.length > 0 || shared < 0 || !this.#owns(block, next))
        continue;
      const operands = [
        side === 0 ? exit.expression! : negated(exit.expression!),
        shared === 1 ? next.exit.expression! : negated(next.exit.expression!),
      ];
      exit.expression = { kind: 'and', type: 'Z', operands };
      block.successors = [next.successors[1 - shared], next.successors[shared]];
      this.#count(next, -1);
      this.#count(next.successors[shared], -1);
      return true;
    }
    return false;
  }

  #choice(block: Block): boolean {
    const { exit, successors } = block;
    const isArm = (arm: Block): boolean =>
      this.#owns(block, arm) &&
      arm.exit === null &&
      arm.statements.length === 1 &&
      arm.successors[0] === successors[0].successors[0];
    if (exit?.kind !== 'if' || !successors.every(isArm)) return false;
    const [first, second] = successors.map(({ statements }) => definitionIn(statements[0]));
    if (first === undefined || first[0] !== second?.[0] || first[0].role !== 'temporary') return false;
    const [variable] = first;
    const operands =
      successors[0].start < successors[1].start
        ? [exit.expression!, first[1], second[1]]
        : [negated(exit.expression!), second[1], first[1]];
    const choice: Expression = { kind: 'choice', type: variable.type, operands };
    variable.assignments--;
    extend(block, [{ ...statement('do', assign(read(variable), choice)), line: exit.line }], null);
    block.successors = [successors[0].successors[0]];
    for (const each of [...successors, ...block.successors]) this.#count(each, -1);
    return true;
  }
}

function skippingEmpty(block: Block): Block {
  const passed = new Set<Block>();
  while (
    block.statements.length === 0 &&
    block.exit === null &&
    block.caught === null &&
    !passed.has(block)
  ) {
    passed.add(block);
    [block] = block.successors;
  }
  return block;
}
