/** Objects that are used again instead of being thrown away, so that shooting makes little garbage. */
export class Pool<T> {
  readonly active: T[] = [];
  readonly #spare: T[] = [];

  constructor(private readonly create: () => T) {}

  /** An object that is now active. The caller sets all its fields. */
  take(): T {
    const item = this.#spare.pop() ?? this.create();
    this.active.push(item);
    return item;
  }

  /** Calls `step` for each active object, and takes back those for which it returns false. */
  update(step: (item: T) => boolean): void {
    let kept = 0;
    for (const item of this.active) {
      if (step(item)) this.active[kept++] = item;
      else this.#spare.push(item);
    }
    this.active.length = kept;
  }
}
