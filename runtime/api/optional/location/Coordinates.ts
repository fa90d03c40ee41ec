import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { type LatLon, geodesic } from './geodesy';

const { abs, floor, fround, round } = Math;

const SEXAGESIMAL = /^(-?)(0|[1-9]\d?|1\d\d):([0-5]\d(?:\.\d{1,5}(?!:))?)(?::([0-5]\d(?:\.\d{1,3})?))?$/;

export function checkLatitude(latitude: number): number {
  if (!(abs(latitude) <= 90)) throw new IllegalArgumentException(`${latitude} is no latitude`);
  return latitude;
}

export function checkLongitude(longitude: number): number {
  if (!(longitude >= -180 && longitude < 180))
    throw new IllegalArgumentException(`${longitude} is no longitude`);
  return longitude;
}

function checkAccuracy(accuracy: number): number {
  if (accuracy < 0) throw new IllegalArgumentException(`An accuracy cannot be ${accuracy}`);
  return fround(accuracy);
}

export let placeOf: (coordinates: Coordinates) => LatLon;

/** A place in degrees on the WGS 84 ellipsoid, and a height in metres, which is NaN if it is not known. */
export class Coordinates {
  static readonly DD_MM_SS = 1;
  static readonly DD_MM = 2;

  #place: LatLon;
  #altitude: number;

  static {
    placeOf = (coordinates) => notNull(coordinates).#place;
  }

  constructor(latitude: number, longitude: number, altitude: number) {
    this.#place = { latitude: checkLatitude(latitude), longitude: checkLongitude(longitude) };
    this.#altitude = fround(altitude);
  }

  /** Reads `61:30:36` or `61:30.6`. */
  static convert(coordinate: string): number;
  static convert(coordinate: number, outputType: number): string;
  static convert(coordinate: string | number, outputType?: number): string | number {
    if (typeof coordinate === 'number') return formatDegrees(checkLongitude(coordinate), outputType);
    const [, sign, degrees, minutes, seconds = 0] = SEXAGESIMAL.exec(notNull(coordinate)) ?? [];
    const size = Number(degrees) + Number(minutes) / 60 + Number(seconds) / 3600;
    return checkLongitude(sign === '-' ? -size : size);
  }

  getLatitude(): number {
    return this.#place.latitude;
  }

  setLatitude(latitude: number): void {
    this.#place = { ...this.#place, latitude: checkLatitude(latitude) };
  }

  getLongitude(): number {
    return this.#place.longitude;
  }

  setLongitude(longitude: number): void {
    this.#place = { ...this.#place, longitude: checkLongitude(longitude) };
  }

  getAltitude(): number {
    return this.#altitude;
  }

  setAltitude(altitude: number): void {
    this.#altitude = fround(altitude);
  }

  /** In degrees from true north, or NaN for the same place. */
  azimuthTo(to: Coordinates): number {
    const [from, target] = [this.#place, placeOf(to)];
    const isPole = abs(from.latitude) === 90;
    if (from.latitude === target.latitude && (isPole || from.longitude === target.longitude)) return NaN;
    if (isPole) return from.latitude > 0 ? 180 : 0;
    return fround(geodesic(from, target).azimuth) % 360;
  }

  /** In metres, without regard to altitude. */
  distance(to: Coordinates): number {
    return fround(geodesic(this.#place, placeOf(to)).distance);
  }
}

/** Coordinates with their standard deviations in metres, which are NaN if they are not known. */
export class QualifiedCoordinates extends Coordinates {
  #horizontal: number;
  #vertical: number;

  constructor(
    latitude: number,
    longitude: number,
    altitude: number,
    horizontalAccuracy: number,
    verticalAccuracy: number,
  ) {
    super(latitude, longitude, altitude);
    this.#horizontal = checkAccuracy(horizontalAccuracy);
    this.#vertical = checkAccuracy(verticalAccuracy);
  }

  getHorizontalAccuracy(): number {
    return this.#horizontal;
  }

  setHorizontalAccuracy(horizontalAccuracy: number): void {
    this.#horizontal = checkAccuracy(horizontalAccuracy);
  }

  getVerticalAccuracy(): number {
    return this.#vertical;
  }

  setVerticalAccuracy(verticalAccuracy: number): void {
    this.#vertical = checkAccuracy(verticalAccuracy);
  }
}

function formatDegrees(coordinate: number, type: number | undefined): string {
  if (type !== Coordinates.DD_MM && type !== Coordinates.DD_MM_SS)
    throw new IllegalArgumentException(`No format ${type}`);
  // Minutes have five decimals, and seconds three.
  const [scale, perDegree] = type === Coordinates.DD_MM ? [100_000, 60] : [1000, 3600];
  const most = 180 * perDegree * scale - (coordinate > 0 ? 1 : 0);
  const units = Math.min(most, round(abs(coordinate) * perDegree * scale));
  const whole = floor(units / scale);
  const parts = perDegree === 60 ? [whole % 60] : [floor(whole / 60) % 60, whole % 60];
  const decimals = `.${String(scale + (units % scale)).slice(1)}`.replace(/\.?0*$/, '');
  const sixtieths = parts.map((part) => String(part).padStart(2, '0')).join(':');
  return `${coordinate < 0 && units > 0 ? '-' : ''}${floor(whole / perDegree)}:${sixtieths}${decimals}`;
}
