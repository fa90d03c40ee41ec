import { IllegalArgumentException } from '#api/java/lang/exceptions';
import type { Blocking } from '#kernel';
import { type HeaderSet, Headers } from './HeaderSet';
import type { Operation } from './operation';
import { ResponseCodes } from './ResponseCodes';
import { MAX_ID, NO_ID } from './session';

export let connectionIdOf: (handler: ServerRequestHandler) => number;

/** A subclass answers the requests of one client, on a thread of the connection's. It returns `ResponseCodes`. */
export class ServerRequestHandler {
  #connectionId = NO_ID;

  static {
    connectionIdOf = (handler) => handler.#connectionId;
  }

  createHeaderSet(): HeaderSet {
    return new Headers();
  }

  /** -1 sends none. */
  setConnectionID(id: number): void {
    if (!(id >= NO_ID && id <= MAX_ID)) throw new IllegalArgumentException(`${id} is no connection id`);
    this.#connectionId = Number(id);
  }

  getConnectionID(): number {
    return this.#connectionId;
  }

  onConnect(_request: HeaderSet, _reply: HeaderSet): Blocking<number> {
    return ResponseCodes.OBEX_HTTP_OK;
  }

  onDisconnect(_request: HeaderSet, _reply: HeaderSet): Blocking<void> {}

  onSetPath(_request: HeaderSet, _reply: HeaderSet, _backup: boolean, _create: boolean): Blocking<number> {
    return ResponseCodes.OBEX_HTTP_NOT_IMPLEMENTED;
  }

  onDelete(_request: HeaderSet, _reply: HeaderSet): Blocking<number> {
    return ResponseCodes.OBEX_HTTP_NOT_IMPLEMENTED;
  }

  onPut(_op: Operation): Blocking<number> {
    return ResponseCodes.OBEX_HTTP_NOT_IMPLEMENTED;
  }

  onGet(_op: Operation): Blocking<number> {
    return ResponseCodes.OBEX_HTTP_NOT_IMPLEMENTED;
  }

  onAuthenticationFailure(_userName: Int8Array | null): Blocking<void> {}
}
