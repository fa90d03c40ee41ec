import { notNull } from '#api/java/lang/checks';

export let tickerTextOf: (ticker: Ticker) => string;

/** A line of text that runs across the screen. Several screens can share one. */
export class Ticker {
  #text: string;

  static {
    tickerTextOf = (ticker) => ticker.#text;
  }

  constructor(str: string) {
    this.#text = String(notNull(str, 'str'));
  }

  getString(): string {
    return this.#text;
  }

  setString(str: string): void {
    this.#text = String(notNull(str, 'str'));
  }
}
