import { newPin } from '../vm/arrays';
import type { Translation } from './translate';

/**
 * Copies of array fields that the engine can take for constants, so that it knows each array's address and
 * length. They are read at the top of the function, because it does not see through a loop to a constant.
 * A loop that uses one must first test that the field still holds the same array.
 */
export class Pins {
  readonly #statements = new Map<string, string>();
  #methodText: string | undefined;

  constructor(private readonly translation: Translation) {}

  get prologue(): string {
    return [...this.#statements.values()].join('');
  }

  /** The variable with a field's copy. Null if it is no array of numbers, or if this method changes it. */
  of(holder: string, field: string): string | null {
    if (!field.endsWith('a')) return null;
    const { layout, scope } = this.translation;
    this.#methodText ??= layout.order
      .flatMap(({ parts }) => parts.filter((part) => typeof part === 'string'))
      .join('');
    if (this.#methodText.includes(`.${field}=`)) return null;
    const name = `g${field}`;
    if (!this.#statements.has(name)) {
      const pin = scope.name(newPin());
      const place = `${holder}.${field}`;
      this.#statements.set(
        name,
        `if(${pin}.array!==${place})$pin(${pin},${place});var ${name}=${pin}.array;`,
      );
    }
    return name;
  }
}
