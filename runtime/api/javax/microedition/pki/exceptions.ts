import { IOException } from '#api/java/io/exceptions';
import type { Certificate } from './Certificate';

/** A server's certificate was not accepted. `getReason` says why. */
export class CertificateException extends IOException {
  static override readonly className: string = 'javax.microedition.pki.CertificateException';
  static readonly BAD_EXTENSIONS = 1;
  static readonly CERTIFICATE_CHAIN_TOO_LONG = 2;
  static readonly EXPIRED = 3;
  static readonly UNAUTHORIZED_INTERMEDIATE_CA = 4;
  static readonly MISSING_SIGNATURE = 5;
  static readonly NOT_YET_VALID = 6;
  static readonly SITENAME_MISMATCH = 7;
  static readonly UNRECOGNIZED_ISSUER = 8;
  static readonly UNSUPPORTED_SIGALG = 9;
  static readonly INAPPROPRIATE_KEY_USAGE = 10;
  static readonly BROKEN_CHAIN = 11;
  static readonly ROOT_CA_EXPIRED = 12;
  static readonly UNSUPPORTED_PUBLIC_KEY_TYPE = 13;
  static readonly VERIFICATION_FAILED = 14;
  readonly #certificate: Certificate | null;
  readonly #reason: number;

  constructor(certificate: Certificate | null, status: number);
  constructor(message: string | null, certificate: Certificate | null, status: number);
  constructor(...given: [Certificate | null, number] | [string | null, Certificate | null, number]) {
    const [message, certificate, reason] = given.length === 3 ? given : [describe(given[1]), ...given];
    super(message);
    this.#certificate = certificate;
    this.#reason = reason;
  }

  getCertificate(): Certificate | null {
    return this.#certificate;
  }

  getReason(): number {
    return this.#reason;
  }
}

function describe(reason: number): string {
  const [name = `${reason}`] =
    Object.entries(CertificateException).find(([, value]) => value === reason) ?? [];
  return `Certificate refused: ${name}`;
}
