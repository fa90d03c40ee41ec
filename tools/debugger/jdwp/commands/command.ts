import type { Mirrors } from '../mirrors';
import type { PacketReader, PacketWriter } from '../packets';
import type { EventRequest } from '../requests';
import type { Suspension } from '../suspension';
import type { Watcher } from '../watcher';

/** What commands act on. */
export interface Target {
  readonly mirrors: Mirrors;
  readonly watcher: Watcher;
  readonly suspension: Suspension;
  readonly requests: Map<number, EventRequest>;
  nextId(): number;
  detach(): void;
}

/** Reads its arguments, and writes its reply. */
export type Command = (input: PacketReader, out: PacketWriter, target: Target) => unknown;

/** By `SET.NUMBER`, as the specification numbers them. */
export type Commands = Readonly<Record<string, Command | undefined>>;

/** For a command that needs no more than an empty reply. */
export const accept: Command = () => {};
