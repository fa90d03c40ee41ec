import { currentPhone } from '#kernel';
import { bindJava } from '../../binding';
import { ALL_MEMBERS, declareFacts } from '../../member-facts';
import { longHash, toLong } from '../lang/casts';
import { civilTimeOf } from './civil-time';

const DAYS = 'SunMonTueWedThuFriSat';
const MONTHS = 'JanFebMarAprMayJunJulAugSepOctNovDec';

/** `java.util.Date`: a moment, in milliseconds since 1970. */
export class JavaDate {
  #time: bigint;

  static {
    bindJava(this, { 'getTime()J': (date: JavaDate) => date.#time });
    declareFacts(this, { neverBlocks: ALL_MEMBERS, exactLongs: ALL_MEMBERS });
  }

  constructor(time: number | bigint = currentPhone().date) {
    this.#time = toLong(time);
  }

  getTime(): number {
    return Number(this.#time);
  }

  setTime(time: number | bigint): void {
    this.#time = toLong(time);
  }

  equals(other: unknown): boolean {
    return other instanceof JavaDate && other.#time === this.#time;
  }

  hashCode(): number {
    return longHash(this.#time);
  }

  /** Such as `Fri Jun 15 12:00:00 GMT 2007`. */
  toString(): string {
    const { parts, weekday } = civilTimeOf(Number(this.#time));
    const [year, month] = parts;
    const [day, hour, minute, second] = parts.slice(2).map((part) => String(part).padStart(2, '0'));
    const name = (names: string, index: number): string => names.slice(index * 3, index * 3 + 3);
    return `${name(DAYS, weekday)} ${name(MONTHS, month)} ${day} ${hour}:${minute}:${second} GMT ${year}`;
  }
}

export { JavaDate as Date };
