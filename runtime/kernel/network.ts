// What a phone asks of the real network, and what it is told. All of it survives JSON: bytes are
// text with one character for each. No question waits long, since phone time stands still meanwhile.

export type Header = readonly [name: string, value: string];

export interface Peer {
  readonly host: string;
  readonly port: number;
}

export type NetworkTarget =
  | {
      readonly protocol: 'http';
      readonly url: string;
      readonly method: string;
      readonly headers: readonly Header[];
      readonly body: string;
      /** The rest of the body follows in `send`s, until a `shutdown`. */
      readonly unfinished?: boolean;
    }
  | ({ readonly protocol: 'socket' | 'ssl' } & Peer)
  /** Port 0 is any free one. */
  | { readonly protocol: 'listen' | 'datagram'; readonly port: number };

/** The phone names the channels that it opens, and the host those that it accepts. Only `poll` has an answer. */
export type NetworkRequest = { readonly channel: string } & (
  | { readonly kind: 'open'; readonly target: NetworkTarget }
  | { readonly kind: 'poll' }
  | { readonly kind: 'send'; readonly data: string; readonly to?: Peer }
  | { readonly kind: 'shutdown' | 'close' }
);

/** A phone whose poll found nothing polls again after this long. */
export const POLL_MS = 50;

export interface CertificateFacts {
  readonly subject: string;
  readonly issuer: string;
  readonly version: string;
  readonly algorithm: string;
  readonly serialNumber: string;
  readonly notBefore: number;
  readonly notAfter: number;
}

export interface TlsFacts {
  readonly version: string;
  readonly cipherSuite: string;
  readonly certificate: CertificateFacts;
}

/** The first event of a channel that works. */
export interface Opened {
  readonly type: 'opened';
  readonly local: Peer;
  readonly remote?: Peer;
  readonly tls?: TlsFacts;
  readonly response?: {
    readonly status: number;
    readonly message: string;
    readonly headers: readonly Header[];
  };
}

export interface Failed {
  readonly type: 'failed';
  readonly message: string;
  /** Nobody answers at that address, or the name of a reason in CertificateException. */
  readonly cause?:
    | 'unreachable'
    | 'EXPIRED'
    | 'NOT_YET_VALID'
    | 'SITENAME_MISMATCH'
    | 'UNRECOGNIZED_ISSUER'
    | 'VERIFICATION_FAILED';
}

/** A poll is answered with the events since the last one. */
export type NetworkEvent =
  | Opened
  | Failed
  | { readonly type: 'data'; readonly data: string; readonly from?: Peer }
  | { readonly type: 'accepted'; readonly channel: string }
  | { readonly type: 'ended' };
