import { isTransform } from '#gfx/transform';
import type { Size } from '#kernel';
import { checkRange, notNull } from '#api/java/lang/checks';
import {
  ArrayIndexOutOfBoundsException,
  IllegalArgumentException,
  StringIndexOutOfBoundsException,
} from '#api/java/lang/exceptions';

const { max, min } = Math;

/** A script may pass any value. Only a real string is kept in a surface's record. */
export function requireText(text: string): string {
  return typeof text === 'string' ? text : String(notNull(text));
}

export function substringText(str: string, offset: number, length: number): string {
  const text = requireText(str);
  checkTextRange(text, offset, length);
  return text.slice(offset, offset + length);
}

export function charsText(chars: Uint16Array, offset: number, length: number): string {
  checkArrayRange(chars, offset, length);
  let text = '';
  for (let i = 0; i < length; i++) text += String.fromCharCode(chars[offset + i]);
  return text;
}

export function checkTextRange(text: string, offset: number, length: number): void {
  checkRange(text, offset, length, StringIndexOutOfBoundsException);
}

export function checkArrayRange(array: { readonly length: number }, offset: number, length: number): void {
  checkRange(array, offset, length, ArrayIndexOutOfBoundsException);
}

/** Checks that an array holds every pixel of a rectangle whose rows are `scanlength` apart. */
export function checkRows(
  array: { readonly length: number },
  offset: number,
  scanlength: number,
  width: number,
  height: number,
): void {
  if (width <= 0 || height <= 0) return;
  const lastRow = offset + (height - 1) * scanlength;
  const first = min(offset, lastRow);
  checkArrayRange(array, first, max(offset, lastRow) + width - first);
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
