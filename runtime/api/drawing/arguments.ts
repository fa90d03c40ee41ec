import { isTransform } from '#gfx/transform';
import type { Size } from '#kernel';
import {
  ArrayIndexOutOfBoundsException,
  IllegalArgumentException,
  NullPointerException,
  StringIndexOutOfBoundsException,
} from '#api/java/lang/exceptions';

const { max, min } = Math;

export function required<T>(value: T | null | undefined, name: string): T {
  if (value == null) throw new NullPointerException(`${name} is null`);
  return value;
}

/** A script may pass any value. Only a real string is kept in a surface's record. */
export function requireText(text: string): string {
  return typeof text === 'string' ? text : String(required(text, 'The string'));
}

export function substringText(str: string, offset: number, length: number): string {
  const text = requireText(str);
  if (offset < 0 || length < 0 || offset + length > text.length) {
    throw new StringIndexOutOfBoundsException(
      `${length} characters from ${offset} in a string of ${text.length}`,
    );
  }
  return text.slice(offset, offset + length);
}

export function charsText(chars: Uint16Array, offset: number, length: number): string {
  checkRange(required(chars, 'The array').length, offset, length);
  let text = '';
  for (let i = 0; i < length; i++) text += String.fromCharCode(chars[offset + i]);
  return text;
}

export function checkRange(arrayLength: number, offset: number, length: number): void {
  if (offset < 0 || length < 0 || offset + length > arrayLength) {
    throw new ArrayIndexOutOfBoundsException(
      `${length} elements from ${offset} in an array of ${arrayLength}`,
    );
  }
}

/** Checks that an array holds every pixel of a rectangle whose rows are `scanlength` apart. */
export function checkRows(
  arrayLength: number,
  offset: number,
  scanlength: number,
  width: number,
  height: number,
): void {
  if (width <= 0 || height <= 0) return;
  const lastRow = offset + (height - 1) * scanlength;
  const first = min(offset, lastRow);
  checkRange(arrayLength, first, max(offset, lastRow) + width - first);
}

export function checkRegion(image: Size, x: number, y: number, width: number, height: number): void {
  if (x < 0 || y < 0 || x + width > image.width || y + height > image.height) {
    throw new IllegalArgumentException(
      `The region ${width}x${height} at (${x}, ${y}) exceeds the image of ${image.width}x${image.height}`,
    );
  }
}

export function checkTransform(transform: number): void {
  if (!isTransform(transform)) throw new IllegalArgumentException(`No transform ${transform}`);
}
