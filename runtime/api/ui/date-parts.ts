import { Calendar } from '#api/java/util/Calendar';
import { Date } from '#api/java/util/Date';
import type { TimeZone } from '#api/java/util/TimeZone';

/** The input modes of `DateField`, which are bits. */
export const DATE = 1;
export const TIME = 2;

/** Year, month from 1, day, hour and minute. */
export type DateParts = number[];

const FIELDS = [Calendar.YEAR, Calendar.MONTH, Calendar.DAY_OF_MONTH, Calendar.HOUR_OF_DAY, Calendar.MINUTE];
const ZERO: DateParts = [1970, 1, 1, 0, 0];

/** What stands before each part. */
export const SEPARATORS = ['', '-', '-', ' ', ':'];

/** The parts that a mode lets the user see and change. */
export function indexesOf(mode: number): number[] {
  return [...(mode & DATE ? [0, 1, 2] : []), ...(mode & TIME ? [3, 4] : [])];
}

/** The same parts, with those that a mode lacks as on the first midnight of 1970. */
export function inMode(parts: DateParts, mode: number): DateParts {
  return ZERO.map((zero, index) => (indexesOf(mode).includes(index) ? parts[index] : zero));
}

export function isOnFirstDay(parts: DateParts): boolean {
  return indexesOf(DATE).every((index) => parts[index] === ZERO[index]);
}

export function digitsOf(index: number): number {
  return index === 0 ? 4 : 2;
}

export function formatPart(parts: DateParts, index: number): string {
  return String(parts[index]).padStart(digitsOf(index), '0');
}

export function partsOf(date: Date, zone: TimeZone): DateParts {
  const calendar = Calendar.getInstance(zone);
  calendar.setTime(date);
  return FIELDS.map((field) => calendar.get(field) + (field === Calendar.MONTH ? 1 : 0));
}

export function dateOf(parts: DateParts, zone: TimeZone): Date {
  const calendar = Calendar.getInstance(zone);
  calendar.setTime(new Date(0));
  FIELDS.forEach((field, index) => calendar.set(field, parts[index] - (field === Calendar.MONTH ? 1 : 0)));
  return calendar.getTime();
}

/** The least and the greatest value of one part, given the others. */
export function rangeOf([year, month]: DateParts, index: number): [number, number] {
  const lastDay = new globalThis.Date(globalThis.Date.UTC(2000 + (year % 400), month, 0)).getUTCDate();
  return [index < 3 ? 1 : 0, [9999, 12, lastDay, 23, 59][index]];
}
