import { defineClass } from './emit/classes';
import { emitUnit } from './emit/function-writer';
import { buildGraph } from './ir/build-graph';
import type { MethodBody } from './ir/method-body';
import { PASSES, type PassName, optimise } from './passes/pipeline';
import type { CompiledUnit, Compiler } from './vm/contracts';
import type { Executable } from './vm/executable';

/** Compiling, here and then in V8, costs about what the interpreter needs for these cycles, and those for each byte. */
const BASE_CYCLES = 100_000;
const CYCLES_PER_BYTE = 300;
/** Code whose assumptions have failed this often is compiled without any. */
const MAX_FAILURES = 4;
/** Building a graph takes time and memory in proportion to a method's bytes times its local variables. */
const MAX_WORK = 2_000_000;

/** What tests and measurements may change. The phones of a run share one, and no midlet can tell what it holds. */
export class CompilerOptions {
  /** Multiplies how hot code must be before it is compiled. With `Infinity`, all code is interpreted. */
  patience = 1;
  speculates = true;
  disabledPasses: ReadonlySet<PassName> = new Set();
  /** Is told in how many places each run of a pass changed a graph. */
  onPass: ((name: PassName, changes: number) => void) | null = null;
}

/** The second tier: bytecode to SSA, through the passes, to JavaScript. */
export class OptimisingCompiler implements Compiler {
  readonly defineClass = defineClass;

  constructor(private readonly options: CompilerOptions) {}

  isHot(cycles: number, bytes: number): boolean {
    return cycles >= (BASE_CYCLES + bytes * CYCLES_PER_BYTE) * this.options.patience;
  }

  compile(code: Executable, loop: number | null): CompiledUnit | null {
    const { speculates, disabledPasses, onPass } = this.options;
    const body = code.body as MethodBody;
    const starts = body.blocks.filter(({ start }) => start === loop);
    // A frame does not say in which copy of a subroutine it is, and an irreducible loop has no one header.
    if (loop !== null && (starts.length > 1 || body.flow.loopHeadedBy(starts[0]) === null)) return null;
    if (body.code.bytes.length * body.code.maxLocals > MAX_WORK) return null;
    const graph = buildGraph(body, speculates && code.tierOf(loop).failures < MAX_FAILURES, starts[0]);
    optimise(graph, (name) => {
      const changes = disabledPasses.has(name) ? 0 : PASSES[name](graph);
      onPass?.(name, changes);
      return changes;
    });
    return emitUnit(graph, code, loop);
  }
}
