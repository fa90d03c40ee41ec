import type { Loop } from '../ir/flow-graph';
import type { Block, Charge, Graph, Node } from '../ir/graph';
import { Structure } from '../ir/structure';

/** Deeper statements could overflow the stack of V8's parser. */
const MAX_NESTING = 200;
/** What a frame takes on the host's stack beside its variables, in words. */
export const HOST_FRAME_WORDS = 40;

/** The cycles that have been run, but not taken from the fuel, at the place that is being written. */
export interface Debt {
  owed: number;
}

/** Goes through a graph as nested blocks, loops and conditions, which a back end writes in its own language. */
export abstract class ControlFlowWriter {
  isTooDeep = false;
  readonly #structure: Structure<Block>;
  /** The cycles owed when each block starts. They are paid at calls and safepoints, and evened out where a rarer path joins. */
  readonly #owed = new Map<Block, number>();
  #nesting = 0;

  constructor(
    protected readonly graph: Graph,
    protected readonly debt: Debt,
  ) {
    this.#structure = new Structure(graph.flow, (block) => block.successors);
    for (const block of graph.blocks) {
      const isFree = block === graph.entry || graph.flow.loopHeadedBy(block) !== null;
      const likeliest = isFree
        ? null
        : block.predecessors.reduce((a, b) => (b.frequency > a.frequency ? b : a));
      this.#owed.set(block, likeliest?.nodes.reduce(owedAfter, this.#owed.get(likeliest)!) ?? 0);
    }
  }

  /** Opens a block, whose end a jump to `follower` goes to. */
  protected abstract openBlock(follower: Block): void;
  protected abstract closeBlock(): void;
  /** V8 optimises a loop far better if it holds no call, so its safepoint should lie in a second loop round it. */
  protected abstract writeLoop(header: Block, safepoint: Node | null, writeBody: () => void): void;
  protected abstract writeNodes(block: Block, nodes: readonly Node[]): void;
  /** The arm is for when the branch's comparison `holds`, or for when it does not. Control never reaches its end. */
  protected abstract writeIf(branch: Node, holds: boolean, writeArm: () => void): void;
  /** Writes an arm for each successor but the first, which is the default and comes next. */
  protected abstract writeSwitch(end: Node, writeArm: (index: number) => void): void;
  /** Changes the fuel so that `owed` cycles are owed, and assigns the phis of `to`. */
  protected abstract writeMoves(from: Block, to: Block, owed: number): void;
  protected abstract writeJump(to: Block, isBack: boolean): void;
  /** A `return`, a `throw` or an `exit`. */
  protected abstract writeLast(end: Node): void;

  /** Writes a block and all that it dominates, up to the loops that it lies in. */
  protected writeFrom(first: Block | null): void {
    if (++this.#nesting > MAX_NESTING) this.isTooDeep = true;
    for (let block = first; block !== null && !this.isTooDeep;) {
      const loop = this.graph.flow.loopHeadedBy(block);
      block =
        loop === null
          ? this.#writeBlock(block, block.nodes)
          : this.#withFollowers(loop, () => this.#writeLoop(loop));
    }
    this.#nesting--;
  }

  /** Each of those below gives the block that it leaves for its caller to write next, so that sequences do not nest. */
  #withFollowers(leader: Block | Loop<Block>, writeLeader: () => Block | null): Block | null {
    const followers = this.#structure.followersOf(leader);
    for (const follower of followers.toReversed()) this.openBlock(follower);
    this.#nesting += followers.length;
    let next = writeLeader();
    for (const follower of followers) {
      this.writeFrom(next);
      this.closeBlock();
      this.#nesting--;
      next = follower;
    }
    return next;
  }

  #writeLoop({ header }: Loop<Block>): null {
    const safepoint = header.nodes[0]?.op === 'safepoint' ? header.nodes[0] : null;
    this.writeLoop(header, safepoint, () => {
      this.#nesting += 2;
      this.writeFrom(this.#writeBlock(header, header.nodes.slice(Number(safepoint !== null))));
      this.#nesting -= 2;
      this.debt.owed = 0;
    });
    return null;
  }

  #writeBlock(block: Block, nodes: readonly Node[]): Block | null {
    return this.#withFollowers(block, () => {
      this.debt.owed = this.#owed.get(block)!;
      this.writeNodes(block, nodes);
      return this.#writeEnd(block);
    });
  }

  #writeEnd(block: Block): Block | null {
    const { end, successors } = block;
    const { owed } = this.debt;
    const writeArm = (index: number): void => {
      this.writeFrom(this.#writeEdge(block, successors[index]));
      this.debt.owed = owed;
    };
    if (end.op === 'branch') {
      const smaller = this.#structure.sizeOf(successors[0]) <= this.#structure.sizeOf(successors[1]) ? 0 : 1;
      this.writeIf(end, smaller === 0, () => writeArm(smaller));
      return this.#writeEdge(block, successors[1 - smaller]);
    }
    if (end.op === 'switch') this.writeSwitch(end, writeArm);
    if (successors.length > 0) return this.#writeEdge(block, successors[0]);
    this.writeLast(end);
    return null;
  }

  #writeEdge(from: Block, to: Block): Block | null {
    this.writeMoves(from, to, this.#owed.get(to)!);
    const isBack = this.graph.flow.leadsBack(from, to);
    if (!isBack && !this.#structure.isFollower(to)) return to;
    this.writeJump(to, isBack);
    return null;
  }
}

function owedAfter(owed: number, { op, data }: Node): number {
  if (op === 'charge') return owed + (data as Charge).cycles;
  return op === 'safepoint' || op === 'call' || op === 'newArray' ? 0 : owed;
}
