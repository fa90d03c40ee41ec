/** Remembers what searches by name found on a screen, because a test asks again before each key press. */
export class SearchCache<Found> {
  readonly #found = new Map<string, Found>();

  constructor(private readonly search: (name: string) => Found) {}

  find(name: string): Found {
    if (!this.#found.has(name)) this.#found.set(name, this.search(name));
    return this.#found.get(name)!;
  }

  /** Call it whenever a name may have changed. */
  clear(): void {
    if (this.#found.size > 0) this.#found.clear();
  }
}
