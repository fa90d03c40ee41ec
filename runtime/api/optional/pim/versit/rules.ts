// The basic recurrence grammar of vCalendar 1.0, such as `W2 MO TU #8`.
import { FREQUENCY, RULE, type Recurrence, monthBit, weekdayBit } from '../recurrence';
import { INT_FIELDS } from '../RepeatRule';
import { readDate, writeDate } from './properties';

type Fields = Recurrence['fields'];

const WEEKDAYS = ['SU', 'MO', 'TU', 'WE', 'TH', 'FR', 'SA'];
const WEEKS = ['1+', '2+', '3+', '4+', '5+', '1-', '2-', '3-', '4-', '5-'];
const MONTHS = Array.from({ length: 12 }, (_, month) => String(month + 1));
const weekBit = (index: number): number => 1 << index;

const FREQUENCIES: Readonly<Record<string, number>> = {
  D: FREQUENCY.daily,
  W: FREQUENCY.weekly,
  MP: FREQUENCY.monthly,
  MD: FREQUENCY.monthly,
  YM: FREQUENCY.yearly,
  YD: FREQUENCY.yearly,
};

/** Null for a rule that is not in the grammar. */
export function readRule(text: string): Fields | null {
  const [head, ...words] = text.trim().toUpperCase().split(/\s+/);
  const [, kind, interval] = /^(D|W|MP|MD|YM|YD)(\d{1,9})$/.exec(head) ?? [];
  if (kind === undefined) return null;
  const bitsOf = (names: string[], bitOf: (index: number) => number): number =>
    names.reduce((bits, name, index) => (words.includes(name) ? bits | bitOf(index) : bits), 0);
  const numberAfter = (pattern: RegExp): number =>
    Number(pattern.exec(words.findLast((word) => pattern.test(word)) ?? '')?.[1]);
  const found = {
    [RULE.frequency]: FREQUENCIES[kind],
    [RULE.interval]: Number(interval),
    [RULE.count]: numberAfter(/^#(\d{1,9})$/),
    [RULE.dayInWeek]: bitsOf(WEEKDAYS, weekdayBit),
    [RULE.weekInMonth]: kind === 'MD' ? 0 : bitsOf(WEEKS, weekBit),
    [RULE.monthInYear]: kind === 'YM' ? bitsOf(MONTHS, monthBit) : 0,
    [RULE.dayInMonth]: kind === 'MD' ? numberAfter(/^(\d\d?)\+?$/) : 0,
    [RULE.dayInYear]: kind === 'YD' ? numberAfter(/^(\d{1,3})\+?$/) : 0,
  };
  const valid = Object.entries(found).filter(([field, value]) => INT_FIELDS[Number(field)]!(value));
  const end = readDate(words.at(-1) ?? '');
  return { ...Object.fromEntries(valid), ...(Number.isNaN(end) ? {} : { [RULE.end]: end }) };
}

/** Null for a rule with no frequency. */
export function writeRule(fields: Fields): string | null {
  const {
    [RULE.frequency]: frequency,
    [RULE.end]: end,
    [RULE.count]: count,
    [RULE.dayInMonth]: date,
    [RULE.dayInYear]: dayInYear,
  } = fields;
  if (frequency === undefined) return null;
  const namesOf = (field: number, names: string[], bitOf: (index: number) => number): string[] =>
    names.filter((_, index) => ((fields[field] ?? 0) & bitOf(index)) !== 0);
  const weekdays = [
    ...namesOf(RULE.weekInMonth, WEEKS, weekBit),
    ...namesOf(RULE.dayInWeek, WEEKDAYS, weekdayBit),
  ];
  const [kind, ...days] = [
    ['D'],
    ['W', ...weekdays],
    weekdays.length > 0 ? ['MP', ...weekdays] : ['MD', date],
    dayInYear ? ['YD', dayInYear] : ['YM', ...namesOf(RULE.monthInYear, MONTHS, monthBit), ...weekdays],
  ][frequency - FREQUENCY.daily];
  const limits = [
    (count !== undefined || end === undefined) && `#${count ?? 0}`,
    end !== undefined && writeDate(end),
  ];
  return [`${kind}${fields[RULE.interval] ?? 1}`, ...days, ...limits].filter(Boolean).join(' ');
}
