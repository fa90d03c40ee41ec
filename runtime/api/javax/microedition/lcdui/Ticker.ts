import { notNull } from '#api/java/lang/checks';
import { declareFacts } from '#api/member-facts';
import { traceWith } from '#kernel';
import { type KeptText, handBack, keepText } from '#api/java/lang/kept-text';

export let tickerTextOf: (ticker: Ticker) => string;

/** A line of text that runs across the screen. Several screens can share one. */
export class Ticker {
  #text: KeptText;

  static {
    tickerTextOf = (ticker) => String(ticker.#text);
    traceWith(this, (ticker, visit) => (visit(ticker.#text), 0));
  }

  constructor(str: string) {
    this.#text = keepText(notNull(str, 'str'));
  }

  getString(): string {
    return handBack(this.#text);
  }

  setString(str: string): void {
    this.#text = keepText(notNull(str, 'str'));
  }
}

declareFacts(Ticker, { keepsStrings: ['<init>', 'setString'] });
