import type { Size } from '#kernel';

export const isSameSize = (a: Size, b: Size): boolean => a.width === b.width && a.height === b.height;
export const formatSize = ({ width, height }: Size): string => `${width}x${height}`;
export const turned = ({ width, height }: Size): Size => ({ width: height, height: width });

/** The size in a text such as `240x320` or `240,320`. */
export function sizeIn(text: string): Size | undefined {
  const [, width, height] = (/^\s*(\d{1,5})\s*[,x×*]\s*(\d{1,5})\s*$/i.exec(text) ?? []).map(Number);
  return width === undefined ? undefined : { width, height };
}
