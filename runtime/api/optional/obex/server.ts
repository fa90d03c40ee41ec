import { loop } from '#api/blocking-loops';
import { handedOut } from '#api/handed-out';
import { IOException } from '#api/java/io/exceptions';
import { notNull } from '#api/java/lang/checks';
import type {
  Connection,
  StreamConnection,
  StreamConnectionNotifier,
} from '#api/javax/microedition/io/interfaces';
import { type Blocking, EventThread, andThen, attempt, currentPhone } from '#kernel';
import { LayeredConnection } from '../bluetooth/layered-connection';
import type { Authenticator } from './authentication';
import { Headers } from './HeaderSet';
import { Transfer, TransferOperation } from './operation';
import {
  ABORT,
  BODY,
  CONNECT,
  CONTINUE,
  DISCONNECT,
  END_OF_BODY,
  FINAL,
  GET,
  PUT,
  type Packet,
  SET_PATH,
  headerIn,
} from './packets';
import { ResponseCodes } from './ResponseCodes';
import { type ServerRequestHandler, connectionIdOf } from './ServerRequestHandler';
import { GREETING, Session } from './session';

const {
  OBEX_HTTP_OK,
  OBEX_HTTP_MULT_CHOICE,
  OBEX_HTTP_UNAUTHORIZED,
  OBEX_HTTP_INTERNAL_ERROR,
  OBEX_HTTP_NOT_IMPLEMENTED,
} = ResponseCodes;

export interface SessionNotifier extends Connection {
  /** Waits for a client. Closing what it gives ends that client's session. */
  acceptAndOpen(handler: ServerRequestHandler, auth?: Authenticator | null): Blocking<Connection>;
}

const nextRequest = (session: Session): Blocking<Packet> =>
  session.receive((code) => (code === CONNECT ? GREETING.length : code === SET_PATH ? 2 : 0));

class ServerTransfer extends Transfer {
  hasBody = false;
  isAnswered = false;
  #isRequestWhole = false;

  get isGoingOn(): boolean {
    return !this.isAborted && !this.isAnswered;
  }

  get hasMoreToCome(): boolean {
    return !this.#isRequestWhole;
  }

  override absorb(request: Packet): void {
    super.absorb(request);
    this.#isRequestWhole ||= (request.code & FINAL) !== 0;
    this.hasBody ||= headerIn(request, BODY, END_OF_BODY) !== undefined;
  }

  turn(): Blocking<void> {
    const { session } = this;
    return andThen(
      andThen(session.send(CONTINUE, this.nextHeaders(false)), () => nextRequest(session)),
      (request) => {
        if (request.code !== ABORT) return this.absorb(request);
        this.isAborted = true;
        return session.send(OBEX_HTTP_OK, []);
      },
    );
  }

  /** A refusal goes at once. Otherwise the rest of each side's body crosses first. */
  answer(code: number): Blocking<void> {
    if (code >= OBEX_HTTP_MULT_CHOICE) this.bodyToSend = null;
    const isUnfinished = (): boolean =>
      code < OBEX_HTTP_MULT_CHOICE && (this.hasMoreToCome || !this.fitsInOnePacket);
    return andThen(this.turnWhile(isUnfinished, false), () => {
      this.isAnswered = true;
      if (!this.isAborted) return this.session.send(code, this.nextHeaders(true));
    });
  }

  endOutput(): void {}

  close(): void {}

  responseCode(): number {
    throw new IOException('A server gets no response');
  }

  abort(): void {
    throw new IOException('A server cannot abort');
  }
}

/** The server's end of one client's connection. */
class ObexServer extends LayeredConnection {
  static readonly interfaces = ['javax/microedition/io/Connection'];
  readonly #phone = currentPhone();
  readonly #session: Session;
  readonly #handler: ServerRequestHandler;

  constructor(
    transport: StreamConnection,
    handler: ServerRequestHandler,
    authenticator: Authenticator | null,
  ) {
    super(transport);
    this.#handler = handler;
    this.#session = new Session(transport);
    this.#session.credentials.authenticator = authenticator;
    const serve = (): Blocking<void> =>
      loop(() =>
        andThen(
          andThen(nextRequest(this.#session), (request) => this.#serve(request)),
          () => true,
        ),
      );
    new EventThread(this.#phone, 'obex').post(() =>
      attempt(
        serve,
        () => {},
        (error) => {
          this.#session.close();
          if (!(error instanceof IOException)) throw error;
        },
      ),
    );
  }

  close(): void {
    this.#session.close();
  }

  #serve(request: Packet): Blocking<void> {
    const session = this.#session;
    return andThen(session.refusalOf(request), (refusal) => {
      const verb = request.code & ~FINAL;
      if (refusal !== null)
        return this.#reply(request, () =>
          andThen(this.#handler.onAuthenticationFailure(refusal.user), () => OBEX_HTTP_UNAUTHORIZED),
        );
      if (verb === PUT || verb === GET) return this.#transfer(verb, request);
      return this.#reply(request, (reply) => this.#handle(request, reply));
    });
  }

  #handle({ code, fixed: [flags], headers }: Packet, reply: Headers): Blocking<number> {
    const request = new Headers(headers);
    if (code === CONNECT) return this.#handler.onConnect(request, reply);
    if (code === SET_PATH)
      return this.#handler.onSetPath(request, reply, (flags & 1) !== 0, (flags & 2) === 0);
    if (code === DISCONNECT) return andThen(this.#handler.onDisconnect(request, reply), () => OBEX_HTTP_OK);
    return code === ABORT ? OBEX_HTTP_OK : OBEX_HTTP_NOT_IMPLEMENTED;
  }

  #reply(request: Packet, handle: (reply: Headers) => Blocking<number>): Blocking<void> {
    const session = this.#session;
    const reply = new Headers();
    if (request.code === CONNECT) session.agreeOnSize(request);
    return andThen(
      this.#ask(() => handle(reply)),
      (code) => session.send(code, session.headersOf(reply), request.code === CONNECT ? GREETING : []),
    );
  }

  /** Only a body, or the end of a request without one, shows whether a PUT stores or deletes. */
  #transfer(verb: number, request: Packet): Blocking<void> {
    const transfer = new ServerTransfer(this.#session);
    transfer.absorb(request);
    return andThen(
      transfer.turnWhile(() => transfer.hasMoreToCome && !(verb === PUT && transfer.hasBody), false),
      () => {
        if (transfer.isAborted) return;
        if (verb === PUT && !transfer.hasBody)
          return this.#reply(request, (reply) =>
            this.#handler.onDelete(new Headers([...transfer.received.values()]), reply),
          );
        const operation = new TransferOperation(transfer);
        return andThen(
          this.#ask(() => (verb === PUT ? this.#handler.onPut(operation) : this.#handler.onGet(operation))),
          (code) => transfer.answer(code),
        );
      },
    );
  }

  /** Calls the handler. If it throws, or gives no response code, the client hears of an internal error. */
  #ask(call: () => Blocking<number>): Blocking<number> {
    return attempt(
      call,
      (code) => {
        this.#session.connectionId = connectionIdOf(this.#handler);
        return Object.values(ResponseCodes).includes(code) ? code : OBEX_HTTP_INTERNAL_ERROR;
      },
      (error) => {
        if (this.#phone.stopped) throw error;
        this.#phone.uncaught(error);
        return OBEX_HTTP_INTERNAL_ERROR;
      },
    );
  }
}

export class ObexNotifier extends LayeredConnection implements SessionNotifier {
  static readonly interfaces = ['javax/obex/SessionNotifier'];
  readonly #notifier: StreamConnectionNotifier;

  constructor(notifier: StreamConnectionNotifier) {
    super(notifier);
    this.#notifier = notifier;
  }

  acceptAndOpen(handler: ServerRequestHandler, auth: Authenticator | null = null): Blocking<Connection> {
    notNull(handler);
    return andThen(this.#notifier.acceptAndOpen(), (transport) => new ObexServer(transport, handler, auth));
  }

  close(): void {
    this.#notifier.close();
  }
}

handedOut(ObexServer, ObexNotifier);
