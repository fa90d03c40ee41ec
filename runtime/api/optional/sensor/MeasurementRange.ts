import { IllegalArgumentException } from '#api/java/lang/exceptions';

/** The values that a channel can give. */
export class MeasurementRange {
  readonly #smallest: number;
  readonly #largest: number;
  readonly #resolution: number;

  constructor(smallest: number, largest: number, resolution: number) {
    if (smallest > largest || resolution < 0) throw new IllegalArgumentException('The range is empty');
    this.#smallest = smallest;
    this.#largest = largest;
    this.#resolution = resolution;
  }

  getSmallestValue(): number {
    return this.#smallest;
  }

  getLargestValue(): number {
    return this.#largest;
  }

  getResolution(): number {
    return this.#resolution;
  }
}
