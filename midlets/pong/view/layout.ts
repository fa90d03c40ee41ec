import { Font } from 'softkey/midp';
import { BRICK_WIDTH, COLUMNS, UNIT } from '../rules/court';

/** The art is drawn in these sizes, each named by the width of a brick in pixels. */
const COLOUR_SIZES = [22, 16, 12];
const MONO_SIZE = 14;
/** The court is at least this many bricks' widths high, and at most this high. */
const LEAST_HEIGHT = 7;
const MOST_HEIGHT = 160 * UNIT;
/** The thickness of the beam over the court. */
export const BEAM = 3;

/** Where things lie on this handset's screen, in pixels. */
export class Layout {
  readonly font = Font.getFont(Font.FACE_PROPORTIONAL, Font.STYLE_BOLD, Font.SIZE_SMALL);
  readonly top = this.font.getHeight() + BEAM;
  readonly left: number;
  readonly size: number;
  /** In the units of the rules. */
  readonly courtHeight: number;

  constructor(
    readonly width: number,
    readonly height: number,
    readonly inColour: boolean,
  ) {
    const room = height - this.top;
    const fitting = COLOUR_SIZES.find((size) => size * COLUMNS < width && size * LEAST_HEIGHT <= room);
    this.size = inColour ? (fitting ?? COLOUR_SIZES[COLOUR_SIZES.length - 1]) : MONO_SIZE;
    this.left = (width - this.size * COLUMNS) >> 1;
    this.courtHeight = Math.min(MOST_HEIGHT, ((room * BRICK_WIDTH) / this.size) | 0);
  }

  x(courtX: number): number {
    return this.left + (((courtX * this.size) / BRICK_WIDTH) | 0);
  }

  y(courtY: number): number {
    return this.top + (((courtY * this.size) / BRICK_WIDTH) | 0);
  }

  courtX(x: number): number {
    return (((x - this.left) * BRICK_WIDTH) / this.size) | 0;
  }
}
