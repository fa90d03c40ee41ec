import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { currentPhone } from '#kernel';

class Units {
  readonly bySymbol = new Map<string, Unit>();
}

/** A unit of measurement. There is one object for each symbol. */
export class Unit {
  readonly #symbol: string;

  private constructor(symbol: string) {
    claimMemory(symbol.length);
    this.#symbol = symbol;
  }

  static getUnit(symbol: string): Unit {
    if (notNull(symbol) === '') throw new IllegalArgumentException('The symbol is empty');
    const { bySymbol } = currentPhone().service(Units);
    if (!bySymbol.has(symbol)) bySymbol.set(symbol, new Unit(symbol));
    return bySymbol.get(symbol)!;
  }

  toString(): string {
    return this.#symbol;
  }
}
