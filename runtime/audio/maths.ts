// Math.sin and Math.pow differ in the last bit between JavaScript engines. These series do not.
const { LN10, LN2, PI, floor, max, min, sqrt } = Math;

const DECIBELS_A_DOUBLING = (20 * LN2) / LN10;

/** Two to the power of `x`. */
export function exp2(x: number): number {
  const whole = floor(x);
  const fraction = (x - whole) * LN2;
  let result = 1;
  for (let n = 18; n > 0; n--) result = 1 + (result * fraction) / n;
  for (let n = whole; n > 0; n--) result *= 2;
  for (let n = whole; n < 0; n++) result /= 2;
  return result;
}

/** The sine of an angle given in turns. */
export function sine(turns: number): number {
  const x = (turns - floor(turns + 0.5)) * 2 * PI;
  let result = 1;
  for (let n = 26; n > 0; n -= 2) result = 1 - (result * x * x) / (n * (n + 1));
  return result * x;
}

/** In hertz. Note 69 is the A of 440 Hz. */
export function frequencyOf(note: number): number {
  return 440 * exp2((note - 69) / 12);
}

/** The factor for each sample that halves a level every `halfLife` seconds. */
export function decayFactor(halfLife: number, sampleRate: number): number {
  return exp2(-1 / (halfLife * sampleRate));
}

/** The gain of a level in decibels. */
export function gainOfDecibels(decibels: number): number {
  return exp2(max(-200, decibels) / DECIBELS_A_DOUBLING);
}

/** The gains of the left and the right side. The power stays the same, and in the centre both are `gain`. */
export function panGains(gain: number, pan = 0): [left: number, right: number] {
  const place = max(-1, min(1, pan));
  return [gain * sqrt(1 - place), gain * sqrt(1 + place)];
}
