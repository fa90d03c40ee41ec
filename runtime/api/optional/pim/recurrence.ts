// The days on which a repeating event falls. Days are those of UTC, which is the handset's zone.
import { civilTimeOf, timeOf } from '#api/java/util/civil-time';
import { charge } from '#kernel';

const { floor, min } = Math;

const DAY_MS = 86_400_000;
/** A rule with no end is followed for a hundred years. */
const MAX_DAYS = 36_525;
const DAY_CYCLES = 20;

export const RULE = {
  frequency: 0,
  dayInMonth: 1,
  dayInWeek: 2,
  dayInYear: 4,
  monthInYear: 8,
  weekInMonth: 16,
  count: 32,
  end: 64,
  interval: 128,
} as const;
export const FREQUENCY = { daily: 16, weekly: 17, monthly: 18, yearly: 19 } as const;
const SUNDAY_BIT = 0x10000;
const JANUARY_BIT = 0x20000;
const LAST_WEEK_BIT = 32;

/** A RepeatRule as plain data. */
export interface Recurrence {
  readonly fields: Readonly<Partial<Record<number, number>>>;
  readonly exceptions: readonly number[];
}

export const dayOf = (time: number): number => floor(time / DAY_MS);
/** `weekday` counts from Sunday, and `month` from January, both from 0. */
export const weekdayBit = (weekday: number): number => SUNDAY_BIT >> weekday;
export const monthBit = (month: number): number => JANUARY_BIT << month;

function describe(time: number) {
  const {
    parts: [year, month, date],
    weekday,
  } = civilTimeOf(time);
  const daysLeft = dayOf(timeOf([year, month + 1, 0, 0, 0, 0, 0])) - dayOf(time);
  return {
    month,
    date,
    weekday,
    dayInYear: dayOf(time) - dayOf(timeOf([year, 0, 0, 0, 0, 0, 0])),
    weekBits: (1 << floor((date - 1) / 7)) | (LAST_WEEK_BIT << floor(daysLeft / 7)),
    /** The numbers of its day, week, month and year, in the order of the frequencies. */
    periods: [dayOf(time), floor((dayOf(time) - weekday + 4) / 7), year * 12 + month, year],
  };
}

/** The occurrences, from `from` to `to`, of an event that first happens at `start`. */
export function occurrences(
  { fields, exceptions }: Recurrence,
  start: number,
  from: number,
  to: number,
): number[] {
  const {
    [RULE.frequency]: frequency,
    [RULE.interval]: interval = 1,
    [RULE.dayInWeek]: weekdays,
    [RULE.weekInMonth]: weeks,
  } = fields;
  const { [RULE.dayInMonth]: date, [RULE.dayInYear]: dayInYear, [RULE.monthInYear]: months } = fields;
  const first = describe(start);
  const unit = (frequency ?? FREQUENCY.daily) - FREQUENCY.daily;
  // What the rule leaves open is as on the first day.
  const namesDay = (weekdays ?? weeks ?? date ?? dayInYear) !== undefined;
  const wantedWeekdays =
    weekdays ?? (frequency === FREQUENCY.weekly || weeks ? weekdayBit(first.weekday) : -1);
  const wantedDate = date ?? (frequency! >= FREQUENCY.monthly && !namesDay ? first.date : undefined);
  const wantedMonths =
    months ?? (frequency === FREQUENCY.yearly && dayInYear === undefined ? monthBit(first.month) : -1);
  const falls = (day: ReturnType<typeof describe>): boolean =>
    (day.periods[unit] - first.periods[unit]) % interval === 0 &&
    (wantedWeekdays & weekdayBit(day.weekday)) !== 0 &&
    ((weeks ?? -1) & day.weekBits) !== 0 &&
    (wantedMonths & monthBit(day.month)) !== 0 &&
    (wantedDate ?? day.date) === day.date &&
    (dayInYear ?? day.dayInYear) === day.dayInYear;

  const excepted = new Set(exceptions.map(dayOf));
  const last = min(to, fields[RULE.end] ?? Infinity, start + MAX_DAYS * DAY_MS);
  const found: number[] = [];
  let left = frequency === undefined ? 1 : (fields[RULE.count] ?? Infinity);
  const skipped = left === Infinity ? Math.max(0, dayOf(from - start)) : 0;
  for (
    let time = start + skipped * DAY_MS;
    time <= last && left > 0 && Number.isFinite(first.date);
    time += DAY_MS
  ) {
    charge(DAY_CYCLES);
    if (!falls(describe(time))) continue;
    left--;
    if (time >= from && !excepted.has(dayOf(time))) found.push(time);
  }
  return found;
}
