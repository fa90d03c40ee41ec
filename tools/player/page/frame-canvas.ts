import type { Size } from '#kernel';
import type { Frame } from '../worker/protocol';
import type { Run } from './run';

export function paint(canvas: HTMLCanvasElement, { rgba }: Frame): void {
  canvas.getContext('2d')!.putImageData(new ImageData(rgba, canvas.width), 0, 0);
}

export function canvasWith(frame: Frame | undefined, { width, height }: Size): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  if (frame) paint(canvas, frame);
  return canvas;
}

/** A phone's newest frame, at the size of its screen. */
export function canvasOf(run: Run, phone: number): HTMLCanvasElement {
  return canvasWith(run.frames[phone], run.setup.phones[phone].profile.screen);
}
