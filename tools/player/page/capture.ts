import { signal } from '@preact/signals';
import type { Picture } from '#driver/session/report';
import type { Size } from '#kernel';
import type { Frame } from '../worker/protocol';
import { swapRedAndBlue } from '../contracts/pixels';
import { canvasOf } from './frame-canvas';
import { showInfo } from './notices';
import { activePhone, current } from './player';
import { download } from './user-files';

/** A recording that is forgotten ends by itself after this much phone time. */
const MAX_GIF_MS = 5 * 60_000;

/** Ends the recording, while there is one. */
export const stopGif = signal<(() => void) | null>(null);

export function takeScreenshot(): void {
  const run = current.value;
  if (run) canvasOf(run, activePhone.value).toBlob((png) => download(`${run.game.name}.png`, png!));
}

function pictureOf({ rgba }: Frame, { width, height }: Size): Picture {
  return { width, height, pixels: swapRedAndBlue(new Int32Array(rgba.buffer)) };
}

export async function toggleGif(): Promise<void> {
  const run = current.value;
  if (stopGif.value || run === null) return stopGif.value?.();
  const phone = activePhone.value;
  const { screen } = run.setup.phones[phone].profile;
  const gif = new (await import('#driver/capture/gif')).GifWriter();
  let last = run.frames[phone];
  /** The length so far. Unlike phone time, it does not go back at a rewind. */
  let length = 0;
  const add = (frame: Frame): void => {
    if (frame.phone !== phone) return;
    length += Math.max(0, frame.time - last.time);
    gif.add(pictureOf((last = frame), screen), length);
    if (length > MAX_GIF_MS) stop();
  };
  const unsubscribe = current.subscribe((next) => next !== run && stop());
  function stop(): void {
    unsubscribe();
    run!.onFrame.delete(add);
    stopGif.value = null;
    download(`${run!.game.name}.gif`, gif.finish(length + Math.max(0, run!.status.peek().time - last.time)));
  }
  add((last = { ...last, time: Math.max(last.time, run.status.value.time) }));
  run.onFrame.add(add);
  stopGif.value = stop;
  showInfo('Choose "Record a GIF" again to save it.');
}
