import { handedOut } from '#api/handed-out';
import { checkRange } from '#api/java/lang/checks';
import { IllegalStateException } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { ChannelInfo, type Data } from './interfaces';

/** Whether timestamps, uncertainties and validities were asked for. */
export type Extras = readonly (boolean | undefined)[];

export class ChannelData implements Data {
  static readonly interfaces = ['javax/microedition/sensor/Data'];
  readonly #info: ChannelInfo;
  readonly #values: readonly number[];
  readonly #timestamps: readonly number[];
  readonly #extras: Extras;

  constructor(info: ChannelInfo, values: readonly number[], timestamps: readonly number[], extras: Extras) {
    this.#info = info;
    this.#values = values;
    this.#timestamps = timestamps;
    this.#extras = extras;
  }

  getChannelInfo(): ChannelInfo {
    return this.#info;
  }

  getDoubleValues(): Float64Array {
    return Float64Array.from(this.#valuesOfType(ChannelInfo.TYPE_DOUBLE));
  }

  getIntValues(): Int32Array {
    return Int32Array.from(this.#valuesOfType(ChannelInfo.TYPE_INT));
  }

  getObjectValues(): unknown[] {
    return [...this.#valuesOfType(ChannelInfo.TYPE_OBJECT)];
  }

  getTimestamp(index: number): number {
    this.#checkExtra(0, index);
    return this.#timestamps[index | 0];
  }

  getUncertainty(index: number): number {
    this.#checkExtra(1, index);
    return 0;
  }

  isValid(index: number): boolean {
    this.#checkExtra(2, index);
    return true;
  }

  #valuesOfType(type: number): readonly number[] {
    if (this.#info.getDataType() !== type)
      throw new IllegalStateException('The channel has another type of data');
    claimMemory(this.#values.length * 4);
    return this.#values;
  }

  #checkExtra(extra: number, index: number): void {
    if (!this.#extras[extra]) throw new IllegalStateException('That was not asked for with the data');
    checkRange(this.#values, index | 0, 1);
  }
}

handedOut(ChannelData);
