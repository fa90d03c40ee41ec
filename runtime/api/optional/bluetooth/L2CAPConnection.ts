import type { Connection } from '#api/javax/microedition/io/interfaces';
import type { Blocking } from '#kernel';

/** A Bluetooth connection that carries whole packets. */
export interface L2CAPConnection extends Connection {
  getTransmitMTU(): number;
  getReceiveMTU(): number;
  /** Sends one packet. Bytes beyond the transmit MTU are dropped. */
  send(data: Int8Array): Blocking<void>;
  /** Waits for one packet and gives its length. What does not fit `inBuf` is dropped. */
  receive(inBuf: Int8Array): Blocking<number>;
  ready(): boolean;
}

export const L2CAPConnection = Object.freeze({ DEFAULT_MTU: 672, MINIMUM_MTU: 48 });

/** Waits for L2CAP clients. */
export interface L2CAPConnectionNotifier extends Connection {
  acceptAndOpen(): Blocking<L2CAPConnection>;
}
