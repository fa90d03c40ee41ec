import type { Frame } from '../worker/protocol';
import type { Run } from './run';

export function paint(canvas: HTMLCanvasElement, { rgba }: Frame): void {
  canvas.getContext('2d')!.putImageData(new ImageData(rgba, canvas.width), 0, 0);
}

/** A phone's newest frame, at the size of its screen. */
export function canvasOf(run: Run, phone: number): HTMLCanvasElement {
  const { width, height } = run.setup.phones[phone].profile.screen;
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  if (run.frames[phone]) paint(canvas, run.frames[phone]);
  return canvas;
}
