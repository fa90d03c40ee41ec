interface Entry {
  readonly time: number;
  readonly order: number;
  readonly action: () => void;
}

function isBefore(a: Entry, b: Entry): boolean {
  return a.time < b.time || (a.time === b.time && a.order < b.order);
}

/** A priority queue of things to do, by time and then in the order they were added: a binary heap. */
export class EventQueue {
  readonly #heap: Entry[] = [];
  #added = 0;

  add(time: number, action: () => void): void {
    const heap = this.#heap;
    const entry = { time, order: this.#added++, action };
    let at = heap.length;
    for (; at > 0 && isBefore(entry, heap[(at - 1) >> 1]); at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
    heap[at] = entry;
  }

  /** Runs every event that is due, also those that they add. */
  runUntil(time: number): void {
    while (this.#heap.length > 0 && this.#heap[0].time <= time) this.#takeFirst().action();
  }

  clear(): void {
    this.#heap.length = 0;
  }

  #takeFirst(): Entry {
    const heap = this.#heap;
    const first = heap[0];
    const last = heap.pop()!;
    let at = 0;
    for (let child = 1; child < heap.length; child = at * 2 + 1) {
      if (child + 1 < heap.length && isBefore(heap[child + 1], heap[child])) child++;
      if (!isBefore(heap[child], last)) break;
      heap[at] = heap[child];
      at = child;
    }
    if (heap.length > 0) heap[at] = last;
    return first;
  }
}
