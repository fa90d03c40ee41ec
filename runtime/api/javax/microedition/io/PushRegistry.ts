import { IOException } from '#api/java/io/exceptions';
import { ClassNotFoundException, IllegalArgumentException } from '#api/java/lang/exceptions';
import { type Phone, StorageFullError, currentPhone } from '#kernel';
import { ConnectionNotFoundException } from './exceptions';
import { requirePermission } from './permissions';
import { pushSourceOf } from './protocols';
import {
  type PushConnection,
  type PushEntries,
  arrivalsOn,
  loadEntries,
  numberedAttributes,
  registered,
  saveEntries,
} from './push-entries';

const MAX_CONNECTIONS = 32;
const MAX_FILTER_LENGTH = 256;

function checkMidlet(phone: Phone, midlet: string): void {
  requirePermission(phone, 'javax.microedition.io.PushRegistry');
  if (!numberedAttributes(phone, 'MIDlet').some((fields) => fields[2] === midlet)) {
    throw new ClassNotFoundException(`${midlet} is not a midlet of this suite`);
  }
}

function update(phone: Phone, change: (entries: PushEntries) => Partial<PushEntries>): void {
  const entries = loadEntries(phone);
  try {
    saveEntries(phone, { ...entries, ...change(entries) });
  } catch (error) {
    throw error instanceof StorageFullError
      ? new IOException('There is no room for the registration')
      : error;
  }
}

function find(url: string): PushConnection | undefined {
  return registered(currentPhone()).connections.find((connection) => connection.url === url);
}

/** Has a midlet launched after it has ended: at a date, or by an SMS to a port. */
export class PushRegistry {
  /** Replaces the midlet's alarm, and gives the date of the one before, or 0. */
  static registerAlarm(midlet: string, time: number): number {
    const phone = currentPhone();
    checkMidlet(phone, midlet);
    const previous = new Map(registered(phone).alarms).get(midlet) ?? 0;
    update(phone, ({ alarms }) => ({ alarms: [...new Map(alarms).set(midlet, Math.trunc(time))] }));
    return previous;
  }

  /** `connection` is `sms://:PORT`. `filter` matches the sender's number, with `*` and `?` as wildcards. */
  static registerConnection(connection: string, midlet: string, filter: string): void {
    const phone = currentPhone();
    if (typeof connection !== 'string' || !connection.includes(':'))
      throw new IllegalArgumentException('Bad connection');
    if (typeof filter !== 'string' || filter === '' || filter.length > MAX_FILTER_LENGTH) {
      throw new IllegalArgumentException('Bad filter');
    }
    checkMidlet(phone, midlet);
    const source = pushSourceOf(phone.profile, connection);
    if (source === undefined) throw new ConnectionNotFoundException(`${connection} cannot launch a midlet`);
    source.check(connection);
    if (find(connection)) throw new IOException(`${connection} is already registered`);
    update(phone, ({ connections }) => {
      if (connections.length >= MAX_CONNECTIONS)
        throw new IOException(`A suite registers at most ${MAX_CONNECTIONS}`);
      return { connections: [...connections, { url: connection, midlet, filter }] };
    });
  }

  /** False unless `registerConnection` had registered it. */
  static unregisterConnection(connection: string): boolean {
    if (!find(connection)) return false;
    update(currentPhone(), ({ connections }) => ({
      connections: connections.filter(({ url }) => url !== connection),
    }));
    return !find(connection);
  }

  /** With `available`, only the connections on which a message waits. */
  static listConnections(available: boolean): string[] {
    const phone = currentPhone();
    return registered(phone)
      .connections.filter((each) => !available || arrivalsOn(phone, each).some((time) => time <= phone.now))
      .map(({ url }) => url);
  }

  static getMIDlet(connection: string): string | null {
    return find(connection)?.midlet ?? null;
  }

  static getFilter(connection: string): string | null {
    return find(connection)?.filter ?? null;
  }
}
