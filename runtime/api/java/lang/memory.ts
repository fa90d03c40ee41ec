import { currentPhone } from '#kernel';
import { OutOfMemoryError } from './exceptions';

/** Counts `bytes` against the phone's heap before they are allocated. */
export function claimMemory(bytes: number): void {
  const { heap } = currentPhone();
  if (!heap.allocate(bytes)) {
    throw new OutOfMemoryError(`${bytes} bytes do not fit a heap of ${heap.limit} with ${heap.used} in use`);
  }
}
