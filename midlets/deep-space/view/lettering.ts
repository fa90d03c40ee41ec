import { Font, Graphics, Image } from 'softkey/midp';

export const COLOURS = {
  text: 0xffffff,
  dim: 0xa5b4d0,
  gold: 0xffd23c,
  cyan: 0x38d9f5,
  blue: 0x2f5bc8,
  red: 0xff5a5a,
};

/** Bold letters in a lower line than this run together. */
const SMALLEST_BOLD = 12;
const GLASS = 0xc00a1030 | 0;
const GLASS_TILE = 64;

/** Text, and the tinted glass that it lies on. */
export class Lettering {
  readonly plain = Font.getFont(Font.FACE_PROPORTIONAL, Font.STYLE_PLAIN, Font.SIZE_SMALL);
  readonly small =
    this.plain.getHeight() < SMALLEST_BOLD
      ? this.plain
      : Font.getFont(Font.FACE_PROPORTIONAL, Font.STYLE_BOLD, Font.SIZE_SMALL);
  readonly large = Font.getFont(Font.FACE_PROPORTIONAL, Font.STYLE_BOLD, Font.SIZE_LARGE);
  readonly #glass = Image.createRGBImage(
    new Int32Array(GLASS_TILE * GLASS_TILE).fill(GLASS),
    GLASS_TILE,
    GLASS_TILE,
    true,
  );

  constructor(private readonly g: Graphics) {}

  /** `y` is the top of the line. Returns the top of the next. */
  write(
    text: string,
    font: Font,
    colour: number,
    x: number,
    y: number,
    anchor: number = Graphics.HCENTER,
  ): number {
    const { g } = this;
    g.setFont(font);
    g.setColor(colour);
    g.drawString(text, x, y, Graphics.TOP | anchor);
    return y + font.getHeight();
  }

  /** A translucent box with a bright edge. */
  panel(left: number, top: number, width: number, height: number, edge: number): void {
    const { g } = this;
    for (let y = 0; y < height; y += GLASS_TILE) {
      for (let x = 0; x < width; x += GLASS_TILE) {
        g.drawRegion(
          this.#glass,
          0,
          0,
          Math.min(GLASS_TILE, width - x),
          Math.min(GLASS_TILE, height - y),
          0,
          left + x,
          top + y,
          0,
        );
      }
    }
    g.setColor(edge);
    g.drawRoundRect(left - 1, top - 1, width + 1, height + 1, 6, 6);
  }
}
