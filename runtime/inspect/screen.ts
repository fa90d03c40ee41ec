import type { Profile, Size } from '#kernel';
import type { Suite } from '#suite/suite';
import type { Picture } from './pictures';

/** The attributes in which vendors let a suite say for what screen it was made. */
const SIZE_ATTRIBUTES = [
  'Nokia-MIDlet-Original-Display-Size',
  'MIDlet-ScreenSize',
  'MIDlet-Screen-Size',
  'LGE-MIDlet-TargetLCD-Size',
  'LGE-MIDlet-Display-Size',
];

/** Screens of later phones, which no profile has. */
const LATER_SCREENS: readonly Size[] = [
  [208, 208],
  [240, 400],
  [400, 240],
  [352, 416],
  [360, 640],
  [640, 360],
].map(([width, height]) => ({ width, height }));

export const isSameSize = (a: Size, b: Size): boolean => a.width === b.width && a.height === b.height;
export const formatSize = ({ width, height }: Size): string => `${width}x${height}`;

export function declaredScreen({ attributes }: Suite): Size | undefined {
  for (const name of SIZE_ATTRIBUTES) {
    const [, width, height] = (/^(\d{2,3})\s*[,x*]\s*(\d{2,3})$/i.exec(attributes.get(name) ?? '') ?? []).map(
      Number,
    );
    if (width >= 96 && height >= 64) return { width, height };
  }
  return undefined;
}

/**
 * The screen that a backdrop fills, unless another image is larger both ways: then the backdrop is more
 * likely a part of something. A square is too common a shape for textures and icons to mean anything.
 */
export function picturedScreen(
  pictures: readonly Picture[],
  devices: readonly Profile[],
): { size: Size; picture: Picture } | undefined {
  for (const picture of pictures) {
    if (picture.width === picture.height) continue;
    const fills = (area: Size): boolean => isSameSize(area, picture);
    const size =
      devices.find(({ screen, fullScreen }) => fills(screen) || fills(fullScreen))?.screen ??
      LATER_SCREENS.find(fills);
    if (size === undefined) continue;
    const isOutgrown = pictures.some(({ width, height }) => width > size.width && height > size.height);
    return isOutgrown ? undefined : { size, picture };
  }
  return undefined;
}
