import { emitBaseline } from './emit/baseline/method-writer';
import { defineClass } from './emit/classes';
import { emitUnit } from './emit/function-writer';
import { programOf } from './emit/wasm/program';
import { emitWasmUnit } from './emit/wasm/unit';
import { buildGraph } from './ir/build-graph';
import type { Graph } from './ir/graph';
import type { MethodBody } from './ir/method-body';
import type { BasicBlock } from './ir/verifier';
import { PASSES, type PassName, lowerForJavaScript, optimise } from './passes/pipeline';
import type { BaselineUnit } from './vm/baseline';
import type { CompiledUnit, Compiler } from './vm/contracts';
import type { Executable } from './vm/executable';

/** Baseline code costs about as much to make as it takes to interpret these blocks, and those for each of its own. */
const BASE_BLOCKS = 20;
const RUNS_PER_BLOCK = 10;
/** Optimising, here and then in V8, costs about what baseline code needs for these cycles, and those for each byte. */
const BASE_CYCLES = 300_000;
const CYCLES_PER_BYTE = 400;
/** Code whose assumptions have failed this often is compiled without any. */
const MAX_FAILURES = 4;
/** Building a graph takes time and memory in proportion to a method's bytes times its local variables. */
const MAX_WORK = 2_000_000;

/** What tests and measurements may change. The phones of a run share one, and no midlet can tell what it holds. */
export class CompilerOptions {
  /** Multiplies how hot code must be before it is compiled. With `Infinity`, all code is interpreted. */
  patience = 1;
  /** Without it, hot code stays baseline code. */
  optimises = true;
  speculates = true;
  disabledPasses: ReadonlySet<PassName> = new Set();
  /** Where code that can be WebAssembly is. */
  webAssembly: 'always' | 'where it gains' | 'never' = 'where it gains';
  /** Is told in how many places each run of a pass changed a graph, and of each unit of baseline code or WebAssembly. */
  onPass: ((name: PassName | 'baseline' | 'webassembly', changes: number) => void) | null = null;
}

/** Makes baseline code from templates, and optimises by way of SSA and the passes, to JavaScript or WebAssembly. */
export class TieredCompiler implements Compiler {
  readonly defineClass = defineClass;

  constructor(private readonly options: CompilerOptions) {}

  warmBlocks(blocks: number): number {
    // Compiling a method again for each new block would take quadratic time.
    return (BASE_BLOCKS + blocks * RUNS_PER_BLOCK) * this.options.patience + blocks - 1;
  }

  hotCycles(bytes: number): number {
    const { optimises, patience } = this.options;
    return optimises ? (BASE_CYCLES + bytes * CYCLES_PER_BYTE) * patience : Infinity;
  }

  compileBaseline(code: Executable): BaselineUnit | null {
    const { speculates, onPass } = this.options;
    onPass?.('baseline', 1);
    return emitBaseline(code, speculates);
  }

  optimise(code: Executable, loop: number | null): CompiledUnit | null {
    const { speculates, webAssembly, onPass } = this.options;
    const body = code.body as MethodBody;
    const { failures, mayCopy, heat } = code.tierOf(loop);
    const starts = body.blocks.filter(({ start }) => start === loop);
    // A frame does not say in which copy of a subroutine it is, and an irreducible loop has no one header.
    if (loop !== null && (starts.length > 1 || body.flow.loopHeadedBy(starts[0]) === null)) return null;
    const graphOf = (method: MethodBody, start?: BasicBlock): Graph | null => {
      if (method.code.bytes.length * method.code.maxLocals > MAX_WORK) return null;
      const built = buildGraph(method, speculates && failures < MAX_FAILURES, start);
      optimise(built, (name) => this.#run(name, built));
      return built;
    };
    const graph = graphOf(body, starts[0]);
    if (graph === null) return null;
    if (mayCopy && webAssembly !== 'never' && code.account === null) {
      const turns = loop === null ? 1 : new Map(body.usualCountsOf(loop)).get(loop)!;
      const program = programOf(graph, webAssembly === 'always' ? Infinity : turns, graphOf);
      const unit = program && emitWasmUnit(program, code, loop);
      onPass?.('webassembly', Number(unit !== null));
      if (unit !== null) return unit;
    }
    if (gainOfLoops(code, starts[0]) > heat) return null;
    lowerForJavaScript(graph, (name) => this.#run(name, graph));
    return emitUnit(graph, code, loop);
  }

  #run(name: PassName, graph: Graph): number {
    const { disabledPasses, onPass } = this.options;
    const changes = disabledPasses.has(name) ? 0 : PASSES[name](graph);
    onPass?.(name, changes);
    return changes;
  }
}

/** What the loops within a loop, or else within the method, have saved as WebAssembly. JavaScript for the whole would lose it. */
function gainOfLoops(code: Executable, header: BasicBlock | undefined): number {
  const { flow } = code.body as MethodBody;
  const outer = header && flow.loopHeadedBy(header);
  return flow.loops
    .filter((loop) => !outer || outer.blocks.has(loop.header))
    .reduce((sum, loop) => sum + code.tierOf(loop.header.start).gain, 0);
}
