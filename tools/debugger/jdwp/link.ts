/** A debugger has connected, has sent a whole packet, or has gone. */
export type LinkMessage = 'attached' | Uint8Array | 'detached';

/** The way to a debugger. Its calls block, so that a suspended phone needs no change to how it runs. */
export interface Link {
  send(packet: Uint8Array<ArrayBuffer>): void;
  /** What has arrived since the last call. With `wait`, it first waits a while for something. */
  receive(wait: boolean): LinkMessage[];
}
