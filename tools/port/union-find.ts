/** Disjoint sets. An item that was never joined is a set of its own. */
export class UnionFind<T> {
  readonly #parents = new Map<T, T>();

  /** The item that stands for the set of another. */
  find(item: T): T {
    let root = item;
    while (this.#parents.has(root)) root = this.#parents.get(root)!;
    for (let next; item !== root; item = next) {
      next = this.#parents.get(item)!;
      this.#parents.set(item, root);
    }
    return root;
  }

  /** The set of `kept` keeps its representative. */
  join(item: T, kept: T): void {
    const [from, to] = [this.find(item), this.find(kept)];
    if (from !== to) this.#parents.set(from, to);
  }
}
