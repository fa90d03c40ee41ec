// The Gregorian calendar, by JavaScript's UTC functions, which the language defines exactly.

/** Year, month from 0, day of the month, hour, minute, second and millisecond. */
export type CivilTime = [number, number, number, number, number, number, number];

export function civilTimeOf(time: number): { parts: CivilTime; weekday: number } {
  const date = new Date(time);
  const day = [date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate()] as const;
  const clock = [
    date.getUTCHours(),
    date.getUTCMinutes(),
    date.getUTCSeconds(),
    date.getUTCMilliseconds(),
  ] as const;
  return { parts: [...day, ...clock], weekday: date.getUTCDay() };
}

/** Values outside their range carry over, as in a lenient Calendar. */
export function timeOf([year, month, day, hour, minute, second, millisecond]: CivilTime): number {
  return (
    new Date(0).setUTCFullYear(year, month, day) + ((hour * 60 + minute) * 60 + second) * 1000 + millisecond
  );
}
