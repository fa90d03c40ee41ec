import { meter } from '#kernel';
import type { Block, ExitReason, Graph, Node } from '../ir/graph';
import { valueSlotsOf } from '../vm/call-site';
import type { CompiledUnit, Run } from '../vm/contracts';
import type { Executable } from '../vm/executable';
import { Exits } from '../vm/exits';
import { thread } from '../vm/unwinding';
import { ControlFlowWriter, HOST_FRAME_WORDS } from './control-flow';
import { causeOf } from './exit-descriptions';
import { ExitWriter } from './exit-writer';
import { comparisonOf } from './expressions';
import { StatementWriter, scheduler } from './statements';
import { Values, carrierOf } from './values';

/** Compiles a graph whose `long`s have been lowered. Gives null if it nests too deeply. */
export function emitUnit(graph: Graph, code: Executable, loop: number | null): CompiledUnit | null {
  const exits = new Exits(code, code.tierOf(loop), loop !== null);
  const values = new Values(graph, code.machine);
  const writer = new FunctionWriter(graph, values, new ExitWriter(exits, values));
  const text = writer.write();
  if (writer.isTooDeep) return null;
  const run = values.scope.evaluate<Run>(text, `java-${code.method.owner.number}`);
  return (exits.unit = { run, words: writer.words });
}

class FunctionWriter extends ControlFlowWriter {
  words = 0;
  readonly #statements: StatementWriter;
  readonly #labels = new Map<Block, number>();
  #text = '';

  constructor(
    graph: Graph,
    private readonly values: Values,
    private readonly exits: ExitWriter,
  ) {
    super(graph, exits);
    this.#statements = new StatementWriter(values, exits);
    for (const block of graph.blocks) this.#labels.set(block, this.#labels.size);
  }

  write(): string {
    const { graph, values, exits } = this;
    const { scope } = values;
    const [parameters, reads] = this.#parameters();
    const overflow = graph.entryState && exits.write(graph.entry.end, graph.entryState, { isExpected: true });
    this.writeFrom(graph.entry);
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

  protected openBlock(follower: Block): void {
    this.#text += `B${this.#labels.get(follower)}:{`;
  }

  protected closeBlock(): void {
    this.#text += '}';
  }

  protected writeLoop(header: Block, safepoint: Node | null, writeBody: () => void): void {
    const label = `L${this.#labels.get(header)}`;
    // V8 would merge two loops that start at the same instruction.
    this.#text += safepoint === null ? `${label}:for(;;){` : `for(;;){s=0;${label}:for(;f>=0;){`;
    writeBody();
    this.#text += safepoint === null ? '}' : `}${this.#statements.endSlice(safepoint)}}`;
  }

  protected writeNodes(block: Block, nodes: readonly Node[]): void {
    this.values.isInLoop = this.graph.flow.loopOf(block) !== null;
    nodes.forEach((node, index) => (this.#text += this.#statements.write(node, nodes[index + 1])));
  }

  protected writeIf(branch: Node, holds: boolean, writeArm: () => void): void {
    this.#text += `if(${holds ? '' : '!'}${comparisonOf(branch, this.values)}){`;
    writeArm();
    this.#text += '}';
  }

  protected writeSwitch({ args, data }: Node, writeArm: (index: number) => void): void {
    this.#text += `switch(${this.values.of(args[0])}){`;
    (data as number[][]).forEach((keys, index) => {
      if (index === 0) return;
      this.#text += `${keys.map((key) => `case ${key}:`).join('')}{`;
      writeArm(index);
      this.#text += '}';
    });
    this.#text += '}';
  }

  protected writeMoves(from: Block, to: Block, owed: number): void {
    this.#text += this.#statements.pay(owed) + this.#moves(from, to);
  }

  protected writeJump(to: Block, isBack: boolean): void {
    this.#text += `${isBack ? 'continue L' : 'break B'}${this.#labels.get(to)};`;
  }

  protected writeLast(end: Node): void {
    const { values, exits } = this;
    const [low = '', high] = end.args.flatMap((arg) => values.partsOf(arg));
    if (end.op === 'return')
      this.#text += `${this.#statements.storeFuel()}${high === undefined ? '' : `T.high=${high};`}return ${low};`;
    else if (end.op === 'throw')
      this.#text += exits.write(end, end.onThrow!, {
        cause: causeOf(end),
        operands: [low],
        isExpected: true,
      });
    else
      this.#text += exits.write(end, end.state!, {
        reason: end.data as ExitReason,
        isExpected: end.data !== 'trap',
      });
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
