import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { Date } from '#api/java/util/Date';
import { type Enumeration, enumerationOf } from '#api/java/util/Enumeration';
import { FieldEmptyException } from './exceptions';
import { FREQUENCY, RULE, type Recurrence, dayOf, occurrences } from './recurrence';

const between = (least: number, most: number) => (value: number) => value >= least && value <= most;
const someOf = (bits: number) => (value: number) => value !== 0 && (value & ~bits) === 0;

/** The values that each int field may have. */
export const INT_FIELDS: Readonly<Partial<Record<number, (value: number) => boolean>>> = {
  [RULE.frequency]: between(FREQUENCY.daily, FREQUENCY.yearly),
  [RULE.count]: between(1, 0x7fffffff),
  [RULE.interval]: between(1, 0x7fffffff),
  [RULE.dayInMonth]: between(1, 31),
  [RULE.dayInYear]: between(1, 366),
  [RULE.weekInMonth]: someOf(0x3ff),
  [RULE.dayInWeek]: someOf(0x1fc00),
  [RULE.monthInYear]: someOf(0x1ffe0000),
};

export let recurrenceOf: (rule: RepeatRule) => Recurrence;
export let ruleOf: (recurrence: Recurrence) => RepeatRule;

/** When an event repeats. Dates are milliseconds since 1970. */
export class RepeatRule {
  static readonly FREQUENCY = 0;
  static readonly DAY_IN_MONTH = 1;
  static readonly DAY_IN_WEEK = 2;
  static readonly DAY_IN_YEAR = 4;
  static readonly MONTH_IN_YEAR = 8;
  static readonly WEEK_IN_MONTH = 16;
  static readonly COUNT = 32;
  static readonly END = 64;
  static readonly INTERVAL = 128;
  static readonly DAILY = 16;
  static readonly WEEKLY = 17;
  static readonly MONTHLY = 18;
  static readonly YEARLY = 19;
  static readonly FIRST = 1;
  static readonly SECOND = 2;
  static readonly THIRD = 4;
  static readonly FOURTH = 8;
  static readonly FIFTH = 16;
  static readonly LAST = 32;
  static readonly SECONDLAST = 64;
  static readonly THIRDLAST = 128;
  static readonly FOURTHLAST = 256;
  static readonly FIFTHLAST = 512;
  static readonly SATURDAY = 1024;
  static readonly FRIDAY = 2048;
  static readonly THURSDAY = 4096;
  static readonly WEDNESDAY = 8192;
  static readonly TUESDAY = 16384;
  static readonly MONDAY = 32768;
  static readonly SUNDAY = 65536;
  static readonly JANUARY = 131072;
  static readonly FEBRUARY = 262144;
  static readonly MARCH = 524288;
  static readonly APRIL = 1048576;
  static readonly MAY = 2097152;
  static readonly JUNE = 4194304;
  static readonly JULY = 8388608;
  static readonly AUGUST = 16777216;
  static readonly SEPTEMBER = 33554432;
  static readonly OCTOBER = 67108864;
  static readonly NOVEMBER = 134217728;
  static readonly DECEMBER = 268435456;

  #fields: Recurrence['fields'] = {};
  #exceptions: Recurrence['exceptions'] = [];

  static {
    recurrenceOf = (rule) => ({ fields: rule.#fields, exceptions: rule.#exceptions });
    ruleOf = ({ fields, exceptions }) => {
      const rule = new RepeatRule();
      rule.#fields = fields;
      rule.#exceptions = exceptions;
      return rule;
    };
  }

  /** The occurrences within a period of an event that first happens at `startDate`. */
  dates(startDate: number, subsetBeginning: number, subsetEnding: number): Enumeration<Date> {
    if (subsetBeginning > subsetEnding)
      throw new IllegalArgumentException('The period ends before it begins');
    return datesOf(occurrences(recurrenceOf(this), startDate, subsetBeginning, subsetEnding));
  }

  /** It takes out the occurrence on that day. */
  addExceptDate(date: number): void {
    claimMemory(8);
    this.#exceptions = [...this.#exceptions.filter((each) => each !== date), Math.trunc(date) || 0];
  }

  removeExceptDate(date: number): void {
    this.#exceptions = this.#exceptions.filter((each) => dayOf(each) !== dayOf(date));
  }

  getExceptDates(): Enumeration<Date> {
    return datesOf(this.#exceptions);
  }

  getInt(field: number): number {
    return this.#get(field, field in INT_FIELDS);
  }

  setInt(field: number, value: number): void {
    this.#set(field, value | 0, INT_FIELDS[field]?.(value | 0) ?? false);
  }

  getDate(field: number): number {
    return this.#get(field, field === RULE.end);
  }

  setDate(field: number, value: number): void {
    this.#set(field, Math.trunc(value) || 0, field === RULE.end);
  }

  getFields(): Int32Array {
    return Int32Array.from(Object.keys(this.#fields), Number);
  }

  equals(obj: unknown): boolean {
    const keyOf = (rule: RepeatRule): string =>
      JSON.stringify([rule.#fields, rule.#exceptions.toSorted((a, b) => a - b)]);
    return obj instanceof RepeatRule && keyOf(obj) === keyOf(this);
  }

  #get(field: number, isValid: boolean): number {
    if (!isValid) throw new IllegalArgumentException(`Field ${field} is not of that type`);
    const value = this.#fields[field];
    if (value === undefined) throw new FieldEmptyException(`Field ${field} has no value`, field);
    return value;
  }

  #set(field: number, value: number, isValid: boolean): void {
    if (!isValid) throw new IllegalArgumentException(`Field ${field} cannot be ${value}`);
    this.#fields = { ...this.#fields, [field]: value };
  }
}

function datesOf(times: readonly number[]): Enumeration<Date> {
  claimMemory(times.length * 8);
  return enumerationOf(times.map((time) => new Date(time)));
}
