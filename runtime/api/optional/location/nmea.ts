import type { Position } from './descriptor';

const { abs, floor, round } = Math;

const KNOTS_A_METRE_A_SECOND = 3600 / 1852;
/** Minutes of arc are written with four decimals. */
const UNITS_A_DEGREE = 600_000;

function angle(degrees: number, digits: number, hemispheres: string): string {
  const units = round(abs(degrees) * UNITS_A_DEGREE);
  const minutes = ((units % UNITS_A_DEGREE) / 10_000).toFixed(4).padStart(7, '0');
  return `${String(floor(units / UNITS_A_DEGREE)).padStart(digits, '0')}${minutes},${hemispheres[degrees < 0 ? 1 : 0]}`;
}

function sentence(body: string): string {
  const checksum = Array.from(body, (character) => character.charCodeAt(0)).reduce((a, b) => a ^ b);
  return `$${body}*${checksum.toString(16).toUpperCase().padStart(2, '0')}\r\n`;
}

/** The GGA and RMC sentences of NMEA 0183 that a GPS receiver would send. */
export function nmeaOf(
  { latitude, longitude, altitude, speed, course }: Position,
  timestamp: number,
): string {
  const [year, month, day, ...clock] = new Date(timestamp).toISOString().slice(2, 19).split(/\D/);
  const [time, place] = [clock.join(''), `${angle(latitude, 2, 'NS')},${angle(longitude, 3, 'EW')}`];
  const knots = speed === undefined ? '' : (speed * KNOTS_A_METRE_A_SECOND).toFixed(1);
  return (
    sentence(`GPGGA,${time},${place},1,08,1.0,${altitude?.toFixed(1) ?? ''},M,0.0,M,,`) +
    sentence(`GPRMC,${time},A,${place},${knots},${course?.toFixed(1) ?? ''},${day}${month}${year},,,A`)
  );
}
