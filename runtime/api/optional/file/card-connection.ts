import { handedOut } from '#api/handed-out';
import { DataInputStream } from '#api/java/io/DataInputStream';
import { DataOutputStream } from '#api/java/io/DataOutputStream';
import { IOException } from '#api/java/io/exceptions';
import type { InputStream } from '#api/java/io/InputStream';
import type { OutputStream } from '#api/java/io/OutputStream';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { type Enumeration, enumerationOf } from '#api/java/util/Enumeration';
import { type Phone, currentPhone } from '#kernel';
import { READ, WRITE } from '#api/javax/microedition/io/modes';
import { requirePermission } from '#api/javax/microedition/io/permissions';
import { SinkStream, SourceStream } from '#api/javax/microedition/io/streams';
import { matchesWildcards } from '#api/javax/microedition/io/wildcards';
import { CARD_BYTES, Card, type Entry } from './card';
import { ConnectionClosedException, IllegalModeException } from './exceptions';
import { fileSink, fileSource } from './file-streams';
import type { FileConnection } from './FileConnection';
import { type Path, checkName, isValidName, parseFileUrl, unescape } from './paths';

class CardConnection implements FileConnection {
  static readonly interfaces = ['javax/microedition/io/file/FileConnection'];
  readonly #card: Card;
  readonly #mode: number;
  #path: Path;
  #isOpen = true;
  #input: SourceStream | null = null;
  #output: SinkStream | null = null;

  constructor(card: Card, path: Path, mode: number) {
    this.#card = card;
    this.#path = path;
    this.#mode = mode;
  }

  isOpen(): boolean {
    return this.#isOpen;
  }

  close(): void {
    this.#isOpen = false;
  }

  openInputStream(): InputStream<'awaited'> {
    const { id } = this.#fileForStream(READ, this.#input);
    return (this.#input = new SourceStream(fileSource(this.#card, id), () => (this.#input = null)));
  }

  openDataInputStream(): DataInputStream<'awaited'> {
    return new DataInputStream(this.openInputStream());
  }

  openOutputStream(byteOffset = 0): OutputStream<'awaited'> {
    if (!(byteOffset >= 0)) throw new IllegalArgumentException('The offset is negative');
    const { id, size } = writable(this.#fileForStream(WRITE, this.#output));
    const sink = fileSink(currentPhone(), this.#card, id, Math.min(size, byteOffset) | 0);
    return (this.#output = new SinkStream(sink, () => (this.#output = null)));
  }

  openDataOutputStream(): DataOutputStream<'awaited'> {
    return new DataOutputStream(this.openOutputStream());
  }

  getName(): string {
    const { names, slash } = this.#path;
    if (names.length === 1) return '';
    return names.at(-1) + ((this.#card.find(names)?.isDirectory ?? slash) ? '/' : '');
  }

  getPath(): string {
    const { names } = this.#path;
    return `/${names.slice(0, Math.max(1, names.length - 1)).join('/')}/`;
  }

  getURL(): string {
    return `file://${this.#path.host}${encodeURI(this.getPath() + this.getName()).replaceAll('#', '%23')}`;
  }

  exists(): boolean {
    return this.#find(READ) !== undefined;
  }

  isDirectory(): boolean {
    return this.#find(READ)?.isDirectory ?? false;
  }

  lastModified(): number {
    return this.#find(READ)?.modified ?? 0;
  }

  canRead(): boolean {
    return this.exists();
  }

  canWrite(): boolean {
    return this.#find(READ)?.readOnly === false;
  }

  isHidden(): boolean {
    return this.#find(READ)?.hidden ?? false;
  }

  /** FAT has no such attribute, and the Javadoc then has the call ignored. */
  setReadable(): void {
    this.#existing(WRITE);
  }

  setWritable(isWritable: boolean): void {
    this.#card.change(this.#belowRoot(), { readOnly: !isWritable });
  }

  setHidden(hidden: boolean): void {
    this.#card.change(this.#belowRoot(), { hidden: !!hidden });
  }

  fileSize(): number {
    return this.exists() ? this.#file(READ).size : -1;
  }

  directorySize(includeSubDirs: boolean): number {
    const sizeOf = (directory: Entry): number =>
      this.#card
        .childrenOf(directory)
        .reduce((sum, each) => sum + (each.isDirectory && includeSubDirs ? sizeOf(each) : each.size), 0);
    return this.exists() ? sizeOf(this.#directory(READ)) : -1;
  }

  totalSize(): number {
    return this.#ofCard(CARD_BYTES);
  }

  usedSize(): number {
    return this.#ofCard(this.#card.used);
  }

  availableSize(): number {
    return this.#ofCard(CARD_BYTES - this.#card.used);
  }

  list(filter = '*', includeHidden = false): Enumeration<string> {
    const pattern = unescape(`${notNull(filter)}`).toLowerCase();
    if (!isValidName(pattern.replaceAll('*', 'x')))
      throw new IllegalArgumentException(`${filter} is not a valid filter`);
    const entries = this.#card
      .childrenOf(this.#directory(READ))
      .filter(
        ({ name, hidden }) =>
          (includeHidden || !hidden) && matchesWildcards(pattern, name.toLowerCase(), null),
      );
    return enumerationOf(entries.map(({ name, isDirectory }) => (isDirectory ? `${name}/` : name)));
  }

  create(): void {
    this.#add(false);
  }

  mkdir(): void {
    this.#add(true);
  }

  delete(): void {
    writable(this.#belowRoot());
    this.#closeStreams();
    const entry = this.#belowRoot();
    if (this.#card.childrenOf(entry).length > 0) throw new IOException(`${entry.name} is not empty`);
    this.#card.remove(entry);
  }

  rename(newName: string): void {
    const name = checkName(newName);
    const names = this.#path.names.with(-1, name);
    const { id } = this.#belowRoot();
    if ((this.#card.find(names)?.id ?? id) !== id) throw new IOException(`${name} already exists`);
    this.#closeStreams();
    this.#card.change(this.#belowRoot(), { name });
    this.#path = { ...this.#path, names };
  }

  truncate(byteOffset: number): void {
    if (!(byteOffset >= 0)) throw new IllegalArgumentException('The offset is negative');
    writable(this.#file(WRITE));
    void this.#output?.flush();
    const file = this.#file(WRITE);
    if (byteOffset < file.size) this.#card.truncate(file, byteOffset | 0);
  }

  setFileConnection(fileName: string): void {
    const current = this.#path.names;
    const names = /^\.\.\/?$/.test(fileName) ? current.slice(0, -1) : [...current, checkName(fileName)];
    this.#directory(this.#mode);
    if (names.length === 0) throw new IOException('A root has no parent');
    if (!this.#card.find(names)) throw new IllegalArgumentException(`${fileName} does not exist`);
    this.#path = { ...this.#path, names, slash: false };
  }

  /** The target, for a call that needs `access`. */
  #find(access: number): Entry | undefined {
    if (!this.#isOpen) throw new ConnectionClosedException();
    if ((this.#mode & access) === 0)
      throw new IllegalModeException(`Not opened for ${access === READ ? 'reading' : 'writing'}`);
    return this.#card.find(this.#path.names);
  }

  #existing(access: number): Entry {
    const entry = this.#find(access);
    if (entry === undefined) throw new IOException(`${this.getURL()} does not exist`);
    return entry;
  }

  #file(access: number): Entry {
    const entry = this.#existing(access);
    if (entry.isDirectory) throw new IOException(`${this.getURL()} is a directory`);
    return entry;
  }

  #directory(access: number): Entry {
    const entry = this.#existing(access);
    if (!entry.isDirectory) throw new IOException(`${this.getURL()} is not a directory`);
    return entry;
  }

  #belowRoot(): Entry {
    const entry = this.#existing(WRITE);
    if (this.#path.names.length === 1) throw new IOException('A root cannot be changed');
    return entry;
  }

  #fileForStream(access: number, current: object | null): Entry {
    if (!this.#isOpen) throw new IOException('The connection is closed');
    if (current !== null) throw new IOException('That stream is already open');
    return this.#file(access);
  }

  #ofCard(bytes: number): number {
    this.#find(READ);
    return this.#card.find(this.#path.names.slice(0, 1)) ? bytes : -1;
  }

  #add(isDirectory: boolean): void {
    const { names, slash } = this.#path;
    if (this.#find(WRITE)) throw new IOException(`${this.getURL()} already exists`);
    if (slash && !isDirectory) throw new IOException(`${this.getURL()} names a directory`);
    const parent = this.#card.find(names.slice(0, -1));
    if (!parent?.isDirectory) throw new IOException(`${this.getPath()} does not exist`);
    this.#card.add(parent, names.at(-1)!, isDirectory);
  }

  #closeStreams(): void {
    this.#input?.close();
    void this.#output?.close();
  }
}

function writable(entry: Entry): Entry {
  if (entry.readOnly) throw new IOException(`${entry.name} is read-only`);
  return entry;
}

export function openFile(phone: Phone, url: string, mode: number): FileConnection {
  const path = parseFileUrl(url);
  if (mode & READ) requirePermission(phone, 'javax.microedition.io.Connector.file.read');
  if (mode & WRITE) requirePermission(phone, 'javax.microedition.io.Connector.file.write');
  return new CardConnection(phone.service(Card), path, mode);
}

handedOut(CardConnection);
