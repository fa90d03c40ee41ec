import type { Blocking } from '#kernel';
import type { Controllable } from '../Controllable';
import type { ContentDescriptor } from './ContentDescriptor';

/** One stream of a `DataSource`. */
export interface SourceStream extends Controllable {
  getContentDescriptor(): ContentDescriptor;
  getContentLength(): number;
  getSeekType(): number;
  getTransferSize(): number;
  read(b: Int8Array, off: number, len: number): Blocking<number>;
  seek(where: number): Blocking<number>;
  tell(): number;
}

export const SourceStream = Object.freeze({ NOT_SEEKABLE: 0, SEEKABLE_TO_START: 1, RANDOM_ACCESSIBLE: 2 });
