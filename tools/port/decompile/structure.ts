// Turns a flow graph into nested statements along its dominator tree, as in Ramsey's "Beyond Relooper", with
// `try` as a second kind of scope. Every path ends in an explicit jump, and `jumps.ts` removes most of them.
import { FlowAnalysis, type Loop } from '#jvm/ir/flow-graph';
import { type Statement, Variable, assign, constant, jump, negated, read, statement } from '../tree';
import { Block, type Catch } from './block';

/** The clauses of one `try`, in their order. */
type Clauses = readonly Catch[];

/** A loop or a `try`. Control enters it only at its first block. */
interface Scope {
  readonly loop?: Loop<Block>;
  readonly clauses?: Clauses;
}

const analysed = (entry: Block): FlowAnalysis<Block> => new FlowAnalysis(entry, (block) => block.targets);

/** A method's statements, and whether they had to become a state machine. */
export function structure(entry: Block): { body: Statement[]; isStateMachine: boolean } {
  const flow = analysed(entry);
  const isStateMachine = flow.order.some((block) =>
    block.targets.some((next) => flow.leadsBack(block, next) && !flow.dominates(next, block)),
  );
  return {
    body: new Structuring(isStateMachine ? analysed(stateMachine(flow)) : flow).run(),
    isStateMachine,
  };
}

/** A loop with two entries has no structure. Here every jump sets a state and goes to one `switch`. */
function stateMachine({ order }: FlowAnalysis<Block>): Block {
  const state = Object.assign(new Variable('I', 'local'), { name: 'state', isTyped: true });
  const dispatch = new Block(-2);
  dispatch.exit = { ...statement('switch', read(state)), keys: order.map((_, at) => [at === 0 ? null : at]) };
  dispatch.successors = [...order];
  const stepTo = (target: Block, start: number): Block =>
    Object.assign(new Block(start), {
      statements: [statement('do', assign(read(state), constant('I', order.indexOf(target))))],
      successors: [dispatch],
      caught: target.caught,
    });
  for (const block of order) {
    block.successors = block.successors.map((each) => stepTo(each, block.start));
    block.catches = block.catches.map(({ type, target }) => ({ type, target: stepTo(target, block.start) }));
  }
  return stepTo(order[0], -3);
}

/** For each block, the `try` statements round it, the outermost first. Handlers that cover the same blocks share one. */
function triesOf(blocks: readonly Block[]): Map<Block, Clauses[]> {
  const covered = new Map<Block, string>();
  for (const [at, { catches }] of blocks.entries()) {
    for (const target of new Set(catches.map((each) => each.target)))
      covered.set(target, `${covered.get(target)} ${at}`);
  }
  const numbers = new Map(blocks.map((block, at) => [block, at]));
  const known = new Map<string, Clauses>();
  const grouped = ({ catches }: Block): Clauses[] => {
    const groups: Catch[][] = [];
    for (const [at, each] of catches.entries()) {
      if (at > 0 && covered.get(each.target) === covered.get(catches[at - 1].target)) groups[0].push(each);
      else groups.unshift([each]);
    }
    return groups.map((group) => {
      const key = group.map(({ type, target }) => `${type}${numbers.get(target)}`).join();
      return known.get(key) ?? known.set(key, group).get(key)!;
    });
  };
  return new Map(blocks.map((block) => [block, grouped(block)]));
}

function commonStart<T>(lists: readonly (readonly T[])[]): T[] {
  const length = lists[0].findIndex((item, at) => lists.some((list) => list[at] !== item));
  return lists[0].slice(0, length < 0 ? undefined : length);
}

class Structuring {
  readonly #tries: Map<Block, Clauses[]>;
  /** The scopes that each block stands in, and how many of them were open before it. */
  readonly #places = new Map<Block, { scopes: Scope[]; outer: number }>();
  /** For each forward edge into a block, the scopes that it comes from. */
  readonly #edges = new Map<Block, Scope[][]>();
  /** The blocks that come after a block's or a scope's own code, and are reached by `break`. */
  readonly #followers = new Map<Block | Scope, Block[]>();
  readonly #labels = new Map<Block, Statement>();
  readonly #loops = new Map<Block, Statement>();
  readonly #extents = new Map<Loop<Block>, [first: number, last: number]>();

  constructor(private readonly flow: FlowAnalysis<Block>) {
    this.#tries = triesOf(flow.order);
    for (const loop of flow.loops) {
      const starts = [...loop.blocks].map(({ start }) => start);
      this.#extents.set(loop, [Math.min(...starts), Math.max(...starts)]);
    }
  }

  run(): Statement[] {
    for (const block of this.flow.order) this.#place(block);
    return this.#code(this.flow.order[0]);
  }

  #addEdge(from: Block, to: Block, scopes: Scope[]): void {
    if (!this.flow.leadsBack(from, to) && !this.#edges.get(to)?.push(scopes)) this.#edges.set(to, [scopes]);
  }

  #place(block: Block): void {
    const edges = this.#edges.get(block) ?? [[]];
    const loop = this.flow.loopHeadedBy(block);
    const tries = this.#tries.get(block)!;
    const outside = loop === null ? tries : this.#triesRound(loop);
    const scopes = commonStart(edges);
    const isBareReturn =
      edges.length === 1 &&
      block.statements.length === 0 &&
      block.exit?.kind === 'return' &&
      (block.exit.expression?.kind ?? 'constant') === 'constant';
    let open = 0;
    const left = scopes.findIndex((scope) => {
      if (scope.loop !== undefined) return !this.#liesIn(block, scope.loop);
      if (scope.clauses !== outside[open]) return !isBareReturn;
      open++;
      return false;
    });
    if (left >= 0) scopes.length = left;
    const outer = scopes.length;
    if (edges.length > 1 || edges[0].length > outer) {
      const dominator = this.flow.dominatorOf(block)!;
      const anchor = this.#places.get(dominator)!.scopes[outer] ?? dominator;
      if (!this.#followers.get(anchor)?.push(block)) this.#followers.set(anchor, [block]);
      this.#labels.set(block, statement('block'));
    }
    const openTry = (clauses: Clauses): void => {
      for (const { target } of clauses) this.#addEdge(block, target, [...scopes]);
      scopes.push({ clauses });
    };
    outside.slice(open).forEach(openTry);
    if (loop !== null) scopes.push({ loop });
    tries.slice(outside.length).forEach(openTry);
    this.#places.set(block, { scopes, outer });
    for (const next of block.successors) this.#addEdge(block, next, scopes);
  }

  /** The `try` statements that hold a whole loop, and whose handlers lie outside it. */
  #triesRound({ blocks }: Loop<Block>): Clauses[] {
    const common = commonStart([...blocks].map((block) => this.#tries.get(block)!));
    const inner = common.findIndex((clauses) => clauses.some(({ target }) => blocks.has(target)));
    return inner < 0 ? common : common.slice(0, inner);
  }

  /** Code that leaves a loop still stands in it, if it did so in the source. */
  #liesIn(block: Block, loop: Loop<Block>): boolean {
    const [first, last] = this.#extents.get(loop)!;
    return loop.blocks.has(block) || (block.start > first && block.start < last);
  }

  #code(block: Block, depth = this.#places.get(block)!.outer): Statement[] {
    const scope = this.#places.get(block)!.scopes.at(depth);
    let code: Statement[];
    if (scope === undefined) {
      code = [...block.statements, ...this.#exit(block)];
    } else if (scope.clauses === undefined) {
      const loop = statement('loop');
      this.#loops.set(block, loop);
      loop.bodies = [this.#code(block, depth + 1)];
      code = [loop];
    } else {
      const clauses = scope.clauses.map(({ type }) => ({
        type,
        variable: Object.assign(new Variable(type, 'local'), { isTyped: true }),
      }));
      const bodies = scope.clauses.map(({ target }, at) => [
        statement('do', assign(read(target.caught!), read(clauses[at].variable))),
        ...this.#goTo(block, target),
      ]);
      code = [{ ...statement('try', null, this.#code(block, depth + 1), ...bodies), clauses }];
    }
    for (const follower of this.#followers.get(scope ?? block) ?? []) {
      const label = this.#labels.get(follower)!;
      label.bodies = [code];
      code = [label, ...this.#code(follower)];
    }
    return code;
  }

  #exit(block: Block): Statement[] {
    const { exit, successors } = block;
    if (exit === null) return this.#goTo(block, successors[0]);
    // A jump back to a loop's start stood after everything else.
    const rank = (next: Block): number => (this.flow.leadsBack(block, next) ? Infinity : next.start);
    const order = [...successors.keys()].sort((a, b) => rank(successors[a]) - rank(successors[b]) || 0);
    if (exit.kind === 'if' && order[0] === 1) exit.expression = negated(exit.expression!);
    exit.keys &&= order.map((at) => exit.keys![at]);
    exit.bodies = order.map((at) => this.#goTo(block, successors[at]));
    return [exit];
  }

  #goTo(from: Block, to: Block): Statement[] {
    if (this.flow.leadsBack(from, to)) return [jump('continue', this.#loops.get(to)!)];
    return this.#labels.has(to) ? [jump('break', this.#labels.get(to)!)] : this.#code(to);
  }
}
