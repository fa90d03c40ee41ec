import { handedOut } from '#api/handed-out';
import { currentPhone } from '#kernel';
import { notNull } from '../lang/checks';
import { IllegalArgumentException } from '../lang/exceptions';

const DAY_MS = 86_400_000;

/** An offset from GMT. The phone's own zone is GMT; `GMT+2` and `GMT-05:30` name others. */
export abstract class TimeZone {
  static getDefault(): TimeZone {
    return currentPhone().service(DefaultZone);
  }

  static getAvailableIDs(): string[] {
    return ['GMT', 'UTC'];
  }

  /** An id that it does not understand gives GMT. */
  static getTimeZone(id: string): TimeZone {
    const [, sign, hours, minutes = '00'] =
      /^GMT([+-])([01]?\d|2[0-3])(?::?([0-5]\d))?$/.exec(notNull(id)) ?? [];
    if (sign === undefined) return id === 'UTC' ? new FixedZone(id, 0) : TimeZone.getDefault();
    const offset = (Number(hours) * 60 + Number(minutes)) * 60_000;
    return new FixedZone(`GMT${sign}${hours.padStart(2, '0')}:${minutes}`, sign === '-' ? -offset : offset);
  }

  getID(): string | null {
    return null;
  }

  abstract getRawOffset(): number;
  abstract getOffset(
    era: number,
    year: number,
    month: number,
    day: number,
    dayOfWeek: number,
    millis: number,
  ): number;
  abstract useDaylightTime(): boolean;
}

class FixedZone extends TimeZone {
  readonly #id: string;
  readonly #offset: number;

  constructor(id: string, offset: number) {
    super();
    this.#id = id;
    this.#offset = offset | 0;
  }

  override getID(): string {
    return this.#id;
  }

  getRawOffset(): number {
    return this.#offset;
  }

  getOffset(
    era: number,
    _year: number,
    month: number,
    day: number,
    dayOfWeek: number,
    millis: number,
  ): number {
    const valid =
      era >>> 0 < 2 &&
      month >>> 0 < 12 &&
      (day - 1) >>> 0 < 31 &&
      (dayOfWeek - 1) >>> 0 < 7 &&
      millis >>> 0 < DAY_MS;
    if (!valid) throw new IllegalArgumentException();
    return this.#offset;
  }

  useDaylightTime(): boolean {
    return false;
  }
}

class DefaultZone extends FixedZone {
  constructor() {
    super('GMT', 0);
  }
}

handedOut(FixedZone, DefaultZone);
