import { handedOut } from '#api/handed-out';
import { IOException } from '#api/java/io/exceptions';
import { Byte } from '#api/java/lang/Byte';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { JavaString } from '#api/java/lang/JavaString';
import { Long } from '#api/java/lang/Long';
import { Calendar } from '#api/java/util/Calendar';
import { Date as JavaDate } from '#api/java/util/Date';
import { type Header, bytesOfNumber, numberOf } from './packets';

/** By header: a string, bytes, a Byte, a Long or a Calendar. */
export type HeaderValue = string | Int8Array | Byte | Long | Calendar;

export interface HeaderSet {
  /** Null removes the header. */
  setHeader(headerID: number, headerValue: HeaderValue | null): void;
  getHeader(headerID: number): HeaderValue | null;
  /** Null if there are none. */
  getHeaderList(): Int32Array | null;
  createAuthenticationChallenge(realm: string | null, userID: boolean, access: boolean): void;
  getResponseCode(): number;
}

export const HeaderSet = Object.freeze({
  NAME: 0x01,
  DESCRIPTION: 0x05,
  TYPE: 0x42,
  TIME_ISO_8601: 0x44,
  TARGET: 0x46,
  HTTP: 0x47,
  WHO: 0x4a,
  APPLICATION_PARAMETER: 0x4c,
  OBJECT_CLASS: 0x4f,
  COUNT: 0xc0,
  LENGTH: 0xc3,
  TIME_4_BYTE: 0xc4,
});

/** How one kind of header lies in a packet. `encode` gives false for a value of another kind. */
interface Codec {
  encode(value: unknown): Uint8Array | false;
  decode(bytes: Uint8Array): HeaderValue;
}

const codesOf = (text: string): number[] => text.split('').map((unit) => unit.charCodeAt(0));
const textOf = (codes: ArrayLike<number>): string =>
  Array.from(codes, (code) => String.fromCharCode(code))
    .join('')
    .replace(/\0$/, '');

function calendarAt(time: number): Calendar {
  const calendar = Calendar.getInstance();
  calendar.setTime(new JavaDate(time || 0));
  return calendar;
}

const UNICODE: Codec = {
  // An empty name, which asks for the root folder, has no terminator.
  encode: (value) =>
    typeof value === 'string' &&
    Uint8Array.from(codesOf(value && `${value}\0`).flatMap((code) => [code >> 8, code])),
  decode: (bytes) =>
    textOf(
      Array.from({ length: bytes.length >> 1 }, (_, at) => numberOf(bytes.subarray(2 * at, 2 * at + 2))),
    ),
};
const BYTES: Codec = {
  encode: (value) => value instanceof Int8Array && new Uint8Array(value),
  decode: (bytes) => new Int8Array(bytes),
};
const ONE_BYTE: Codec = {
  encode: (value) => value instanceof Byte && Uint8Array.of(value.byteValue()),
  decode: (bytes) => new Byte((bytes[0] << 24) >> 24),
};
const FOUR_BYTES: Codec = {
  encode: (value) =>
    value instanceof Long && value.longValue() >> 32n === 0n && bytesOfNumber(value.intValue()),
  decode: (bytes) => new Long(numberOf(bytes)),
};

const SPECIAL_CODECS: Readonly<Record<number, Codec>> = {
  [HeaderSet.TYPE]: {
    encode: (value) => typeof value === 'string' && Uint8Array.from(codesOf(`${value}\0`)),
    decode: textOf,
  },
  [HeaderSet.TIME_4_BYTE]: {
    encode: (value) => value instanceof Calendar && bytesOfNumber(value.getTime().getTime() / 1000),
    decode: (bytes) => calendarAt(numberOf(bytes) * 1000),
  },
  [HeaderSet.TIME_ISO_8601]: {
    encode: (value) =>
      value instanceof Calendar &&
      Uint8Array.from(
        codesOf(new Date(value.getTime().getTime()).toJSON()?.replace(/[-:]|\.\d+/g, '') ?? ''),
      ),
    decode(bytes) {
      const [year, month, ...rest] =
        /^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)/.exec(textOf(bytes))?.slice(1).map(Number) ?? [];
      return calendarAt(Date.UTC(year, month - 1, ...rest));
    },
  },
};

/** The last quarter of the ids of each kind is for applications to define. */
const isForMidlets = (id: number): boolean =>
  Object.values<number>(HeaderSet).includes(id) || (id >>> 8 === 0 && (id & 0x30) === 0x30);

function codecOf(id: number): Codec {
  if (!isForMidlets(id)) throw new IllegalArgumentException(`${id} is no header that a midlet may use`);
  return SPECIAL_CODECS[id] ?? [UNICODE, BYTES, ONE_BYTE, FOUR_BYTES][id >> 6];
}

export interface Challenge {
  readonly realm: string | null;
  readonly needsUser: boolean;
  readonly isFullAccess: boolean;
}

/** What a set holds, which is what a session sends. */
export interface HeaderContent {
  readonly values: Map<number, Uint8Array>;
  challenge: Challenge | null;
}

/** Refuses a set that a midlet has implemented itself. Null is an empty set. */
export let contentOf: (headers: HeaderSet | null) => HeaderContent;

export class Headers implements HeaderSet {
  static readonly interfaces = ['javax/obex/HeaderSet'];
  readonly #content: HeaderContent;
  readonly #responseCode: number | null;

  static {
    contentOf = (headers) => {
      const set = headers ?? new Headers();
      if (!(#content in set))
        throw new IllegalArgumentException('The headers did not come from createHeaderSet');
      return set.#content;
    };
  }

  constructor(received: readonly Header[] = [], responseCode: number | null = null) {
    this.#content = {
      values: new Map(received.filter(({ id }) => isForMidlets(id)).map(({ id, bytes }) => [id, bytes])),
      challenge: null,
    };
    this.#responseCode = responseCode;
  }

  setHeader(headerID: number, headerValue: HeaderValue | null): void {
    const bytes = codecOf(headerID).encode(
      headerValue instanceof JavaString ? headerValue.text : headerValue,
    );
    if (headerValue === null) this.#content.values.delete(headerID);
    else if (bytes) this.#content.values.set(headerID, bytes);
    else throw new IllegalArgumentException(`Header ${headerID} cannot hold that value`);
  }

  getHeader(headerID: number): HeaderValue | null {
    const codec = codecOf(headerID);
    const bytes = this.#content.values.get(headerID);
    return bytes === undefined ? null : codec.decode(bytes);
  }

  getHeaderList(): Int32Array | null {
    const { values } = this.#content;
    return values.size === 0 ? null : Int32Array.from(values.keys());
  }

  createAuthenticationChallenge(realm: string | null, userID: boolean, access: boolean): void {
    this.#content.challenge = { realm, needsUser: Boolean(userID), isFullAccess: Boolean(access) };
  }

  getResponseCode(): number {
    if (this.#responseCode === null) throw new IOException('These are not the headers of a response');
    return this.#responseCode;
  }
}

handedOut(Headers);
