import { currentPhone } from '#kernel';
import { OutOfMemoryError } from './exceptions';

/** Counts `bytes` against the phone's heap before they are allocated. */
export function claimMemory(bytes: number): void {
  if (!currentPhone().heap.allocate(bytes)) outOfMemory(bytes);
}

export function outOfMemory(bytes: number): never {
  const { heap } = currentPhone();
  throw new OutOfMemoryError(`${bytes} bytes do not fit a heap of ${heap.limit} with ${heap.used} in use`);
}
