import type { Context } from '#api/drawing/context';
import { blend } from '#gfx/blend';

export const OPAQUE = 256;
/** A top byte that drawing does not write. It shows that a pixel was drawn even if its colour stayed the same. */
const UNTOUCHED = 0x55000000;

/**
 * An alpha or an XOR colour. Each call draws as usual, and the mode then combines the pixels that it drew with
 * those that were there before. So the drawing code needs no second form.
 */
export class DrawingMode {
  readonly #context: Context;
  /** The surface as the last call left it. */
  readonly #before: Int32Array;

  /** `alpha` is from 0 to 256. */
  constructor(
    context: Context,
    readonly alpha: number,
    readonly xorColour: number | null,
  ) {
    const { pixels, phone } = (this.#context = context);
    for (let at = 0; at < pixels.length; at++) pixels[at] = this.#marked(pixels[at]);
    this.#before = pixels.slice();
    phone.cpu.draw('setAlpha', 0);
  }

  /** Is called after each drawing call, in place of the CPU. */
  draw(call: string, count: number): void {
    const { pixels, stride, left, top, right, bottom, phone } = this.#context;
    const [before, xor] = [this.#before, this.xorColour];
    const weight = Math.min(255, this.alpha) << 24;
    for (let row = top; count > 0 && row < bottom; row++) {
      for (let at = row * stride + left, end = row * stride + right; at < end; at++) {
        if (pixels[at] === before[at]) continue;
        const drawn = xor === null ? pixels[at] : pixels[at] ^ before[at] ^ xor;
        pixels[at] = before[at] = this.#marked(blend((drawn & 0xffffff) | weight, before[at]));
      }
    }
    // Each pixel is read as well as written.
    phone.cpu.draw(call, 2 * count);
  }

  /** Only on an opaque surface is the top byte free. */
  #marked(pixel: number): number {
    return this.#context.surface.opaque ? (pixel & 0xffffff) | UNTOUCHED : pixel;
  }
}
