// A midlet runs much code a little. The V8 of Node 20 has no tier between Sparkplug and TurboFan, and would spend half
// of a run's CPU time on optimising code that never repays it.

/** V8's own is 67,584 bytes of bytecode. */
const INTERRUPT_BUDGET = 350_000;
/** V8's own is 61,440, which the `switch` of an interpreter exceeds. The larger a function, the later V8 optimises it. */
const LARGEST_OPTIMISED = 250_000;

/** A code cache holds the flags that it was made with, so call this before any is read. */
export function optimiseLate(): void {
  // The same goes for the caches of Node's own modules, so those that every run needs are loaded first.
  for (const name of ['node:os', 'node:worker_threads', 'node:zlib']) require(name);
  for (const stream of ['stdout', 'stderr']) Reflect.get(process, stream);
  const { setFlagsFromString } = require('node:v8') as typeof import('node:v8');
  setFlagsFromString(`--interrupt-budget=${INTERRUPT_BUDGET}`);
  setFlagsFromString(`--max-optimized-bytecode-size=${LARGEST_OPTIMISED}`);
  // Later versions of V8 follow the hints by default.
  setFlagsFromString('--experimental-wasm-branch-hinting');
  // Baseline code that is hot enough for TurboFan is about to be replaced by our own optimiser.
  setFlagsFromString('--turbo-filter=-baseline');
}
