/** What a midlet wants of a location provider. It only holds the values. */
export class Criteria {
  static readonly NO_REQUIREMENT = 0;
  static readonly POWER_USAGE_LOW = 1;
  static readonly POWER_USAGE_MEDIUM = 2;
  static readonly POWER_USAGE_HIGH = 3;

  #horizontalAccuracy = 0;
  #verticalAccuracy = 0;
  #responseTime = 0;
  #powerConsumption = 0;
  #isCostAllowed = true;
  #needsSpeed = false;
  #needsAltitude = false;
  #needsAddress = false;

  /** In metres. */
  getHorizontalAccuracy(): number {
    return this.#horizontalAccuracy;
  }

  setHorizontalAccuracy(value: number): void {
    this.#horizontalAccuracy = value | 0;
  }

  /** In metres. */
  getVerticalAccuracy(): number {
    return this.#verticalAccuracy;
  }

  setVerticalAccuracy(value: number): void {
    this.#verticalAccuracy = value | 0;
  }

  /** In milliseconds. */
  getPreferredResponseTime(): number {
    return this.#responseTime;
  }

  setPreferredResponseTime(value: number): void {
    this.#responseTime = value | 0;
  }

  getPreferredPowerConsumption(): number {
    return this.#powerConsumption;
  }

  setPreferredPowerConsumption(value: number): void {
    this.#powerConsumption = value | 0;
  }

  isAllowedToCost(): boolean {
    return this.#isCostAllowed;
  }

  setCostAllowed(value: boolean): void {
    this.#isCostAllowed = Boolean(value);
  }

  isSpeedAndCourseRequired(): boolean {
    return this.#needsSpeed;
  }

  setSpeedAndCourseRequired(value: boolean): void {
    this.#needsSpeed = Boolean(value);
  }

  isAltitudeRequired(): boolean {
    return this.#needsAltitude;
  }

  setAltitudeRequired(value: boolean): void {
    this.#needsAltitude = Boolean(value);
  }

  isAddressInfoRequired(): boolean {
    return this.#needsAddress;
  }

  setAddressInfoRequired(value: boolean): void {
    this.#needsAddress = Boolean(value);
  }
}
