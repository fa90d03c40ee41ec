import { CompilerOptions } from '#jvm/compiler';
import { PASSES, type PassName } from '#jvm/passes/pipeline';
import { MachineSlot } from '#jvm/vm/current-machine';
import { type Kernel, SeededRandom } from '#kernel';

export interface CompilerMode extends Partial<CompilerOptions> {
  readonly profiles?: boolean;
  readonly covers?: boolean;
  /** Whether all compiled code is thrown away at random moments. */
  readonly discards?: boolean;
}

/** So little that nearly all code is compiled, and much of it on assumptions that then fail. */
const IMPATIENT = 0.0002;

/** Ways to run Java that no midlet may be able to tell apart. The interpreter is the reference. */
export const COMPILER_MODES = {
  interpreted: { patience: Infinity },
  default: {},
  baseline: { patience: IMPATIENT, optimises: false },
  'baseline, no assumptions': { patience: 0, optimises: false, speculates: false },
  impatient: { patience: IMPATIENT },
  'no assumptions': { patience: 0, speculates: false, webAssembly: 'never' },
  webassembly: { patience: IMPATIENT, webAssembly: 'always' },
  'webassembly, no assumptions': { patience: 0, speculates: false, webAssembly: 'always' },
  'no passes': { patience: IMPATIENT, disabledPasses: new Set(Object.keys(PASSES) as PassName[]) },
  profiled: { patience: IMPATIENT, profiles: true },
  covered: { patience: IMPATIENT, covers: true },
  'baseline, covered': { patience: IMPATIENT, optimises: false, covers: true },
  discarding: { patience: IMPATIENT, discards: true },
} satisfies Record<string, CompilerMode>;

/** Sets a mode before a launch. Profiling and coverage are left to the caller. */
export function applyMode(kernel: Kernel, mode: CompilerMode): void {
  const options = Object.assign(kernel.shared(CompilerOptions), mode);
  if (!mode.discards) return;
  // Compiling happens in the middle of calls, so this discards code that is running too.
  const random = new SeededRandom(1);
  let discards = 0;
  options.onPass = () => {
    if ((random.nextInt() >>> 1) % (100 + 20 * discards) !== 0) return;
    discards++;
    for (const phone of kernel.phones) phone.service(MachineSlot).machine?.discardCompiledCode();
  };
}
