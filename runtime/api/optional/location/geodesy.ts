import { TRANSCENDENTAL } from '#api/java/lang/Math';

const { PI, abs, sqrt } = Math;
const { atan, atan2, cos, sin, tan } = TRANSCENDENTAL;

/** The ellipsoid of WGS 84. */
const EQUATORIAL_RADIUS = 6_378_137;
const FLATTENING = 1 / 298.257223563;
const POLAR_RADIUS = EQUATORIAL_RADIUS * (1 - FLATTENING);
/** Between points that are almost opposite the iteration does not settle, but it is then within 0.2 percent. */
const MAX_ITERATIONS = 20;
const RADIAN = PI / 180;

export interface LatLon {
  readonly latitude: number;
  readonly longitude: number;
}

/** The length in metres and the first azimuth in degrees of the shortest way, by Vincenty's inverse formula. */
export function geodesic(from: LatLon, to: LatLon): { distance: number; azimuth: number } {
  const [u1, u2] = [from, to].map(({ latitude }) => atan((1 - FLATTENING) * tan(latitude * RADIAN)));
  const [sin1, cos1, sin2, cos2] = [sin(u1), cos(u1), sin(u2), cos(u2)];
  const difference = (((to.longitude - from.longitude + 540) % 360) - 180) * RADIAN;
  for (let lambda = difference, iteration = 1; ; iteration++) {
    const [east, north] = [cos2 * sin(lambda), cos1 * sin2 - sin1 * cos2 * cos(lambda)];
    const sinSigma = sqrt(east * east + north * north);
    const cosSigma = sin1 * sin2 + cos1 * cos2 * cos(lambda);
    const sigma = atan2(sinSigma, cosSigma);
    const sinAlpha = sinSigma === 0 ? 0 : (cos1 * east) / sinSigma;
    const cosSquaredAlpha = 1 - sinAlpha * sinAlpha;
    const cosMid = cosSquaredAlpha === 0 ? 0 : cosSigma - (2 * sin1 * sin2) / cosSquaredAlpha;
    const cosTwiceMid = 2 * cosMid * cosMid - 1;
    const c = (FLATTENING / 16) * cosSquaredAlpha * (4 + FLATTENING * (4 - 3 * cosSquaredAlpha));
    const next =
      difference +
      (1 - c) * FLATTENING * sinAlpha * (sigma + c * sinSigma * (cosMid + c * cosSigma * cosTwiceMid));
    if (abs(next - lambda) > 1e-12 && iteration < MAX_ITERATIONS) {
      lambda = next;
      continue;
    }
    const u = cosSquaredAlpha * (1 / ((1 - FLATTENING) * (1 - FLATTENING)) - 1);
    const a = 1 + (u / 16384) * (4096 + u * (u * (320 - 175 * u) - 768));
    const b = (u / 1024) * (256 + u * (u * (74 - 47 * u) - 128));
    const last = (b / 6) * cosMid * (4 * sinSigma * sinSigma - 3) * (4 * cosMid * cosMid - 3);
    const correction = b * sinSigma * (cosMid + (b / 4) * (cosSigma * cosTwiceMid - last));
    return {
      distance: POLAR_RADIUS * a * (sigma - correction),
      azimuth: (atan2(east, north) / RADIAN + 360) % 360,
    };
  }
}
