import type { DataInputStream, DataOutputStream, InputStream, OutputStream } from '#api/java/io/index';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { type Blocking, andThen, charge, currentPhone } from '#kernel';
import { RadioNetwork } from '#kernel/radio-network';
import { ConnectionLog } from '#kernel/connection-log';
import { ConnectionNotFoundException } from './exceptions';
import type { Connection, StreamConnection } from './interfaces';
import { READ, READ_WRITE, WRITE } from './modes';
import { type ConnectionTo, protocolOf } from './protocols';

const OPEN_CYCLES = 2000;

/** Opens a stream, and closes the connection so that it ends with that stream. */
function streamOf<T>(name: string, mode: number, open: (connection: StreamConnection) => T): Blocking<T> {
  return andThen(Connector.open(name, mode), (connection) => {
    try {
      if (!('openInputStream' in connection)) throw new IllegalArgumentException(`${name} has no streams`);
      return open(connection);
    } finally {
      connection.close();
    }
  });
}

/** Opens every kind of connection, by its URL. Await each call. */
export class Connector {
  static readonly READ = READ;
  static readonly WRITE = WRITE;
  static readonly READ_WRITE = READ_WRITE;

  /**
   * The URL's beginning gives the result its type: `http://…` an HttpConnection, and so on. Any other
   * string gives a StreamConnection, unless you name the type: `Connector.open<HttpConnection>(url)`.
   */
  static open<Url extends string>(name: Url, mode?: number, timeouts?: boolean): Blocking<ConnectionTo<Url>>;
  static open<Kind extends Connection>(name: string, mode?: number, timeouts?: boolean): Blocking<Kind>;
  static open(name: string, mode = READ_WRITE): Blocking<Connection> {
    charge(OPEN_CYCLES);
    const scheme =
      typeof name === 'string' ? /^([a-z][a-z\d+.-]*):/i.exec(name)?.[1].toLowerCase() : undefined;
    if (scheme === undefined) throw new IllegalArgumentException(`${name} names no protocol`);
    if (mode !== READ && mode !== WRITE && mode !== READ_WRITE)
      throw new IllegalArgumentException(`${mode} is no mode`);
    const phone = currentPhone();
    const open = protocolOf(phone.profile, scheme);
    // A file is no connection to anybody, so its record goes into a log that is not kept.
    const log =
      scheme === 'file'
        ? new ConnectionLog()
        : phone.kernel.shared(RadioNetwork).radio(phone.index).connections;
    const record = log.open(phone.now, name);
    try {
      if (open === undefined) throw new ConnectionNotFoundException(`This handset has no ${scheme} protocol`);
      return open(phone, name, mode, record);
    } catch (error) {
      record.error ??= (error as Error).message;
      throw error;
    }
  }

  static openInputStream(name: string): Blocking<InputStream<'awaited'>> {
    return streamOf(name, READ, (connection) => connection.openInputStream());
  }

  static openDataInputStream(name: string): Blocking<DataInputStream<'awaited'>> {
    return streamOf(name, READ, (connection) => connection.openDataInputStream());
  }

  static openOutputStream(name: string): Blocking<OutputStream<'awaited'>> {
    return streamOf(name, WRITE, (connection) => connection.openOutputStream());
  }

  static openDataOutputStream(name: string): Blocking<DataOutputStream<'awaited'>> {
    return streamOf(name, WRITE, (connection) => connection.openDataOutputStream());
  }
}
