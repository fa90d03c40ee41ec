import { ensuring } from '#api/blocking-loops';
import { handedOut } from '#api/handed-out';
import { IOException } from '#api/java/io/exceptions';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import type { Connection, StreamConnection } from '#api/javax/microedition/io/interfaces';
import { type Blocking, andThen } from '#kernel';
import { LayeredConnection } from '../bluetooth/layered-connection';
import type { Authenticator } from './authentication';
import { type HeaderSet, Headers } from './HeaderSet';
import { type Operation, Transfer, TransferOperation } from './operation';
import {
  ABORT,
  CONNECT,
  CONNECTION_ID,
  CONTINUE,
  DISCONNECT,
  FINAL,
  GET,
  type Header,
  PUT,
  type Packet,
  SET_PATH,
  headerIn,
  numberOf,
} from './packets';
import { ResponseCodes } from './ResponseCodes';
import { GREETING, MAX_ID, NO_ID, Session } from './session';

/** Each request gives the server's headers, which have its response code. */
export interface ClientSession extends Connection {
  createHeaderSet(): HeaderSet;
  setAuthenticator(auth: Authenticator): void;
  setConnectionID(id: number): void;
  /** -1 if there is none. */
  getConnectionID(): number;
  connect(headers: HeaderSet | null): Blocking<HeaderSet>;
  disconnect(headers: HeaderSet | null): Blocking<HeaderSet>;
  setPath(headers: HeaderSet | null, backup: boolean, create: boolean): Blocking<HeaderSet>;
  delete(headers: HeaderSet | null): Blocking<HeaderSet>;
  get(headers: HeaderSet | null): Blocking<Operation>;
  put(headers: HeaderSet | null): Blocking<Operation>;
}

/** Sends a request and reads the response. It asks once more if the server wants a password that the midlet has. */
function exchange(
  session: Session,
  code: number,
  headers: readonly Header[],
  fixed: readonly number[] = [],
  mayRetry = true,
): Blocking<Packet> {
  const receive = (): Blocking<Packet> => session.receive(() => (code === CONNECT ? GREETING.length : 0));
  return andThen(andThen(session.send(code, headers, fixed), receive), (response) =>
    andThen(session.refusalOf(response), (refusal) => {
      if (refusal !== null) throw new IOException('The server gave a wrong password');
      if (mayRetry && response.code === ResponseCodes.OBEX_HTTP_UNAUTHORIZED && session.answer !== null)
        return exchange(session, code, headers, fixed, false);
      const id = headerIn(response, CONNECTION_ID);
      if (id !== undefined) session.connectionId = numberOf(id);
      return response;
    }),
  );
}

class ClientTransfer extends Transfer {
  #code = CONTINUE;
  #hasBegun = false;

  constructor(
    session: Session,
    private readonly verb: number,
  ) {
    super(session);
  }

  get isGoingOn(): boolean {
    return this.#code === CONTINUE && !this.isAborted;
  }

  get hasMoreToCome(): boolean {
    return this.isGoingOn;
  }

  turn(isLast: boolean): Blocking<void> {
    const isFinal = isLast && this.fitsInOnePacket;
    const mayRetry = !this.#hasBegun;
    this.#hasBegun = true;
    return andThen(
      exchange(this.session, this.verb | (isFinal ? FINAL : 0), this.nextHeaders(isFinal), [], mayRetry),
      (response) => {
        this.#code = response.code;
        this.absorb(response);
      },
    );
  }

  endOutput(): Blocking<void> {
    if (this.verb === PUT) return this.#finish();
  }

  responseCode(): Blocking<number> {
    return andThen(this.#finish(), () => this.#code);
  }

  abort(): Blocking<void> {
    this.requireGoingOn();
    this.isAborted = true;
    return andThen(exchange(this.session, ABORT, []), () => undefined);
  }

  close(): Blocking<void> {
    return ensuring(
      () => this.#finish(),
      () => (this.isAborted ||= this.isGoingOn),
    );
  }

  #finish(): Blocking<void> {
    return this.turnWhile(() => true, true);
  }
}

export class ObexClient extends LayeredConnection implements ClientSession {
  static readonly interfaces = ['javax/obex/ClientSession'];
  readonly #session: Session;
  #transfer: ClientTransfer | null = null;
  #isConnected = false;
  #isAsking = false;

  constructor(transport: StreamConnection) {
    super(transport);
    this.#session = new Session(transport);
  }

  createHeaderSet(): HeaderSet {
    return new Headers();
  }

  setAuthenticator(auth: Authenticator): void {
    this.#session.credentials.authenticator = notNull(auth);
  }

  setConnectionID(id: number): void {
    if (!(id >= 0 && id <= MAX_ID)) throw new IllegalArgumentException(`${id} is no connection id`);
    this.#session.connectionId = Number(id);
  }

  getConnectionID(): number {
    return this.#session.connectionId;
  }

  connect(headers: HeaderSet | null): Blocking<HeaderSet> {
    return this.#request(CONNECT, headers, GREETING);
  }

  disconnect(headers: HeaderSet | null): Blocking<HeaderSet> {
    return this.#request(DISCONNECT, headers);
  }

  setPath(headers: HeaderSet | null, backup: boolean, create: boolean): Blocking<HeaderSet> {
    return this.#request(SET_PATH, headers, [(backup ? 1 : 0) | (create ? 0 : 2), 0]);
  }

  delete(headers: HeaderSet | null): Blocking<HeaderSet> {
    return this.#request(PUT | FINAL, headers);
  }

  get(headers: HeaderSet | null): Blocking<Operation> {
    return this.#begin(GET, headers);
  }

  put(headers: HeaderSet | null): Blocking<Operation> {
    return this.#begin(PUT, headers);
  }

  close(): void {
    this.#session.close();
  }

  #headersFor(code: number, set: HeaderSet | null): Header[] {
    const headers = this.#session.headersOf(set);
    if (this.#isAsking || this.#transfer?.isGoingOn) throw new IOException('An operation is under way');
    if (this.#isConnected === (code === CONNECT))
      throw new IOException(this.#isConnected ? 'The session is connected' : 'Call connect first');
    return headers;
  }

  #request(code: number, set: HeaderSet | null, fixed: readonly number[] = []): Blocking<HeaderSet> {
    const session = this.#session;
    const headers = this.#headersFor(code, set);
    if (code === CONNECT) session.connectionId = NO_ID;
    this.#isAsking = true;
    return andThen(
      ensuring(
        () => exchange(session, code, headers, fixed),
        () => (this.#isAsking = false),
      ),
      (response) => {
        if (response.code === ResponseCodes.OBEX_HTTP_OK && (code === CONNECT || code === DISCONNECT))
          this.#isConnected = code === CONNECT;
        if (code === CONNECT) session.agreeOnSize(response);
        return new Headers(response.headers, response.code);
      },
    );
  }

  #begin(verb: number, set: HeaderSet | null): Blocking<Operation> {
    const headers = this.#headersFor(verb, set);
    if (this.#session.roomBeside(headers) < 0) throw new IOException('The headers do not fit in one packet');
    const transfer = (this.#transfer = new ClientTransfer(this.#session, verb));
    transfer.headersToSend.push(...headers);
    return andThen(transfer.turn(verb === GET), () => new TransferOperation(transfer));
  }
}

handedOut(ObexClient);
