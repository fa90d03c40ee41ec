import { currentPhone } from '#kernel';

const FIELDS = ['FullYear', 'Month', 'Date', 'Day', 'Hours', 'Minutes', 'Seconds', 'Milliseconds'];
const HAS_ZONE = /(?:Z|GMT|UTC|[+-]\d\d:?\d\d)\)?$|^\d{4}(?:-\d\d){0,2}$/;

/** JavaScript's `Date` on the phone's clock. Its local time is UTC, whatever the host's zone is. */
export function phoneDate(Base: DateConstructor): unknown {
  class Date extends Base {
    constructor(...parts: unknown[]) {
      const [first] = parts;
      if (parts.length > 1) super(Base.UTC(...(parts as [number, number])));
      else if (typeof first === 'string') super(Date.parse(first));
      else super(parts.length === 0 ? currentPhone().date : (first as number));
    }

    static override now(): number {
      return currentPhone().date;
    }

    static override parse(text: string): number {
      return Base.parse(HAS_ZONE.test(text) ? text : `${text}Z`);
    }

    override getTimezoneOffset(): number {
      return 0;
    }

    override toString(): string {
      return this.toUTCString();
    }

    override toDateString(): string {
      return this.toUTCString().slice(0, -13);
    }

    override toTimeString(): string {
      return this.toUTCString().slice(-12);
    }
  }
  const methods = Object.getOwnPropertyDescriptors(Base.prototype) as Record<string, PropertyDescriptor>;
  for (const field of FIELDS) {
    for (const verb of field === 'Day' ? ['get'] : ['get', 'set']) {
      Object.defineProperty(Date.prototype, verb + field, methods[`${verb}UTC${field}`]);
    }
  }
  for (const part of ['', 'Date', 'Time']) {
    const plain = Object.getOwnPropertyDescriptor(Date.prototype, `to${part}String`)!;
    Object.defineProperty(Date.prototype, `toLocale${part}String`, plain);
  }
  return Date;
}
