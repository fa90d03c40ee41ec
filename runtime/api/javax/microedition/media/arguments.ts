import { IllegalArgumentException } from '#api/java/lang/exceptions';

/** Truncates an argument, and throws unless it lies from `low` to `high`. */
export function within(value: number, low: number, high: number, name: string): number {
  const whole = value | 0;
  if (whole < low || whole > high) throw new IllegalArgumentException(`The ${name} ${whole} is out of range`);
  return whole;
}

export function positive(value: number, name: string): number {
  return within(value, 1, 0x7fffffff, name);
}
