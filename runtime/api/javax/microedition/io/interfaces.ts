import type {
  DataInput,
  DataInputStream,
  DataOutput,
  DataOutputStream,
  InputStream,
  OutputStream,
} from '#api/java/io/index';
import type { Blocking } from '#kernel';
import type { Certificate } from '../pki/Certificate';

export interface Connection {
  /** Streams that are still open keep working until they are closed too. */
  close(): void;
}

export interface InputConnection extends Connection {
  openInputStream(): InputStream<'awaited'>;
  openDataInputStream(): DataInputStream<'awaited'>;
}

export interface OutputConnection extends Connection {
  openOutputStream(): OutputStream<'awaited'>;
  openDataOutputStream(): DataOutputStream<'awaited'>;
}

/** A connection with one stream each way. */
export interface StreamConnection extends InputConnection, OutputConnection {}

/** A server, which waits for clients. */
export interface StreamConnectionNotifier extends Connection {
  acceptAndOpen(): Blocking<StreamConnection>;
}

export interface ContentConnection extends StreamConnection {
  getType(): Blocking<string | null>;
  getEncoding(): Blocking<string | null>;
  /** -1 if it is not known. */
  getLength(): Blocking<number>;
}

/** A serial port. No emulated handset has one. */
export interface CommConnection extends StreamConnection {
  getBaudRate(): number;
  setBaudRate(baudrate: number): number;
}

export interface SocketConnection extends StreamConnection {
  getAddress(): string;
  getPort(): number;
  getLocalAddress(): string;
  getLocalPort(): number;
  getSocketOption(option: number): number;
  setSocketOption(option: number, value: number): void;
}

export const SocketConnection = Object.freeze({ DELAY: 0, LINGER: 1, KEEPALIVE: 2, RCVBUF: 3, SNDBUF: 4 });

export interface SecureConnection extends SocketConnection {
  getSecurityInfo(): SecurityInfo;
}

export interface SecurityInfo {
  getServerCertificate(): Certificate;
  getProtocolName(): string;
  getProtocolVersion(): string;
  getCipherSuite(): string;
}

export interface ServerSocketConnection extends StreamConnectionNotifier {
  acceptAndOpen(): Blocking<SocketConnection>;
  getLocalAddress(): string;
  getLocalPort(): number;
}

/** A packet: a buffer, an address, and one position for both reading and writing. */
export interface Datagram extends DataInput, DataOutput {
  getAddress(): string | null;
  setAddress(addressOrReference: string | Datagram): void;
  getData(): Int8Array;
  setData(buffer: Int8Array, offset: number, len: number): void;
  getOffset(): number;
  getLength(): number;
  setLength(len: number): void;
  /** Sets the position, the offset and the length to 0. */
  reset(): void;
}

export interface DatagramConnection extends Connection {
  getMaximumLength(): number;
  getNominalLength(): number;
  newDatagram(size: number, addr?: string): Datagram;
  newDatagram(buf: Int8Array, size: number, addr?: string): Datagram;
  send(dgram: Datagram): Blocking<void>;
  receive(dgram: Datagram): Blocking<void>;
}

export interface UDPDatagramConnection extends DatagramConnection {
  getLocalAddress(): string;
  getLocalPort(): number;
}
