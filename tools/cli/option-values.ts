import { IDEAL } from '#kernel/cpu';
import { InvalidArgumentError } from 'commander';
import { DURATION, MAX_DURATION_MS, epochOf, millisecondsOf } from '#driver/steps/units';

export function duration(text: string): number {
  if (text === '0') return 0;
  if (!DURATION.test(text))
    throw new InvalidArgumentError('Give a time with its unit, such as 500ms, 90s, 2m or 1h.');
  if (millisecondsOf(text) > MAX_DURATION_MS) throw new InvalidArgumentError('A time may be a year at most.');
  return millisecondsOf(text);
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^-?\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export const seed = wholeNumber(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);

export function cpuFactor(text: string): number {
  if (text === 'ideal') return IDEAL;
  if (Number(text) >= 0.0001 && Number(text) <= 1000) return Number(text);
  throw new InvalidArgumentError('Give a factor from 0.0001 to 1000, such as 0.25 or 4, or the word ideal.');
}

export function date(text: string): number {
  const epoch = epochOf(text);
  if (Number.isNaN(epoch))
    throw new InvalidArgumentError('Give a date that exists, such as 2007-06-15 or 2007-06-15T12:00.');
  return epoch;
}

export function shard(text: string): { index: number; count: number } {
  const [index, count] = /^\d+\/\d+$/.test(text) ? text.split('/').map(Number) : [0, 0];
  if (index < 1 || index > count)
    throw new InvalidArgumentError('Give a shard such as 1/4, from 1/N to N/N.');
  return { index, count };
}

export function list(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map((each) => each.trim())];
}

/** One `KEY=VALUE` of an option that may repeat. */
export function pair(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const at = text.indexOf('=');
  const key = text.slice(0, Math.max(at, 0)).trim();
  if (key === '')
    throw new InvalidArgumentError('Give a name, = and a value, such as microedition.locale=de-DE.');
  return { ...earlier, [key]: text.slice(at + 1) };
}
