import { handedOut } from '#api/handed-out';
import { currentPhone } from '#kernel';
import { notNull } from '../lang/checks';
import { ArrayIndexOutOfBoundsException } from '../lang/exceptions';
import { JavaDate } from './Date';
import { TimeZone } from './TimeZone';
import { type CivilTime, civilTimeOf, timeOf } from './civil-time';

const FIELD_COUNT = 15;
/** The fields that make up a civil time, in its order. */
const CIVIL_FIELDS = [1, 2, 5, 11, 12, 13, 14];
const DERIVED_FIELDS = [7, 9, 10];

function checkField(field: number): void {
  if (!CIVIL_FIELDS.includes(field) && !DERIVED_FIELDS.includes(field))
    throw new ArrayIndexOutOfBoundsException(field);
}

/** Converts between a moment and its year, month, day and time of day. Values out of range carry over. */
export abstract class Calendar {
  static readonly YEAR = 1;
  static readonly MONTH = 2;
  static readonly DATE = 5;
  static readonly DAY_OF_MONTH = 5;
  static readonly DAY_OF_WEEK = 7;
  static readonly AM_PM = 9;
  static readonly HOUR = 10;
  static readonly HOUR_OF_DAY = 11;
  static readonly MINUTE = 12;
  static readonly SECOND = 13;
  static readonly MILLISECOND = 14;
  static readonly AM = 0;
  static readonly PM = 1;
  static readonly SUNDAY = 1;
  static readonly MONDAY = 2;
  static readonly TUESDAY = 3;
  static readonly WEDNESDAY = 4;
  static readonly THURSDAY = 5;
  static readonly FRIDAY = 6;
  static readonly SATURDAY = 7;
  static readonly JANUARY = 0;
  static readonly FEBRUARY = 1;
  static readonly MARCH = 2;
  static readonly APRIL = 3;
  static readonly MAY = 4;
  static readonly JUNE = 5;
  static readonly JULY = 6;
  static readonly AUGUST = 7;
  static readonly SEPTEMBER = 8;
  static readonly OCTOBER = 9;
  static readonly NOVEMBER = 10;
  static readonly DECEMBER = 11;

  protected fields: Int32Array = new Int32Array(FIELD_COUNT);
  protected isSet: Uint8Array = new Uint8Array(FIELD_COUNT);
  protected time: number = currentPhone().date;
  #zone = TimeZone.getDefault();
  /** Which of `time` and `fields` has to be worked out from the other. */
  #stale: 'time' | 'fields' | null = 'fields';

  static getInstance(zone?: TimeZone): Calendar {
    const calendar = new GregorianCalendar();
    if (zone !== undefined) calendar.setTimeZone(zone);
    return calendar;
  }

  get(field: number): number {
    checkField(field);
    this.getTimeInMillis();
    this.#refreshFields();
    return this.fields[field];
  }

  set(field: number, value: number): void {
    checkField(field);
    if (field === Calendar.DAY_OF_WEEK) this.getTimeInMillis();
    this.#refreshFields();
    const { fields } = this;
    const hour = ((fields[Calendar.HOUR_OF_DAY] % 12) + 12) % 12;
    if (field === Calendar.DAY_OF_WEEK) fields[Calendar.DATE] += value - fields[field];
    if (field === Calendar.HOUR) fields[Calendar.HOUR_OF_DAY] += value - hour;
    if (field === Calendar.AM_PM) fields[Calendar.HOUR_OF_DAY] = value * 12 + hour;
    fields[field] = value;
    this.#stale = 'time';
  }

  getTime(): JavaDate {
    return new JavaDate(this.getTimeInMillis());
  }

  /** It takes JavaScript's `Date` too. */
  setTime(date: { getTime(): number }): void {
    this.setTimeInMillis(notNull(date).getTime());
  }

  getTimeZone(): TimeZone {
    return this.#zone;
  }

  setTimeZone(zone: TimeZone): void {
    this.#zone = notNull(zone);
    this.#stale ??= 'fields';
  }

  before(other: unknown): boolean {
    return other instanceof Calendar && this.getTimeInMillis() < other.getTimeInMillis();
  }

  after(other: unknown): boolean {
    return other instanceof Calendar && this.getTimeInMillis() > other.getTimeInMillis();
  }

  equals(other: unknown): boolean {
    return (
      other instanceof Calendar &&
      this.getTimeInMillis() === other.getTimeInMillis() &&
      this.#zone.getID() === other.#zone.getID()
    );
  }

  protected getTimeInMillis(): number {
    if (this.#stale === 'time') {
      this.#stale = 'fields';
      this.computeTime();
    }
    return this.time;
  }

  protected setTimeInMillis(time: number): void {
    this.time = time;
    this.#stale = 'fields';
  }

  protected abstract computeFields(): void;
  protected abstract computeTime(): void;

  #refreshFields(): void {
    if (this.#stale !== 'fields') return;
    this.#stale = null;
    this.computeFields();
  }
}

class GregorianCalendar extends Calendar {
  protected computeFields(): void {
    const { parts, weekday } = civilTimeOf(this.time + this.getTimeZone().getRawOffset());
    const { fields } = this;
    CIVIL_FIELDS.forEach((field, index) => (fields[field] = parts[index]));
    fields[Calendar.DAY_OF_WEEK] = weekday + Calendar.SUNDAY;
    fields[Calendar.AM_PM] = fields[Calendar.HOUR_OF_DAY] / 12;
    fields[Calendar.HOUR] = fields[Calendar.HOUR_OF_DAY] % 12;
    this.isSet.fill(1);
  }

  protected computeTime(): void {
    this.time =
      timeOf(CIVIL_FIELDS.map((field) => this.fields[field]) as CivilTime) -
      this.getTimeZone().getRawOffset();
  }
}

handedOut(GregorianCalendar);
