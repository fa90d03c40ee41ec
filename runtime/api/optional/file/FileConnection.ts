import type { OutputStream } from '#api/java/io/OutputStream';
import type { Enumeration } from '#api/java/util/Enumeration';
import type { StreamConnection } from '#api/javax/microedition/io/interfaces';

/** A file or a directory on the memory card, which need not exist yet. Sizes are in bytes. */
export interface FileConnection extends StreamConnection {
  isOpen(): boolean;
  /** Writes over the file from `byteOffset`, or from its end if that comes first. */
  openOutputStream(byteOffset?: number): OutputStream<'awaited'>;
  exists(): boolean;
  isDirectory(): boolean;
  getName(): string;
  getPath(): string;
  getURL(): string;
  lastModified(): number;
  fileSize(): number;
  directorySize(includeSubDirs: boolean): number;
  totalSize(): number;
  usedSize(): number;
  availableSize(): number;
  canRead(): boolean;
  canWrite(): boolean;
  isHidden(): boolean;
  setReadable(readable: boolean): void;
  setWritable(writable: boolean): void;
  setHidden(hidden: boolean): void;
  /** The names in this directory. Those of directories end in a slash. */
  list(filter?: string, includeHidden?: boolean): Enumeration<string>;
  create(): void;
  mkdir(): void;
  delete(): void;
  rename(newName: string): void;
  truncate(byteOffset: number): void;
  /** Moves this connection to an entry of its directory, or with `..` to the parent. */
  setFileConnection(fileName: string): void;
}
