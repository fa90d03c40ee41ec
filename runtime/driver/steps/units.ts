const DURATION_UNITS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000 };
const SIZE_UNITS: Record<string, number> = { b: 1, kb: 1024, mb: 1024 * 1024 };

/** Such as `500ms`, `2s`, `1.5m` or `1m30s`. A bare number has no unit, so it is not one. */
export const DURATION = /^\s*(?:(?:\d+\.?\d*|\.\d+)\s*(?:ms|s|min|m|h)\s*)+$/;
/** Such as `64KB`. A kilobyte is 1024 bytes. */
export const SIZE = /^\s*\d+\.?\d*\s*[KkMm]?[Bb]\s*$/;

function total(text: string, units: Record<string, number>): number {
  let sum = 0;
  for (const [, amount, unit] of text.matchAll(/([\d.]+)\s*([a-z]+)/gi))
    sum += Number(amount) * units[unit.toLowerCase()];
  return Math.round(sum);
}

/** The whole milliseconds of a text that matches `DURATION`. */
export function millisecondsOf(duration: string): number {
  return total(duration, DURATION_UNITS);
}

/** The bytes of a text that matches `SIZE`. */
export function bytesOf(size: string): number {
  return total(size, SIZE_UNITS);
}

/** Exact for whole milliseconds, so `millisecondsOf` gives them back. */
export function formatDuration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)}ms` : `${Math.round(ms) / 1000}s`;
}

/** A year of phone time. */
export const MAX_DURATION_MS = 365 * 24 * 3_600_000;

/** The milliseconds since 1970 of an ISO date, which is in UTC unless it names a zone, or NaN. */
export function epochOf(date: string): number {
  const [, day, time = '00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+))?(Z|[+-]\d\d:\d\d)?$/.exec(date) ?? [];
  // `Date` carries a day that its month lacks, such as 30 February, over into the next month.
  const exists = day !== undefined && new Date(day).getUTCDate() === Number(day.slice(-2));
  return exists ? Date.parse(`${day}T${time}${zone}`) : NaN;
}
