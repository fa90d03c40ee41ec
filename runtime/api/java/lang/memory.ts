import { currentPhone, running } from '#kernel';
import { OutOfMemoryError } from './exceptions';

/** Counts `bytes` against the phone's heap before they are allocated. Code that runs on no phone has no limit. */
export function claimMemory(bytes: number): void {
  if (running.thread?.phone.heap.allocate(bytes) === false) outOfMemory(bytes);
}

export function outOfMemory(bytes: number): never {
  const { heap } = currentPhone();
  throw new OutOfMemoryError(`${bytes} bytes do not fit a heap of ${heap.most} with ${heap.used} in use`);
}
