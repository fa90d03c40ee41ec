// The screen's own canvas always holds the phone's pixels as they are. What makes them look right at a scale is
// drawn on canvases that lie over it.
import type { Profile } from '#kernel';
import type { Frame } from '../../worker/protocol';
import type { Settings } from '../settings';
import { areaScaler } from './area-scale';
import { scale2x } from './scale2x';

const { PI, ceil, cos, max, min, round } = Math;

/** Smoothing doubles the picture again only while it has fewer pixels than this. */
const MAX_SMOOTHED_PIXELS = 120_000;

export interface Overlay {
  readonly layers: readonly HTMLCanvasElement[];
  /** Call it after the frame has been painted on the screen's own canvas. */
  draw(frame: Frame): void;
}

function layer(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  Object.assign(canvas.style, { position: 'absolute', inset: '0', width: '100%', height: '100%' });
  return canvas.getContext('2d')!;
}

function put(context: CanvasRenderingContext2D, pixels: Int32Array<ArrayBuffer>): void {
  context.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), context.canvas.width), 0, 0);
}

function averaged(source: HTMLCanvasElement, zoom: number): Overlay {
  const context = layer(round(source.width * zoom), round(source.height * zoom));
  const { canvas } = context;
  const enlarge = areaScaler(
    { width: source.width, height: source.height },
    { width: canvas.width, height: canvas.height },
  );
  return { layers: [canvas], draw: ({ rgba }) => put(context, enlarge(new Int32Array(rgba.buffer))) };
}

/** Enlarged by a whole number, and then shrunk a little by the browser, every pixel is as wide as the next. */
function sharp(source: HTMLCanvasElement, zoom: number): Overlay {
  const whole = ceil(zoom - 1e-6);
  if (zoom < 1 || whole - zoom < 1e-6) return { layers: [], draw: () => undefined };
  // At a small zoom the browser's shrinking would skip pixels, and leave some lines bolder than others.
  if (zoom < 2) return averaged(source, zoom);
  const context = layer(source.width * whole, source.height * whole);
  const { canvas } = context;
  context.imageSmoothingEnabled = false;
  return { layers: [canvas], draw: () => context.drawImage(source, 0, 0, canvas.width, canvas.height) };
}

function smooth({ width, height }: HTMLCanvasElement, zoom: number): Overlay {
  let factor = 2;
  while (factor < zoom && width * height * factor ** 2 < MAX_SMOOTHED_PIXELS) factor *= 2;
  const context = layer(width * factor, height * factor);
  const draw = ({ rgba }: Frame): void => {
    let pixels = new Int32Array(rgba.buffer);
    for (let done = 1; done < factor; done *= 2) pixels = scale2x(pixels, width * done);
    put(context, pixels);
  };
  return { layers: [context.canvas], draw };
}

/** The gaps between an LCD's cells, and the stripes of a colour one. Waves, unlike lines, make no moiré at any scale. */
function lcdMask({ width, height, bits }: Profile['screen'], zoom: number): HTMLCanvasElement {
  const context = layer(round(width * zoom), round(height * zoom));
  const { canvas } = context;
  // Under two pixels of the display for each cell, the grid cannot be shown.
  const depth = min(1, max(0, zoom - 1.3));
  const shade = (at: number, phase: number, most: number): number =>
    round(255 * (1 - most * depth * (0.5 + 0.5 * cos(2 * PI * (at / zoom - phase))) ** (zoom < 4 ? 1 : 2)));
  // With fewer than three, the stripes of a cell would run together.
  const phases = bits === 1 || zoom < 3 ? [0, 0, 0] : [-0.2, 0, 0.2];
  for (let x = 0; x < canvas.width; x++) {
    context.fillStyle = `rgb(${phases.map((phase) => shade(x, phase, 0.24)).join()})`;
    context.fillRect(x, 0, 1, canvas.height);
  }
  for (let y = 0; y < canvas.height; y++) {
    context.fillStyle = `rgb(0 0 0 / ${1 - shade(y, 0, 0.24) / 255})`;
    context.fillRect(0, y, canvas.width, 1);
  }
  canvas.style.mixBlendMode = 'multiply';
  return canvas;
}

/** `zoom` is the display's pixels for each of the phone's. */
export function overlayFor(
  source: HTMLCanvasElement,
  screen: Profile['screen'],
  zoom: number,
  filter: Settings['filter'],
): Overlay {
  if (filter === 'smooth' && zoom > 1) return smooth(source, zoom);
  const plain = sharp(source, zoom);
  return filter === 'lcd' ? { ...plain, layers: [...plain.layers, lcdMask(screen, zoom)] } : plain;
}
