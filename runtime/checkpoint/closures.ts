import { type Probe, mode } from './registry';

/** How the body of an instrumented closure begins, before and after minifying. */
const PROBED_BODY = /^\s*(=>)?\s*\{?\s*(if\s*\(|return\s*)?[\w$.]+\.isProbing/;
const BARE_PARAMETER = /^[\w$]+(?=\s*=>)/;

/** Stands for any argument, so that no default value is computed and every pattern can be taken apart. */
const ANYTHING: unknown = new Proxy(
  {},
  { get: (_, key) => (key === Symbol.iterator ? () => ARGUMENTS.values() : ANYTHING) },
);
const ARGUMENTS: readonly unknown[] = Array.from({ length: 16 }, () => ANYTHING);

function endOfParameters(text: string): number {
  const bare = BARE_PARAMETER.exec(text);
  if (bare !== null) return bare[0].length;
  let at = text.indexOf('(') + 1;
  for (let depth = 1; depth > 0 && at < text.length; at++) {
    if (text[at] === '(') depth++;
    else if (text[at] === ')') depth--;
  }
  return at;
}

/** Asks a closure what it holds. Gives null for any other function, which would run if it were called. */
export function probe(closure: (...values: unknown[]) => unknown): Probe | null {
  const text = Function.prototype.toString.call(closure);
  if (!PROBED_BODY.test(text.slice(endOfParameters(text)))) return null;
  mode.isProbing = true;
  try {
    return closure(...ARGUMENTS) as Probe;
  } catch (error) {
    // A variable that it captured was never initialised.
    if (error instanceof ReferenceError) return null;
    throw error;
  } finally {
    mode.isProbing = false;
  }
}
