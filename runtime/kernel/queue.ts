import type { PhoneThread } from './thread';

/** A job that is due at a phone time. */
export class WakeUp {
  /** Its place in the queue's heap, or -1 once it has left. */
  index = -1;

  constructor(
    private readonly queue: WakeUpQueue,
    readonly time: number,
    readonly arrival: number,
    readonly thread: PhoneThread,
    readonly job: () => unknown,
  ) {}

  cancel(): void {
    if (this.index >= 0) this.queue.remove(this);
  }
}

function precedes(a: WakeUp, b: WakeUp): boolean {
  return a.time < b.time || (a.time === b.time && a.arrival < b.arrival);
}

/** Wake-ups ordered by time and then by arrival: a binary heap from which any entry can be removed. */
export class WakeUpQueue {
  readonly #heap: WakeUp[] = [];
  #arrivals = 0;

  get first(): WakeUp | undefined {
    return this.#heap.length > 0 ? this.#heap[0] : undefined;
  }

  add(time: number, thread: PhoneThread, job: () => unknown): WakeUp {
    const wakeUp = new WakeUp(this, time, this.#arrivals++, thread, job);
    this.#heap.push(wakeUp);
    this.#place(wakeUp, this.#heap.length - 1);
    return wakeUp;
  }

  remove(wakeUp: WakeUp): void {
    const last = this.#heap.pop()!;
    if (last !== wakeUp) this.#place(last, wakeUp.index);
    wakeUp.index = -1;
  }

  #place(wakeUp: WakeUp, from: number): void {
    const heap = this.#heap;
    let at = from;
    const move = (index: number): void => {
      heap[at] = heap[index];
      heap[at].index = at;
      at = index;
    };
    while (at > 0 && precedes(wakeUp, heap[(at - 1) >> 1])) move((at - 1) >> 1);
    for (let child = at * 2 + 1; child < heap.length; child = at * 2 + 1) {
      if (child + 1 < heap.length && precedes(heap[child + 1], heap[child])) child++;
      if (!precedes(heap[child], wakeUp)) break;
      move(child);
    }
    heap[at] = wakeUp;
    wakeUp.index = at;
  }
}
