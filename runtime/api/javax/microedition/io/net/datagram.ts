import { handedOut } from '#api/handed-out';
import { traceWith } from '#kernel';
import { DataInputStream } from '#api/java/io/DataInputStream';
import { DataOutputStream } from '#api/java/io/DataOutputStream';
import { InputStream } from '#api/java/io/InputStream';
import { OutputStream } from '#api/java/io/OutputStream';
import { checkRange } from '#api/java/lang/checks';
import { IllegalArgumentException, IndexOutOfBoundsException } from '#api/java/lang/exceptions';
import type { Datagram } from '../interfaces';
import { parsePeer } from './address';

interface Contents {
  buffer: Int8Array;
  offset: number;
  length: number;
  position: number;
}

class PacketInput extends InputStream {
  constructor(private readonly contents: Contents) {
    super();
  }

  override read(): number {
    const { contents } = this;
    return contents.position < contents.length
      ? contents.buffer[contents.offset + contents.position++] & 0xff
      : -1;
  }
}

class PacketOutput extends OutputStream {
  constructor(private readonly contents: Contents) {
    super();
  }

  override write(byte: number): void {
    const { contents } = this;
    if (contents.offset + contents.position >= contents.buffer.length)
      throw new IndexOutOfBoundsException('The datagram is full');
    contents.buffer[contents.offset + contents.position++] = byte;
    contents.length = contents.position;
  }
}

export class Packet implements Datagram {
  static readonly interfaces = ['javax/microedition/io/Datagram'];
  readonly #contents: Contents = { buffer: new Int8Array(0), offset: 0, length: 0, position: 0 };
  readonly #in = new DataInputStream(new PacketInput(this.#contents));
  readonly #out = new DataOutputStream(new PacketOutput(this.#contents));
  #address: string | null = null;

  static {
    traceWith(this, (packet, visit) => (visit(packet.#contents.buffer), 0));
  }

  getAddress(): string | null {
    return this.#address;
  }

  setAddress(given: string | Datagram): void {
    const address = given instanceof Packet ? given.#address : given;
    if (typeof address !== 'string' || !/^datagram:/i.test(address) || parsePeer(address).host === '') {
      throw new IllegalArgumentException('Expected datagram://HOST:PORT');
    }
    this.#address = address;
  }

  getData(): Int8Array {
    return this.#contents.buffer;
  }

  setData(buffer: Int8Array, offset: number, len: number): void {
    if (buffer == null) throw new IllegalArgumentException('A datagram needs a buffer');
    checkRange(buffer, offset | 0, len | 0, IllegalArgumentException);
    Object.assign(this.#contents, { buffer, offset: offset | 0, length: len | 0 });
  }

  getOffset(): number {
    return this.#contents.offset;
  }

  getLength(): number {
    return this.#contents.length;
  }

  setLength(len: number): void {
    this.setData(this.#contents.buffer, this.#contents.offset, len);
  }

  reset(): void {
    Object.assign(this.#contents, { offset: 0, length: 0, position: 0 });
  }

  readFully(buffer: Int8Array, offset?: number, length?: number): void {
    this.#in.readFully(buffer, offset, length);
  }

  skipBytes(count: number): number {
    return this.#in.skipBytes(count);
  }

  write(data: number | Int8Array, offset?: number, length?: number): void {
    this.#out.write(data, offset, length);
  }

  readBoolean(): boolean {
    return this.#in.readBoolean();
  }

  readByte(): number {
    return this.#in.readByte();
  }

  readUnsignedByte(): number {
    return this.#in.readUnsignedByte();
  }

  readShort(): number {
    return this.#in.readShort();
  }

  readUnsignedShort(): number {
    return this.#in.readUnsignedShort();
  }

  readChar(): number {
    return this.#in.readChar();
  }

  readInt(): number {
    return this.#in.readInt();
  }

  readLong(): bigint {
    return this.#in.readLong();
  }

  readFloat(): number {
    return this.#in.readFloat();
  }

  readDouble(): number {
    return this.#in.readDouble();
  }

  readUTF(): string {
    return this.#in.readUTF();
  }

  writeBoolean(value: boolean): void {
    this.#out.writeBoolean(value);
  }

  writeByte(value: number): void {
    this.#out.writeByte(value);
  }

  writeShort(value: number): void {
    this.#out.writeShort(value);
  }

  writeChar(value: number): void {
    this.#out.writeChar(value);
  }

  writeInt(value: number): void {
    this.#out.writeInt(value);
  }

  writeLong(value: bigint | number): void {
    this.#out.writeLong(value);
  }

  writeFloat(value: number): void {
    this.#out.writeFloat(value);
  }

  writeDouble(value: number): void {
    this.#out.writeDouble(value);
  }

  writeChars(value: string): void {
    this.#out.writeChars(value);
  }

  writeUTF(value: string): void {
    this.#out.writeUTF(value);
  }
}

handedOut(PacketInput, PacketOutput, Packet);
