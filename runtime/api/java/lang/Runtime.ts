import { charge, currentPhone } from '#kernel';
import { SecurityException } from './exceptions';

/** A collection costs a handset time in proportion to what is alive. */
const LIVE_BYTES_PER_CYCLE = 64;

/** The phone's heap, as the midlet sees it. */
export class Runtime {
  private constructor() {}

  static getRuntime(): Runtime {
    return currentPhone().service(Runtime as unknown as new () => Runtime);
  }

  /** MIDP forbids this: a midlet ends with `notifyDestroyed`. */
  exit(_status: number): void {
    throw new SecurityException('A MIDlet cannot exit the virtual machine: call notifyDestroyed');
  }

  freeMemory(): number {
    const { heap } = currentPhone();
    return Math.max(0, heap.limit - heap.used);
  }

  totalMemory(): number {
    return currentPhone().heap.limit;
  }

  gc(): void {
    charge(currentPhone().heap.collect() / LIVE_BYTES_PER_CYCLE);
  }
}
