import type { SourceMapSegment } from 'magic-string';
import type { ScriptPlace } from './coverage';

/** Every script is strict, whatever it says itself. Offsets count from the start of this text. */
export const PROLOGUE = '"use strict";';

/** Starts the names through which metered code calls the loader. A script may not use such a name. */
export const HOOK_PREFIX = '$softkey_';

/** A script cannot be pre-empted, so this much work with no `await` is taken for an endless loop. */
export const MAX_CYCLES = 200_000_000;

/** A script with the CPU's charges in it. Each `at` is an offset in the script before metering. */
export interface MeteredScript {
  readonly code: string;
  /** The decoded source map from `code` to the script before metering. It is made on request, for an error. */
  mappings(): SourceMapSegment[][];
  /** Every identifier. The loader binds them all, so none can resolve to a global of the host. */
  readonly names: string[];
  /** What it takes from `softkey/*` modules. A null name stands for the import itself. */
  readonly imports: { module: string; name: string | null; at: number }[];
  /** The functions that have an account in the profiler. */
  readonly methods: { name: string; at: number; end: number }[];
  /** The places that it notes for coverage. */
  readonly places: readonly ScriptPlace[];
}

/** Something in a script that the phone refuses to run. */
export class ScriptFault extends Error {
  constructor(
    readonly at: number,
    message: string,
  ) {
    super(message);
  }
}
