import type { Phone } from '#kernel';

const CYCLES_PER_VERTEX = 40;
const CYCLES_PER_TRIANGLE = 100;
/** A textured and depth-tested pixel costs as much as this many pixels of 2D drawing. */
const PIXELS_PER_3D_PIXEL = 12;
/** One call is charged no more than this, which keeps the meter an integer. */
const MOST_CYCLES = 1 << 29;

/** Charges one call of a 3D API, such as 'Graphics3D.render', at the rates of the handset's profile. */
export function charge3d(
  phone: Phone,
  call: string,
  vertices: number,
  triangles: number,
  pixels: number,
): void {
  const rates = phone.profile.cpu;
  const cycles =
    vertices * (rates.cyclesPerVertex ?? CYCLES_PER_VERTEX) +
    triangles * (rates.cyclesPerTriangle ?? CYCLES_PER_TRIANGLE) +
    pixels * (rates.cyclesPer3dPixel ?? PIXELS_PER_3D_PIXEL / rates.pixelsPerCycle);
  phone.cpu.draw(call, Math.min(cycles, MOST_CYCLES) * rates.pixelsPerCycle);
}
