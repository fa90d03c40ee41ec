import { IllegalArgumentException } from '#api/java/lang/exceptions';

/** What kind of device something is, and what kinds of service it offers. */
export class DeviceClass {
  readonly #record: number;

  constructor(record: number) {
    if (record >>> 24 !== 0) throw new IllegalArgumentException('A class of device has 24 bits');
    this.#record = record | 0;
  }

  getServiceClasses(): number {
    return this.#record & 0xffe000;
  }

  getMajorDeviceClass(): number {
    return this.#record & 0x1f00;
  }

  getMinorDeviceClass(): number {
    return this.#record & 0xfc;
  }
}
