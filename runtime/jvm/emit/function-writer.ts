import { meter } from '#kernel';
import type { Loop } from '../ir/flow-graph';
import type { Block, Charge, ExitReason, Graph, Node } from '../ir/graph';
import { Structure } from '../ir/structure';
import { valueSlotsOf } from '../vm/call-site';
import type { CompiledUnit, Run } from '../vm/contracts';
import type { Executable } from '../vm/executable';
import { type Cause, Exits } from '../vm/exits';
import { thrown } from '../vm/faults';
import { raise, thread } from '../vm/unwinding';
import { ExitWriter } from './exit-writer';
import { comparisonOf } from './expressions';
import { StatementWriter, scheduler } from './statements';
import { Values, carrierOf } from './values';

/** Deeper statements could overflow the stack of V8's parser. */
const MAX_NESTING = 200;
/** What a frame takes on the host's stack beside its variables, in words. */
const HOST_FRAME_WORDS = 40;

const THROWN: Cause = ([value]) => raise(thrown(value));

/** Compiles a graph whose `long`s have been lowered. Gives null if it nests too deeply. */
export function emitUnit(graph: Graph, code: Executable, loop: number | null): CompiledUnit | null {
  const exits = new Exits(code, code.tierOf(loop));
  const values = new Values(graph, code.machine);
  const writer = new FunctionWriter(graph, values, new ExitWriter(exits, values));
  const text = writer.write();
  if (writer.isTooDeep) return null;
  const run = values.scope.evaluate<Run>(text, `java-${code.method.owner.number}`);
  return (exits.unit = { run, words: writer.words });
}

class FunctionWriter {
  isTooDeep = false;
  words = 0;
  readonly #statements: StatementWriter;
  readonly #structure: Structure<Block>;
  readonly #labels = new Map<Block, number>();
  /** The cycles owed when each block starts. They are paid at calls and safepoints, and evened out where a rarer path joins. */
  readonly #owed = new Map<Block, number>();
  #text = '';
  #nesting = 0;

  constructor(
    private readonly graph: Graph,
    private readonly values: Values,
    private readonly exits: ExitWriter,
  ) {
    this.#statements = new StatementWriter(values, exits);
    this.#structure = new Structure(graph.flow, (block) => block.successors);
    for (const block of graph.blocks) {
      this.#labels.set(block, this.#labels.size);
      const isFree = block === graph.entry || graph.flow.loopHeadedBy(block) !== null;
      const likeliest = isFree
        ? null
        : block.predecessors.reduce((a, b) => (b.frequency > a.frequency ? b : a));
      this.#owed.set(block, likeliest?.nodes.reduce(owedAfter, this.#owed.get(likeliest)!) ?? 0);
    }
  }

  write(): string {
    const { graph, values, exits } = this;
    const { scope } = values;
    const [parameters, reads] = this.#parameters();
    const overflow = graph.entryState && exits.write(graph.entry.end, graph.entryState, { isExpected: true });
    this.#writeFrom(graph.entry);
    const { sharedExit } = exits;
    const hostWords = HOST_FRAME_WORDS + 2 * values.variables.size + values.copies.size;
    this.words = Math.max(graph.words, hostWords);
    const shared = [
      `M=${scope.name(meter)}`,
      `T=${scope.name(thread)}`,
      `S=${scope.name(scheduler)}`,
      'f=M.fuel',
      's',
      'r',
    ];
    const start = `var ${[...shared, ...values.copies, ...values.variables].join()};${reads}d=d-${this.words}|0;`;
    return `function(d,${parameters}){${start}X:{${overflow ? `if(d<0)${overflow}` : ''}${this.#text}}${sharedExit}}`;
  }

  /** A method takes its arguments, and a loop the slots of the interpreter's frame. */
  #parameters(): [parameters: string, reads: string] {
    const { graph, values } = this;
    const isMethod = graph.entryState !== null;
    let reads = '';
    for (const node of graph.entry.nodes.filter(({ op }) => op === 'parameter' || op === 'receiver')) {
      values.partsOf(node).forEach((variable, half) => {
        const slot = (node.data as number) + half;
        reads += `${variable}=${isMethod ? `p${slot}` : `p[${slot}]`}${node.type === 'I' || node.type === 'J' ? '|0' : ''};`;
      });
    }
    return [
      isMethod
        ? valueSlotsOf(graph.body.method)
            .map((slot) => `p${slot}`)
            .join()
        : 'p',
      reads,
    ];
  }

  /** Writes a block and all that it dominates, up to the loops that it lies in. */
  #writeFrom(first: Block | null): void {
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

  /** Each of the three below gives the block that it leaves for its caller to write next, so that sequences do not nest. */
  #withFollowers(leader: Block | Loop<Block>, writeLeader: () => Block | null): Block | null {
    const followers = this.#structure.followersOf(leader);
    for (const follower of followers.toReversed()) this.#text += `B${this.#labels.get(follower)}:{`;
    this.#nesting += followers.length;
    let next = writeLeader();
    for (const follower of followers) {
      this.#writeFrom(next);
      this.#text += '}';
      this.#nesting--;
      next = follower;
    }
    return next;
  }

  /** V8 optimises a loop far better if it holds no call, so the loop's safepoint lies round it. */
  #writeLoop({ header }: Loop<Block>): null {
    const [first, ...others] = header.nodes;
    const isWrapped = first?.op === 'safepoint';
    // V8 would merge two loops that start at the same instruction.
    this.#text += `${isWrapped ? 'for(;;){s=0;' : ''}L${this.#labels.get(header)}:for(;${isWrapped ? 'f>=0' : ''};){`;
    this.#nesting += 2;
    this.#writeFrom(this.#writeBlock(header, isWrapped ? others : header.nodes));
    this.#nesting -= 2;
    this.exits.owed = 0;
    this.#text += isWrapped ? `}${this.#statements.endSlice(first)}}` : '}';
    return null;
  }

  #writeBlock(block: Block, nodes: readonly Node[]): Block | null {
    return this.#withFollowers(block, () => {
      this.values.isInLoop = this.graph.flow.loopOf(block) !== null;
      this.exits.owed = this.#owed.get(block)!;
      nodes.forEach((node, index) => {
        const statement = this.#statements.write(node, nodes[index + 1]);
        this.#text += statement;
      });
      return this.#writeEnd(block);
    });
  }

  #writeEnd(block: Block): Block | null {
    const { values, exits } = this;
    const { end, successors } = block;
    const { owed } = exits;
    const writeArm = (opening: string, next: Block): void => {
      this.#text += `${opening}{`;
      exits.owed = owed;
      this.#writeFrom(this.#writeEdge(block, next));
      this.#text += '}';
      exits.owed = owed;
    };
    switch (end.op) {
      case 'branch': {
        const [taken, other] = successors;
        const isTakenSmaller = this.#structure.sizeOf(taken) <= this.#structure.sizeOf(other);
        writeArm(
          `if(${isTakenSmaller ? '' : '!'}${comparisonOf(end, values)})`,
          isTakenSmaller ? taken : other,
        );
        return this.#writeEdge(block, isTakenSmaller ? other : taken);
      }
      case 'switch':
        this.#text += `switch(${values.of(end.args[0])}){`;
        (end.data as number[][]).forEach(
          (keys, index) =>
            index > 0 && writeArm(keys.map((key) => `case ${key}:`).join(''), successors[index]),
        );
        this.#text += '}';
        return this.#writeEdge(block, successors[0]);
      case 'jump':
        return this.#writeEdge(block, successors[0]);
      case 'return': {
        const [low = '', high] = end.args.flatMap((arg) => values.partsOf(arg));
        this.#text += `${this.#statements.storeFuel()}${high === undefined ? '' : `T.high=${high};`}return ${low};`;
        return null;
      }
      case 'throw':
        this.#text += exits.write(end, end.onThrow!, {
          cause: THROWN,
          operands: [values.of(end.args[0])],
          isExpected: true,
        });
        return null;
      default:
        this.#text += exits.write(end, end.state!, {
          reason: end.data as ExitReason,
          isExpected: end.data !== 'trap',
        });
        return null;
    }
  }

  #writeEdge(from: Block, to: Block): Block | null {
    this.#text += this.#statements.pay(this.#owed.get(to)) + this.#moves(from, to);
    const isBack = this.graph.flow.leadsBack(from, to);
    if (!isBack && !this.#structure.isFollower(to)) return to;
    this.#text += `${isBack ? 'continue L' : 'break B'}${this.#labels.get(to)};`;
    return null;
  }

  /** Assigns all of a block's phis at once. One that a later move still reads goes by way of a temporary. */
  #moves(from: Block, to: Block): string {
    const { values } = this;
    const index = to.predecessors.indexOf(from);
    const moves = to.phis.filter((phi) => carrierOf(phi.args[index]) !== phi);
    const reads = (value: Node, phi: Node): boolean => {
      const node = carrierOf(value);
      return node === phi || (values.isInlined(node) && node.args.some((arg) => reads(arg, phi)));
    };
    let early = '';
    let late = '';
    moves.forEach((phi, at) => {
      const variable = values.variableOf(phi);
      const isReadLater =
        this.graph.flow.leadsBack(from, to) &&
        moves.slice(at + 1).some((other) => reads(other.args[index], phi));
      if (isReadLater) values.variables.add(`t${variable}`);
      if (isReadLater) late += `${variable}=t${variable};`;
      early += `${isReadLater ? 't' : ''}${variable}=${values.of(phi.args[index])};`;
    });
    return early + late;
  }
}

function owedAfter(owed: number, { op, data }: Node): number {
  if (op === 'charge') return owed + (data as Charge).cycles;
  return op === 'safepoint' || op === 'call' || op === 'newArray' ? 0 : owed;
}
