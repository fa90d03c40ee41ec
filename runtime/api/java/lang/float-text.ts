import { doubleToBits, floatToBits } from './float-bits';

const { abs, floor, log10, max } = Math;

/** A positive number as `significand` * 2 ** `exponent`, where one unit of the significand is one ulp. */
interface Binary {
  readonly significand: bigint;
  readonly exponent: number;
}

/** A positive number as 0.`digits` * 10 ** `point`. */
interface Decimal {
  readonly digits: string;
  readonly point: number;
}

/** `Double.toString`. */
export function doubleToString(value: number): string {
  const size = abs(value);
  if (size >= 1e-3 && size < 1e7) {
    // Up to 15 digits, only one decimal reads back as this double, and JavaScript finds it faster.
    const text = `${value}`;
    if (text.length <= 15) return value % 1 === 0 ? `${text}.0` : text;
  }
  return format(value, () => unpack(doubleToBits(size), 52n, 1075));
}

/** `Float.toString`. */
export function floatToString(value: number): string {
  return format(value, () => unpack(BigInt(floatToBits(abs(value))), 23n, 150));
}

function unpack(bits: bigint, width: bigint, bias: number): Binary {
  const biased = Number(bits >> width);
  const fraction = bits & ((1n << width) - 1n);
  return { significand: biased === 0 ? fraction : fraction | (1n << width), exponent: max(biased, 1) - bias };
}

function format(value: number, binary: () => Binary): string {
  if (!Number.isFinite(value)) return `${value}`;
  if (value === 0) return 1 / value < 0 ? '-0.0' : '0.0';
  const size = abs(value);
  const { digits, point } =
    size % 1 === 0 && size < 2 ** 63 ? wholeDigits(size, binary()) : shortDigits(size, binary());
  const sign = value < 0 ? '-' : '';
  if (point > 7 || point < -2) return `${sign}${digits[0]}.${digits.slice(1) || '0'}E${point - 1}`;
  if (point <= 0) return `${sign}0.${'0'.repeat(-point)}${digits}`;
  return `${sign}${digits.slice(0, point).padEnd(point, '0')}.${digits.slice(point) || '0'}`;
}

/** Java prints a whole number in full, except for the digits below a quarter of an ulp. */
function wholeDigits(size: number, { exponent }: Binary): Decimal {
  const dropped = exponent > 2 ? `${1n << BigInt(exponent - 2)}`.length - 1 : 0;
  const unit = 10n ** BigInt(dropped);
  return decimal((BigInt(size) + unit / 2n) / unit, dropped);
}

/**
 * Steele and White's method: take digits until the rest is within half an ulp. Java, before release 19
 * and so on every handset, narrows that margin on both sides of a power of two, never counts its ends
 * in, and takes two digits at least where it writes an exponent.
 */
function shortDigits(size: number, { significand, exponent }: Binary): Decimal {
  // Too high by one or two at most, which only yields leading zeros. So engines may differ on it.
  let power = floor(log10(size)) + 1;
  const up = (power < 0 ? 10n ** BigInt(-power) : 1n) << BigInt(max(exponent, 0));
  const unit = (power > 0 ? 10n ** BigInt(power) : 1n) << BigInt(max(-exponent, 0) + 2);
  let rest = significand * up * 4n;
  let margin = (significand & (significand - 1n)) === 0n ? up : up * 2n;
  for (let taken = 0n; ; power--, rest *= 10n, margin *= 10n) {
    taken = taken * 10n + rest / unit;
    rest %= unit;
    const low = rest < margin;
    const high = rest + margin > unit;
    if (!low && !high) continue;
    if (taken < 10n && (power < -3 || power >= 8) && (taken > 0n || significand < 10n)) continue;
    const nearer = rest * 2n > unit || (rest * 2n === unit && taken % 2n === 1n);
    return decimal(high && (!low || nearer) ? taken + 1n : taken, power);
  }
}

function decimal(whole: bigint, power: number): Decimal {
  const text = `${whole}`;
  return { digits: text.replace(/0+$/, ''), point: text.length + power };
}
