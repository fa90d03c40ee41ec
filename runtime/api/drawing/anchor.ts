import type { Typeface } from '#gfx/typeface';
import { IllegalArgumentException } from '#api/java/lang/exceptions';

const HCENTER = 1;
const VCENTER = 2;
const LEFT = 4;
const RIGHT = 8;
const TOP = 16;
const BOTTOM = 32;
const BASELINE = 64;

/** An anchor is zero, or one horizontal constant with one vertical one. */
function check(anchor: number, middle: number): void {
  const across = anchor & (LEFT | HCENTER | RIGHT);
  const down = anchor - across;
  const legal =
    (across === LEFT || across === HCENTER || across === RIGHT) &&
    (down === TOP || down === middle || down === BOTTOM);
  if (!legal && anchor !== 0) throw new IllegalArgumentException(`Illegal anchor ${anchor}`);
}

export function checkTextAnchor(anchor: number): void {
  if (anchor !== (TOP | LEFT)) check(anchor, BASELINE);
}

export function checkImageAnchor(anchor: number): void {
  if (anchor !== (TOP | LEFT)) check(anchor, VCENTER);
}

/** The left edge of a box whose anchor point is at `x`. */
export function anchoredX(x: number, width: number, anchor: number): number {
  return anchor & RIGHT ? x - width : anchor & HCENTER ? x - (width >> 1) : x;
}

export function anchoredY(y: number, height: number, anchor: number): number {
  return anchor & BOTTOM ? y - height : anchor & VCENTER ? y - (height >> 1) : y;
}

/** The top of a line of text whose anchor point is at `y`. */
export function anchoredLine(y: number, face: Typeface, anchor: number): number {
  return anchor & BASELINE ? y - face.baseline : anchor & BOTTOM ? y - face.height : y;
}
