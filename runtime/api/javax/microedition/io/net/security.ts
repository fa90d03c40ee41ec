import { handedOut } from '#api/handed-out';
import type { CertificateFacts, TlsFacts } from '#kernel/network';
import type { Certificate } from '../../pki/Certificate';
import type { SecurityInfo } from '../interfaces';

class ServerCertificate implements Certificate {
  static readonly interfaces = ['javax/microedition/pki/Certificate'];
  readonly #facts: CertificateFacts;

  constructor(facts: CertificateFacts) {
    this.#facts = facts;
  }

  getSubject(): string {
    return this.#facts.subject;
  }

  getIssuer(): string {
    return this.#facts.issuer;
  }

  getType(): string {
    return 'X.509';
  }

  getVersion(): string {
    return this.#facts.version;
  }

  getSigAlgName(): string {
    return this.#facts.algorithm;
  }

  getNotBefore(): number {
    return this.#facts.notBefore;
  }

  getNotAfter(): number {
    return this.#facts.notAfter;
  }

  getSerialNumber(): string {
    return this.#facts.serialNumber;
  }
}

export class TlsInfo implements SecurityInfo {
  static readonly interfaces = ['javax/microedition/io/SecurityInfo'];
  readonly #facts: TlsFacts;

  constructor(facts: TlsFacts) {
    this.#facts = facts;
  }

  getServerCertificate(): Certificate {
    return new ServerCertificate(this.#facts.certificate);
  }

  getProtocolName(): string {
    return 'TLS';
  }

  getProtocolVersion(): string {
    return this.#facts.version;
  }

  getCipherSuite(): string {
    return this.#facts.cipherSuite;
  }
}

handedOut(ServerCertificate, TlsInfo);
