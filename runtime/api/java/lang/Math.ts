import { charge } from '#kernel';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import { bindJava } from '../../binding';
import { LOADERS } from './transcendental.cjs';

const { abs, ceil, floor, max, min, sqrt, E, PI } = Math;

/** Handsets had no floating-point hardware. */
const CYCLES_PER_FUNCTION = 60;

function exact(name: keyof typeof LOADERS): (x: number, y?: number) => number {
  let compute: ((x: number, y: number) => number) | undefined;
  return (x, y = 0) => {
    charge(CYCLES_PER_FUNCTION);
    return (compute ??= LOADERS[name]())(Number(x), Number(y));
  };
}

/** The functions whose results would otherwise depend on the JavaScript engine. */
export const TRANSCENDENTAL = Object.fromEntries(
  Object.keys(LOADERS).map((name) => [name, exact(name as keyof typeof LOADERS)]),
);

/** `java.lang.Math`. TypeScript midlets have JavaScript's. */
export const JavaMath = {
  E,
  PI,
  abs,
  ceil,
  floor,
  max,
  min,
  sqrt,
  ...TRANSCENDENTAL,
  toDegrees: (radians: number): number => (radians * 180) / PI,
  toRadians: (degrees: number): number => (degrees / 180) * PI,
};

bindJava(JavaMath, {
  'abs(I)I': (value: number) => abs(value) | 0,
  'abs(J)J': (value: bigint) => (value < 0n ? BigInt.asIntN(64, -value) : value),
  'max(JJ)J': (a: bigint, b: bigint) => (a > b ? a : b),
  'min(JJ)J': (a: bigint, b: bigint) => (a < b ? a : b),
});

declareFacts(JavaMath, { neverBlocks: ALL_MEMBERS });
