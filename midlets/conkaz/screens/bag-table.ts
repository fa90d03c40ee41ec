import { Font } from 'softkey/midp';
import { type Conker, MAX_ATTRIBUTE } from '../rules/conker';
import { divide } from '../rules/fixed';
import { screenWidth } from './measures';

const NO_HEALTH = '-';
/** What a list keeps for its margins and its scroll bar, and for the gap after an icon, in spaces. */
const MARGIN_SPACES = 3;
const GAP_SPACES = 1;
/** The name and score that must fit on a line, or else the last heading is shortened. */
const USUAL_START = 'Conka 1 10';

/** Adds a cell to a line, with the spaces that bring its end nearest to `right`. */
function withCell(line: string, cell: string, right: number, font: Font): string {
  const space = font.charWidth(32);
  const spaces = divide(right - font.stringWidth(line + cell) + (space >> 1), space);
  return line + ' '.repeat(Math.max(1, spaces)) + cell;
}

/** Lays out conkers as a table of name, score and health. A `List` has no columns, so they are made of spaces. */
export class BagTable {
  /** The first row. It has no icon. */
  readonly heading: string;
  private readonly font = Font.getDefaultFont();
  /** Where the columns of numbers end, from the start of a name. */
  private readonly scoreEnd: number;
  private readonly healthEnd: number;

  constructor(iconWidth: number) {
    const { font } = this;
    const space = font.charWidth(32);
    const indent = iconWidth + GAP_SPACES * space;
    this.healthEnd = screenWidth() - (MARGIN_SPACES + 1) * space - indent;
    const health = font.stringWidth(`${USUAL_START} Health`) <= this.healthEnd ? 'Health' : 'HP';
    this.scoreEnd =
      this.healthEnd - Math.max(font.stringWidth(` ${health}`), font.stringWidth(` ${MAX_ATTRIBUTE}`));
    this.heading = withCell(
      withCell('Name', 'Score', indent + this.scoreEnd, font),
      health,
      indent + this.healthEnd,
      font,
    );
  }

  /** A name that is too long for its column has a line of its own. */
  row({ name, score, health, activated }: Conker): string {
    const { font, scoreEnd, healthEnd } = this;
    const fits = font.stringWidth(`${name} ${score}`) <= scoreEnd;
    const start = withCell(fits ? name : '', `${score}`, scoreEnd, font);
    const line = withCell(start, activated ? `${health}` : NO_HEALTH, healthEnd, font);
    return fits ? line : `${name}\n${line}`;
  }
}
