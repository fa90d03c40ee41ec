// What a suite's images and sounds say, and the size of its JAR.
import type { Profile, Size } from '#kernel';
import type { ImageHeader } from '../images';
import { MAKERS } from '../makers';
import type { Needs } from '../needs';
import { formatSize } from '../sizes';
import { type Clue, makerClue } from './clue';
import type { Screens } from './screens';

const WEIGHTS = { backdrop: 5.2, another: 0.8, square: -2.4, outgrown: -2.6, sound: 1.5 };
/** So many images of one size are backdrops, whatever else there is. */
const MANY = 3;
/** Commercial JARs stay under so many bytes for each pixel of their screen. */
const JAR_BYTES_PER_PIXEL = 14;

/** A backdrop fills the screen. But a square is often a texture, and an image may be a part of a larger one. */
export function imageClues(
  images: readonly ImageHeader[],
  needs: Needs,
  screens: Screens,
  usual: Size,
): Clue[] {
  const bySize = new Map<string, ImageHeader[]>();
  for (const image of images) {
    if (Math.min(image.width, image.height) < 54) continue;
    if (!bySize.get(formatSize(image))?.push(image)) bySize.set(formatSize(image), [image]);
  }
  // One that is too large for the usual screen too is a sprite sheet or a map, and says nothing.
  const shown = [...bySize.values()]
    .map(([image]) => image)
    .filter(({ width, height }) => width <= usual.width && height <= usual.height);
  return [...bySize].flatMap(([size, [image, ...others]]) => {
    const { name, width, height } = image;
    const isOneOfMany = others.length + 1 >= MANY;
    const why = `${name} is ${size}`;
    if (!screens.fits(image)) return [];
    const isOutgrown = !isOneOfMany && shown.some((other) => other.width > width && other.height > height);
    const isSquare = width === height && !needs.text.mentions(/FullCanvas/);
    // Tiles and textures come in numbers, so more squares are no more like backdrops than one.
    const bonus = isSquare ? WEIGHTS.square : WEIGHTS.another * Math.min(others.length, MANY - 1);
    const weight = WEIGHTS.backdrop + bonus + (isOutgrown ? WEIGHTS.outgrown : 0);
    return screens.clue('image', image, weight, why);
  });
}

export function fileClues({ suite }: Needs, usual: Size): Clue[] {
  const starts = [...suite.files]
    .filter(([name]) => !/\.(class|png)$/.test(name))
    .map(([, bytes]) => String.fromCharCode(...bytes.subarray(0, 10)));
  const makers = MAKERS.filter(({ sounds }) => starts.some((start) => sounds?.test(start)));
  const tooSmall = ({ screen: { width, height } }: Profile): number => {
    if (width >= usual.width) return 0;
    const excess = (suite.jarSize ?? 0) / (JAR_BYTES_PER_PIXEL * width * height);
    return excess > 1 ? -Math.min(2, excess - 1) : 0;
  };
  return [
    ...makers.map(({ name }) => makerClue('sound', name, WEIGHTS.sound)),
    { source: 'JAR size', points: tooSmall },
  ];
}
