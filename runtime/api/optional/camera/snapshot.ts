import { encodeBmp } from '#api/drawing/bmp-file';
import { encodePng } from '#api/drawing/png-file';
import { claimMemory } from '#api/java/lang/memory';
import { MediaException } from '#api/javax/microedition/media/exceptions';
import type { Surface } from '#gfx/surface';
import { currentPhone } from '#kernel';
import { loadJpeg } from '../../../gfx/codecs.cjs';
import type { Scene } from './scene';

const { max, round } = Math;

const MAX_SIDE = 2048;
/** The size of a snapshot that asks for none, unless the picture is smaller. */
const DEFAULT_SIDE = 640;
const JPEG_QUALITY = 85;

function encodeJpeg({ width, height, pixels }: Surface): Uint8Array {
  const view = new DataView(new ArrayBuffer(pixels.length * 4));
  pixels.forEach((pixel, at) => view.setInt32(at * 4, pixel << 8));
  return loadJpeg().encode({ width, height, data: new Uint8Array(view.buffer) }, JPEG_QUALITY).data;
}

const ENCODERS = new Map([
  ['jpeg', encodeJpeg],
  ['jpg', encodeJpeg],
  ['png', encodePng],
  ['bmp', encodeBmp],
]);

/** `imageType` is such as `encoding=png&width=160&height=120`. Each part may be left out. */
export function snapshotOf(scene: Scene, imageType: string | null): Int8Array {
  const options = new Map(
    (imageType ?? '')
      .toLowerCase()
      .split('&')
      .map((pair) => pair.trim().split('=') as [string, string]),
  );
  const encode = ENCODERS.get((options.get('encoding') ?? 'jpeg').replace('image/', ''));
  const { picture } = scene;
  const [across, down] = ['width', 'height'].map((side) =>
    options.has(side) ? Number(options.get(side)) : null,
  );
  const fit = Math.min(1, DEFAULT_SIDE / max(picture.width, picture.height));
  const scale = across !== null ? across / picture.width : down !== null ? down / picture.height : fit;
  const size = [
    across ?? max(1, round(picture.width * scale)),
    down ?? max(1, round(picture.height * scale)),
  ];
  if (encode === undefined || !size.every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE))
    throw new MediaException(`The camera cannot take ${imageType}`);
  currentPhone().cpu.draw('getSnapshot', size[0] * size[1]);
  const file = encode(scene.view(size[0], size[1]));
  claimMemory(file.length);
  return new Int8Array(file);
}
