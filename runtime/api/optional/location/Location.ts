import { currentPhone } from '#kernel';
import type { AddressInfo } from './AddressInfo';
import { QualifiedCoordinates } from './Coordinates';
import type { Position } from './descriptor';
import { nmeaOf } from './nmea';

/** In metres, where a step gives none. */
export const DEFAULT_ACCURACY = 10;

/** Null stands for no signal. */
export let locationAt: (position: Position | null, timestamp: number) => Location;

/** Where the handset was at one moment. */
export class Location {
  static readonly MTE_SATELLITE = 1;
  static readonly MTE_TIMEDIFFERENCE = 2;
  static readonly MTE_TIMEOFARRIVAL = 4;
  static readonly MTE_CELLID = 8;
  static readonly MTE_SHORTRANGE = 16;
  static readonly MTE_ANGLEOFARRIVAL = 32;
  static readonly MTY_TERMINALBASED = 65536;
  static readonly MTY_NETWORKBASED = 131072;
  static readonly MTA_ASSISTED = 262144;
  static readonly MTA_UNASSISTED = 524288;

  #position: Position | null = null;
  #coordinates: QualifiedCoordinates | null = null;
  #timestamp = currentPhone().date;

  static {
    locationAt = (position, timestamp) => {
      const location = new Location();
      location.#position = position;
      location.#timestamp = timestamp;
      if (position === null) return location;
      const { latitude, longitude, altitude = NaN, accuracy = DEFAULT_ACCURACY } = position;
      const vertical = Number.isNaN(altitude) ? NaN : accuracy;
      location.#coordinates = new QualifiedCoordinates(
        latitude,
        longitude === 180 ? -180 : longitude,
        altitude,
        accuracy,
        vertical,
      );
      return location;
    };
  }

  protected constructor() {}

  isValid(): boolean {
    return this.#position !== null;
  }

  getTimestamp(): number {
    return this.#timestamp;
  }

  getQualifiedCoordinates(): QualifiedCoordinates | null {
    return this.#coordinates;
  }

  /** In metres a second, or NaN if it is not known. */
  getSpeed(): number {
    return Math.fround(this.#position?.speed ?? NaN);
  }

  /** In degrees from true north, or NaN if it is not known. */
  getCourse(): number {
    return Math.fround(this.#position?.course ?? NaN) % 360;
  }

  getLocationMethod(): number {
    return this.#position ? Location.MTE_SATELLITE | Location.MTY_TERMINALBASED | Location.MTA_UNASSISTED : 0;
  }

  getAddressInfo(): AddressInfo | null {
    return null;
  }

  /** Gives NMEA sentences for `application/X-jsr179-location-nmea`, and for `text/plain` why it is not valid. */
  getExtraInfo(mimetype: string | null): string | null {
    const type = mimetype?.toLowerCase();
    if (this.#position === null) return type === 'text/plain' ? 'There is no satellite signal' : null;
    return type === 'application/x-jsr179-location-nmea' ? nmeaOf(this.#position, this.#timestamp) : null;
  }
}
