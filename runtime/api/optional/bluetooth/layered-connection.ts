import type { Connection } from '#api/javax/microedition/io/interfaces';

/** The connection beneath a layered one, and otherwise the connection itself. */
export let transportOf: (connection: Connection) => Connection;

/** A connection that speaks a protocol such as OBEX over another. Bluetooth's classes look through it. */
export abstract class LayeredConnection {
  readonly #transport: Connection;

  static {
    transportOf = (connection) => (#transport in connection ? connection.#transport : connection);
  }

  constructor(transport: Connection) {
    this.#transport = transport;
  }
}
