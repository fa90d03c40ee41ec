// V8 compiles `Math.min` and `Math.max` to floating-point code unless it can prove that both values are integers.
// A comparison needs only to have seen integers so far. Drawing calls spend much of their time in these,
// so never pass them a fraction.

export function min(a: number, b: number): number {
  return a < b ? a : b;
}

export function max(a: number, b: number): number {
  return a > b ? a : b;
}
