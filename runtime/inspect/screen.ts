import type { Profile, Size } from '#kernel';
import type { Suite } from '#suite/suite';
import { needsOf } from './needs';

/** The attributes in which vendors let a suite say for what screen it was made. */
const SIZE_ATTRIBUTES = [
  'Nokia-MIDlet-Original-Display-Size',
  'MIDlet-ScreenSize',
  'MIDlet-Screen-Size',
  'LGE-MIDlet-TargetLCD-Size',
  'LGE-MIDlet-Display-Size',
];

const sizes = (...pairs: [number, number][]): Size[] => pairs.map(([width, height]) => ({ width, height }));

/** Screens that no profile has. Phones with the first kind had few keys or none. */
const TOUCH_SCREENS = sizes([240, 400], [400, 240], [360, 640], [640, 360]);
const OTHER_SCREENS = sizes([208, 208], [352, 416]);

/** So many images of a screen's size are backdrops, whatever larger ones there are. */
const MANY_BACKDROPS = 3;

export const isSameSize = (a: Size, b: Size): boolean => a.width === b.width && a.height === b.height;
export const formatSize = ({ width, height }: Size): string => `${width}x${height}`;
export const isTouchScreen = (screen: Size): boolean =>
  TOUCH_SCREENS.some((size) => isSameSize(size, screen));

export function declaredScreen({ attributes }: Suite): Size | undefined {
  for (const name of SIZE_ATTRIBUTES) {
    const [, width, height] = (/^(\d{2,3})\s*[,x*]\s*(\d{2,3})$/i.exec(attributes.get(name) ?? '') ?? []).map(
      Number,
    );
    if (width >= 96 && height >= 64) return { width, height };
  }
  return undefined;
}

export interface WantedScreen {
  readonly size: Size;
  /** Whether the size is that of the Canvas, between the handset's bars. */
  readonly isCanvas?: boolean;
  readonly why: string;
}

function screenFilledBy(area: Size, devices: readonly Profile[]): Size | undefined {
  const fills = (other: Size): boolean => isSameSize(other, area);
  return (
    devices.find(({ screen, fullScreen }) => fills(screen) || fills(fullScreen))?.screen ??
    [...TOUCH_SCREENS, ...OTHER_SCREENS].find(fills)
  );
}

/** A game came in one build for each screen, with names such as `game_176x220.jar`. */
function namedScreen({ fileName = '' }: Suite, devices: readonly Profile[]): WantedScreen | undefined {
  const [, width, height] = (/(?<!\d)(\d{3})[x_](\d{3})(?!\d)[^/\\]{0,200}$/i.exec(fileName) ?? []).map(
    Number,
  );
  const size = screenFilledBy({ width, height }, devices);
  return size && { size, why: `its file name says ${formatSize({ width, height })}` };
}

/** Some builds say it in their name or description. A size that no screen has is what is left for the Canvas. */
function describedScreen(suite: Suite, devices: readonly Profile[]): WantedScreen | undefined {
  const words = `${suite.name} ${suite.attributes.get('MIDlet-Description')}`;
  const [, width, height] = (/(?<!\d)([1-3]\d\d)x([1-4]\d\d)(?!\d)/i.exec(words) ?? []).map(Number);
  if (width === undefined) return undefined;
  const screen = screenFilledBy({ width, height }, devices);
  const isCanvas = screen === undefined && !needsOf(suite).code.mentions(/setFullScreenMode|FullCanvas/);
  return {
    size: screen ?? { width, height },
    isCanvas,
    why: `it describes itself as ${formatSize({ width, height })}`,
  };
}

/**
 * The screen that a backdrop fills, unless another image is larger both ways: then the backdrop is more
 * likely a part of something. A square is most often a texture or an icon, except in a game for Nokia's
 * square screens. A game that is played with the phone on its side turns its backdrops as it draws them.
 */
function picturedScreen(suite: Suite, devices: readonly Profile[]): WantedScreen | undefined {
  const { pictures, code } = needsOf(suite);
  const trustsSquares = pictures.length > 0 && code.mentions(/FullCanvas/);
  const turnsImages = pictures.length > 0 && code.mentions(/drawRegion|setTransform/);
  const inColour = devices.filter(({ screen }) => screen.bits > 1);
  for (const picture of pictures) {
    const { name, width, height } = picture;
    if (width === height && !trustsSquares) continue;
    const upright = screenFilledBy(picture, inColour);
    const size =
      upright ?? (turnsImages ? screenFilledBy({ width: height, height: width }, inColour) : undefined);
    if (size === undefined) continue;
    const isOneOfMany = pictures.filter((other) => isSameSize(other, picture)).length >= MANY_BACKDROPS;
    if (upright === undefined && !isOneOfMany) return undefined;
    const isOutgrown = pictures.some((other) => other.width > size.width && other.height > size.height);
    return isOutgrown && !isOneOfMany ? undefined : { size, why: `${name} is ${formatSize(picture)}` };
  }
  return undefined;
}

/** The screen for which a suite seems to have been made, by the best evidence that there is. */
export function wantedScreen(suite: Suite, devices: readonly Profile[]): WantedScreen | undefined {
  const size = declaredScreen(suite);
  if (size) return { size, why: `it declares a screen of ${formatSize(size)}` };
  return namedScreen(suite, devices) ?? describedScreen(suite, devices) ?? picturedScreen(suite, devices);
}
