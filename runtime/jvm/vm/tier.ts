import type { CompiledUnit } from './contracts';

/** By then the code round a compiled loop has been compiled too, or never will be. */
const MAX_CREDITS = 500;

/** The state of a method, or of one of its loops, on its way to optimised code. */
export class Tier {
  /** The cycles that have been spent here since it was last optimised. */
  heat = 0;
  unit: CompiledUnit | null = null;
  /** How often its code has been thrown away because its assumptions failed. */
  failures = 0;
  traps = 0;
  /** The heat under which the compiler is not asked again. */
  retryHeat = 0;
  /** What its WebAssembly has saved over JavaScript, by estimate, in cycles of baseline code. */
  gain = 0;
  /** Whether its code may run on a copy of the objects that it uses, as WebAssembly does. */
  mayCopy = true;
  /** For a loop, what one pass through it adds to the counts of its blocks, and how often that is still to be added. */
  usualCounts: readonly (readonly [offset: number, count: number])[] | null = null;
  credits = MAX_CREDITS;
}
