import { md5 } from '@noble/hashes/legacy.js';
import { notNull } from '#api/java/lang/checks';
import { type Blocking, andThen, currentPhone } from '#kernel';
import type { Challenge } from './HeaderSet';

export interface Authenticator {
  /** Gives the password that the other side asks for, or null to refuse. */
  onAuthenticationChallenge(
    description: string | null,
    isUserIdRequired: boolean,
    isFullAccess: boolean,
  ): Blocking<PasswordAuthentication | null>;
  /** Gives the password that this user should have, or null. */
  onAuthenticationResponse(userName: Int8Array | null): Blocking<Int8Array | null>;
}

export class PasswordAuthentication {
  readonly #userName: Int8Array | null;
  readonly #password: Int8Array;

  constructor(userName: Int8Array | null, password: Int8Array) {
    this.#password = notNull(password).slice();
    this.#userName = userName?.slice() ?? null;
  }

  getUserName(): Int8Array | null {
    return this.#userName;
  }

  getPassword(): Int8Array {
    return this.#password;
  }
}

const MAX_FIELD_BYTES = 255;
const NEEDS_USER = 1;
const READ_ONLY = 2;
const LATIN_1 = 1;
const COLON = 0x3a;

/** Both headers are lists of fields, each with a tag and a length. Here a field's tag is its place. */
function encodeFields(...fields: (ArrayLike<number> | null)[]): Uint8Array {
  const parts = fields.map((field) => field && Array.from(field).slice(0, MAX_FIELD_BYTES));
  return Uint8Array.from(parts.flatMap((part, tag) => (part === null ? [] : [tag, part.length, ...part])));
}

function decodeFields(bytes: Uint8Array): (Uint8Array | undefined)[] {
  const fields: Uint8Array[] = [];
  for (let at = 0; at + 1 < bytes.length; at += 2 + bytes[at + 1])
    fields[bytes[at]] = bytes.slice(at + 2, at + 2 + bytes[at + 1]);
  return fields;
}

const digestOf = (nonce: Uint8Array, password: Int8Array): Uint8Array =>
  md5.create().update(nonce).update(Uint8Array.of(COLON)).update(new Uint8Array(password)).digest();

/** One side's part in OBEX's challenges, which prove a password without sending it. */
export class Credentials {
  authenticator: Authenticator | null = null;
  /** That of this side's last challenge. */
  #nonce: Uint8Array = new Uint8Array(0);

  challenge({ realm, needsUser, isFullAccess }: Challenge): Uint8Array {
    this.#nonce = md5(new TextEncoder().encode(`${currentPhone().date} ${this.#nonce.join()}`));
    const name = realm === null ? null : [LATIN_1, ...realm.split('').map((unit) => unit.charCodeAt(0))];
    return encodeFields(this.#nonce, [(needsUser ? NEEDS_USER : 0) | (isFullAccess ? 0 : READ_ONLY)], name);
  }

  /** Null if there is no answer to give. */
  answer(challenge: Uint8Array): Blocking<Uint8Array | null> {
    const [nonce, [options] = [0], realm] = decodeFields(challenge);
    if (nonce === undefined || this.authenticator === null) return null;
    const name = realm === undefined ? null : String.fromCharCode(...realm.subarray(1));
    const asked = this.authenticator.onAuthenticationChallenge(
      name,
      (options & NEEDS_USER) !== 0,
      (options & READ_ONLY) === 0,
    );
    return andThen(asked, (given) =>
      given == null
        ? null
        : andThen(given.getPassword(), (password) =>
            andThen(given.getUserName(), (user) => encodeFields(digestOf(nonce, password), user, nonce)),
          ),
    );
  }

  /** Gives null if the response is right, and otherwise the user that it names. */
  refusal(response: Uint8Array): Blocking<{ readonly user: Int8Array | null } | null> {
    const [digest, name] = decodeFields(response);
    const user = name === undefined ? null : new Int8Array(name);
    return andThen(this.authenticator?.onAuthenticationResponse(user) ?? null, (password) =>
      password != null && digestOf(this.#nonce, password).join() === digest?.join() ? null : { user },
    );
  }
}
